// Shortcuts. Everything can also be reached with Tab and Enter.

import { dialogIsOpen, openDialog } from "../../shared/dialog.js";
import { make } from "../../shared/dom.js";
import { FACES } from "../../shared/keypad.js";
import { gettext } from "../../shared/messages.js";
import { askForDice } from "./entry.js";

/** @import { mountScorecard } from "../card/scorecard.js" */
/** @import { Table } from "../table.js" */
/** @import { mountTray } from "./tray.js" */

const SHORTCUTS = {
  virtual: [
    ["R", gettext("Roll")],
    [gettext("1, 2, 3…"), gettext("Keep or release the die in that place")],
  ],
  real: [
    [gettext("1 to 6"), gettext("Type in the dice")],
    [gettext("A number"), gettext("In an opened box, go to those points")],
  ],
  both: [
    ["↑ ↓", gettext("Move among the boxes")],
    ["← →", gettext("Move among the players")],
    // Translators: the name of the Enter key.
    [gettext("Enter"), gettext("Choose")],
    ["H", gettext("Ask for a hint")],
    ["S", gettext("Skip the bots’ turns")],
    ["U", gettext("Undo the latest entry")],
    ["?", gettext("Show this list")],
  ],
};

/** @param {Table} table */
export function showShortcuts(table) {
  const rows = [...SHORTCUTS[table.view.dice], ...SHORTCUTS.both].flatMap(([keys, does]) => [
    make("dt", {}, keys),
    make("dd", {}, does),
  ]);
  openDialog({
    title: gettext("Keyboard shortcuts"),
    body: [make("dl", { class: "shortcuts" }, ...rows)],
  });
}

/**
 * @param {Table} table
 * @param {ReturnType<typeof mountTray>} tray
 * @param {ReturnType<typeof mountScorecard>} scorecard
 */
export function mountKeyboard(table, tray, scorecard) {
  /** @param {string} key */
  function press(key) {
    const virtual = table.view.dice === "virtual";
    const digit = Number(key);
    if (key === "r") tray.roll();
    else if (key === "u") tray.undo();
    else if (key === "h") tray.hint();
    else if (key === "s") tray.skip();
    else if (key === "?") showShortcuts(table);
    else if (virtual && digit >= 1 && digit <= table.view.scorecard.dice_count)
      tray.dice.toggle(digit - 1);
    else if (!virtual && FACES.includes(digit) && table.acting !== null && !table.watching) {
      askForDice(table, table.acting, [digit]);
    } else return false;
    return true;
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || dialogIsOpen()) return;
    if (scorecard.step(event.key) || (!event.repeat && press(event.key.toLowerCase()))) {
      event.preventDefault();
    }
  });
}
