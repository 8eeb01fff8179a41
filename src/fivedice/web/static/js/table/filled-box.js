// A filled box: what it holds, and the way to undo or correct it.

import { closing, openDialog } from "../dialog.js";
import { button, icon, make, namedFaces } from "../dom.js";
import { askForCorrection, correctable } from "./correction.js";
import { explainButton } from "./help.js";
import { boxOf } from "./sentences.js";

/** @import { Entry } from "../types.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Entry} entry
 */
export function showEntry(table, seat, entry) {
  const { view, basis } = table;
  const player = view.players[seat];
  const bonus = entry.yahtzee_bonus ? ` It earned a ${entry.yahtzee_bonus} Yahtzee bonus.` : "";
  const undo = closing(() => table.send({ type: "undo", seat, box: entry.box }, basis));
  const correct = () => askForCorrection(table, seat, entry);
  // After a correction, the entry that was made last need not be that of the last round.
  const isLatest =
    entry === player.entries.at(-1) ||
    player.entries.every((other) => other.version <= entry.version);
  const actions = [
    player.can_undo &&
      table.mayCorrect(seat) &&
      isLatest &&
      button("button large", undo, icon("undo"), "Undo"),
    correctable(table).includes(seat) &&
      button("button large", correct, icon("pencil"), "Correct…"),
  ];
  openDialog({
    title: `${entry.points} in ${boxOf(view, entry.box).name}`,
    text: `${player.name} filled this box in round ${player.entries.indexOf(entry) + 1}.${bonus}`,
    body: [
      entry.pending &&
        make("p", { class: "aside" }, "It is not saved yet. This page will keep trying."),
      entry.dice && make("div", { class: "entry-dice" }, namedFaces(entry.dice)),
      ...entry.was.map(({ player: name, box, points }) =>
        make(
          "p",
          { class: "aside" },
          `Corrected from ${name}’s ${points} in ${boxOf(view, box).name}.`,
        ),
      ),
      actions.some(Boolean) && make("div", { class: "actions" }, ...actions),
      explainButton(table, boxOf(view, entry.box)),
    ],
  });
}
