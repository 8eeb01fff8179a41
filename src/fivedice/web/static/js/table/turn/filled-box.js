// A filled box: what it holds, and the way to undo or correct it.

import { closing, openDialog } from "../../shared/dialog.js";
import { namedFaces } from "../../shared/die.js";
import { button, icon, make } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { takesAnother } from "../card/cell.js";
import { explainButton } from "../coach/help.js";
import { boxOf, factsOf, pointsInBox } from "../sentences.js";
import { askForCorrection, correctable } from "./correction.js";
import { anotherYahtzeeButton } from "./entry.js";

/** @import { Entry } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Entry} entry
 */
export function showEntry(table, seat, entry) {
  const { view, basis } = table;
  const player = view.players[seat];
  const [round, bonus] = [player.entries.indexOf(entry) + 1, entry.yahtzee_bonus];
  const { name } = player;
  const text = bonus
    ? gettext(
        "%(name)s filled this box in round %(round)s. It earned a %(bonus)s %(yahtzee)s bonus.",
        {
          name,
          round,
          bonus,
          yahtzee: view.scorecard.yahtzee_name,
        },
      )
    : gettext("%(name)s filled this box in round %(round)s.", { name, round });
  const corrections = entry.was.map((former) =>
    gettext("Corrected from %(name)s’s %(points)s in %(box)s.", {
      name: former.player,
      ...factsOf(view, former),
    }),
  );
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
      button("button large", undo, icon("undo"), gettext("Undo")),
    correctable(table).includes(seat) &&
      button("button large", correct, icon("pencil"), gettext("Correct…")),
  ];
  openDialog({
    title: pointsInBox(view, entry),
    text,
    body: [
      entry.pending &&
        // Translators: "it" is an entry on the scorecard.
        make("p", { class: "aside" }, gettext("It is not saved yet. This page will keep trying.")),
      entry.dice && make("div", { class: "entry-dice" }, namedFaces(entry.dice)),
      ...corrections.map((words) => make("p", { class: "aside" }, words)),
      takesAnother(table, seat, entry.box) && anotherYahtzeeButton(table, seat),
      actions.some(Boolean) && make("div", { class: "actions" }, ...actions),
      explainButton(table, boxOf(view, entry.box)),
    ],
  });
}
