// Adding up for the player: the dice are tapped in, in the dialog that offers a box's points.

import { asRefusal, newId, request } from "../../shared/api.js";
import { closeDialog } from "../../shared/dialog.js";
import { button, fill, make, set } from "../../shared/dom.js";
import { diceEntry } from "../../shared/keypad.js";
import { gettext } from "../../shared/messages.js";
import { allDice } from "../sentences.js";
import { entryIn } from "../sync/pending.js";

/** @import { Box, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/** @param {number[]} dice */
const sumOf = (dice) => dice.reduce((sum, pips) => sum + pips, 0);

/**
 * An upper box needs no adder, since each of its buttons shows its dice.
 * @param {Box} box
 */
export const needsAdding = (box) => !box.face && box.values.length > 2;

/**
 * What the server would write for these dice.
 * @param {Table} table
 * @param {number} seat
 * @param {Box} box
 * @param {number[]} dice
 */
async function tryOut(table, seat, box, dice) {
  await table.allSaved();
  const move = { id: newId(), type: "enter", seat, box: box.id, dice, ...table.basis };
  /** @type {View} */
  const after = await request("POST", `/games/${table.view.id}/moves?dry_run=true`, move);
  return entryIn(after.players[seat], box.id);
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Box} box
 * @param {HTMLElement} picks the box's points, which give way to the sum once a die is tapped
 * @param {(dice: number[], points?: number) => void} enter is given the points if they are known
 */
export function adder(table, seat, box, picks, enter) {
  /** @type {number[]} */
  let dice = [];
  /** @type {number | undefined} */
  let points;
  /** Whether the dice are a Joker that this box cannot take. */
  let barred = false;
  const { basis } = table;
  const [count, all] = [table.view.scorecard.dice_count, allDice(table.view)];
  // Where only some dice count, as in a pair, the sum of them all would mislead.
  const allCount = box.example_points === sumOf(box.example);
  const sum = make("p", { class: "dice-sum" });
  const verdict = make("p");
  const score = button("button primary large", () => {
    if (dice.length < count) return;
    closeDialog();
    if (barred) table.send({ type: "show", seat, dice }, basis);
    else enter(dice, points);
  });
  const added = make(
    "div",
    { class: "added" },
    make("div", { role: "status" }, sum, verdict),
    score,
  );
  const byPoints = make(
    "div",
    { class: "by-points" },
    make("p", { class: "way" }, gettext("Or tap the points")),
    picks,
  );
  const either = make("div", { class: "either" }, byPoints, added);

  async function askForVerdict() {
    const asked = dice;
    try {
      const entry = await tryOut(table, seat, box, asked);
      if (asked !== dice || !entry) return;
      const bonus = entry.yahtzee_bonus;
      points = entry.points;
      fill(score, points ? gettext("Score %(points)s", { points }) : gettext("Take 0"));
      if (bonus) fill(verdict, gettext("%(bonus)s bonus!", { bonus }));
      else if (!points)
        fill(verdict, gettext("These dice do not make %(box)s.", { box: box.name }));
    } catch (error) {
      const { code, message } = asRefusal(error);
      // Without an answer the dice can still be entered, and are scored when they are saved.
      if (asked !== dice || !code.startsWith("joker")) return;
      barred = true;
      fill(verdict, message);
      fill(score, gettext("Choose a box"));
    }
  }

  /** @param {number[]} tapped */
  function draw(tapped) {
    [dice, points, barred] = [tapped, undefined, false];
    const complete = dice.length === count;
    const total = make("b", {}, String(sumOf(dice)));
    fill(sum, ...(allCount && dice.length ? [`${dice.join(" + ")} = `, total] : []));
    fill(verdict);
    fill(score, complete ? gettext("Score these dice") : gettext("Tap all %(all)s dice", all));
    set(score, { "aria-disabled": !complete });
    set(either, { "data-adding": dice.length > 0 });
    if (!complete) return;
    score.focus();
    askForVerdict();
  }

  const entry = diceEntry(count, dice, draw, {
    startsAgain: false,
    // Translators: read aloud for a button that shows one face of a die.
    nameOf: (face) => gettext("Add a %(face)s", { face }),
  });
  const [slots, keys] = entry.body;
  added.prepend(slots);
  draw(dice);
  const way = make(
    "p",
    { class: "way" },
    gettext("Tap your %(all)s dice, and they are added up", all),
  );
  return {
    body: [make("div", { class: "adder" }, way, keys), either],
    onKey: entry.onKey,
    inUse: () => dice.length > 0,
  };
}
