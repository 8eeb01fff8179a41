// Help at the table: each box explains itself, and the aids for a beginner can be turned on.

import { addressOf } from "../../shared/api.js";
import { closing, menuOf, openDialog } from "../../shared/dialog.js";
import { namedFaces } from "../../shared/die.js";
import { button, byId, icon, make } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { aimOf, beginnersCard, setBeginnersCard } from "../card/beginner.js";
import { boxOf } from "../sentences.js";
import { startGuidedGame } from "./guided.js";
import { setTips, tipsAreOn } from "./tips.js";

/** @import { Box } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Box} box
 * @param {HTMLElement} [next] what the player can do next
 */
export function explain(table, box, next) {
  const { dice, choices } = table.turn;
  /** @type {(label: string, shown: number[], points: number) => HTMLElement} */
  const worth = (label, shown, points) =>
    make(
      "p",
      { class: "worth" },
      make("span", {}, label),
      namedFaces(shown),
      make("b", {}, String(points)),
    );
  const aim = make("p", { class: "aim-in-full" });
  if (box.values.length > 2) {
    aimOf(table, box).then((points) => {
      if (points) aim.textContent = gettext("Aim for %(points)s or more.", { points });
    });
  }
  openDialog({
    title: box.name,
    text: `${box.needs}. ${box.pays}.`,
    body: [
      worth(gettext("Example"), box.example, box.example_points),
      box.id in choices && worth(gettext("Now"), dice, choices[box.id]),
      box.values.length > 2 && aim,
      next,
    ],
  });
}

/**
 * @param {Table} table
 * @param {Box} box
 */
export const explainButton = (table, box) =>
  button(
    "button quiet",
    () => explain(table, box),
    icon("help"),
    gettext("How %(box)s is scored", { box: box.name }),
  );

/** @param {Table} table */
export function showHelp(table) {
  const rows = table.view.scorecard.sections.flatMap(({ box_rows }) => box_rows);
  const boxes = rows.map(({ name, box_ids: [first] }) =>
    button("box-chip", () => explain(table, boxOf(table.view, first)), name),
  );
  const menu = menuOf([
    !beginnersCard &&
      !tipsAreOn() && {
        icon: "flag",
        label: gettext("Guide me through the game"),
        act: closing(() => startGuidedGame(table)),
      },
    byId("table").dataset.stacked !== "true" && {
      icon: "list",
      label: beginnersCard ? gettext("Show the classic card") : gettext("Show the beginner’s card"),
      act: closing(() => setBeginnersCard(table, !beginnersCard)),
    },
    {
      icon: "bulb",
      label: tipsAreOn()
        ? gettext("Stop explaining each step")
        : gettext("Explain each step as it comes"),
      act: closing(() => setTips(table, !tipsAreOn())),
    },
    {
      icon: "book",
      label: gettext("Read how to play"),
      act: () => location.assign(addressOf(`/rules/${table.view.rules}`)),
    },
  ]);
  openDialog({
    title: gettext("Help"),
    text: gettext("Tap a box to see how it is scored."),
    body: [make("div", { class: "box-chips" }, ...boxes), menu],
  });
}
