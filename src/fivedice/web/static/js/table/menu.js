// The game menu: everything that is not a turn.

import { addressOf } from "../api.js";
import { askToDelete } from "../deleting.js";
import { ask, closing, menuOf, openDialog } from "../dialog.js";
import { byId, make } from "../dom.js";
import { chancesShown, hasChances, toggleChances } from "./chances.js";
import { chooseEntry, correctable } from "./correction.js";
import { showShortcuts } from "./keyboard.js";
import { showSeal } from "./seal.js";
import { chooseSeat } from "./seats.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
function chooseLeaver(table) {
  const { players, scorecard } = table.view;
  const items = players.map(({ name, left, entries }, seat) => {
    const question = {
      title: `Is ${name} leaving?`,
      text: "Their card stays on show but is not ranked, and they cannot come back in.",
      yes: "Leave the game",
      no: "Stay",
      danger: true,
    };
    const act = () => ask(question, () => table.send({ type: "leave", seat }));
    return (
      !left &&
      table.pass.seats.includes(seat) &&
      entries.length < scorecard.boxes.length && { label: name, act }
    );
  });
  openDialog({ title: "Who is leaving?", text: "The others play on.", body: [menuOf(items)] });
}

/** @param {Table} table */
function abandon(table) {
  const question = {
    title: "Abandon this game?",
    text: "It ends for good, with no winner. To finish it another day, just close the page.",
    yes: "Abandon",
    no: "Keep playing",
    danger: true,
  };
  ask(question, () => table.send({ type: "abandon" }));
}

/** @param {Table} table */
export function mountMenu(table) {
  byId("menu").addEventListener("click", () => {
    const { view, pass } = table;
    const canLeave =
      !view.finished &&
      pass.seats.length > 0 &&
      view.players.filter(({ left }) => !left).length > 1;
    const hasKeyboard = matchMedia("(any-pointer: fine)").matches;
    const menu = menuOf([
      correctable(table).length > 0 && {
        icon: "pencil",
        label: "Correct an entry",
        act: () => chooseEntry(table),
      },
      canLeave && { icon: "leave", label: "A player is leaving", act: () => chooseLeaver(table) },
      hasKeyboard && { icon: "keys", label: "Keyboard shortcuts", act: () => showShortcuts(table) },
      view.seed_hash !== null && {
        icon: "seal",
        label: "Check the dice",
        act: () => showSeal(table),
      },
      hasChances(view) && {
        icon: "chart",
        label: `${chancesShown ? "Hide" : "Show"} win chances`,
        act: closing(() => toggleChances(table)),
      },
      {
        icon: "print",
        label: "Print the card",
        act: () => location.assign(addressOf(`/games/${view.id}/print`)),
      },
      {
        icon: "tv",
        label: "TV view",
        act: () => location.assign(addressOf(`/games/${view.id}/tv`)),
      },
      pass.house &&
        !pass.creator && {
          icon: "key",
          label: "Take a seat, or run the game",
          act: () => chooseSeat(table),
        },
      pass.creator &&
        !view.finished && { icon: "flag", label: "Abandon the game", act: () => abandon(table) },
      pass.creator && { icon: "bin", label: "Delete the game", act: () => askToDelete(view.id) },
    ]);
    const rules = make(
      "p",
      { class: "aside" },
      make("b", {}, `${view.scorecard.name}. `),
      view.scorecard.summary,
    );
    openDialog({ title: "This game", body: [menu, rules] });
  });
}
