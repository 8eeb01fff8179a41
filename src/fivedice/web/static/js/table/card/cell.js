// One box on one player's card.

import { fill, icon, make, set } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { isReadyForAnother } from "../sentences.js";
import { isInTurn } from "../sync/pending.js";

/** @import { Box, Entry } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */
/** @typedef {{state: string, points?: number, spoken: string, live: boolean}} Look */

// Translators: said of a box that has not been filled.
export const OPEN = gettext("open");

/**
 * Whether a tap on this filled box offers another Yahtzee.
 * @param {Table} table
 * @param {number} seat
 * @param {string} box
 */
export function takesAnother(table, seat, box) {
  const { dice, scorecard, players } = table.view;
  const { due, turn } = players[seat];
  const isShown = turn.joker || turn.yahtzee_bonus;
  const isDue = dice === "real" && due && table.plays(seat);
  const ready = isDue && isReadyForAnother(players[seat]) && !isShown;
  return ready && scorecard.yahtzee_boxes.includes(box);
}

/** @param {Entry} entry */
function spokenEntry({ points, yahtzee_bonus: bonus, was, pending }) {
  const facts = [
    String(points),
    // Translators: read aloud in a list of facts about a filled box, after its points.
    bonus && gettext("plus %(bonus)s", { bonus }),
    // Translators: read aloud in a list of facts about a filled box.
    was.length && gettext("corrected"),
    // Translators: read aloud in a list of facts about a filled box.
    pending && gettext("not saved yet"),
  ];
  return facts.filter(Boolean).join(", ");
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Box} box
 * @param {Entry | undefined} entry
 * @returns {Look}
 */
function lookOf(table, seat, box, entry) {
  const { view } = table;
  const real = view.dice === "real";
  if (entry) {
    const state = entry.pending ? "pending" : "filled";
    return { state, points: entry.points, spoken: spokenEntry(entry), live: true };
  }
  const { due, turn } = view.players[seat];
  if (!due || !isInTurn(view, seat, box.id)) return { state: "idle", spoken: OPEN, live: false };
  if (!turn.dice.length || turn.pending) {
    return {
      state: seat === table.acting && table.plays(seat) ? "open" : "idle",
      spoken: OPEN,
      live: real && table.plays(seat),
    };
  }
  const points = turn.choices[box.id];
  if (points === undefined) {
    // Translators: read aloud for a box that the Joker rule does not allow.
    return { state: "barred", spoken: gettext("not for this Joker"), live: false };
  }
  return {
    state: points ? "offer" : "zero",
    points,
    // Translators: read aloud for a box. It says what a tap would do.
    spoken: gettext("score %(points)s", { points }),
    live: table.plays(seat),
  };
}

/**
 * @param {HTMLElement} cell
 * @param {Table} table
 * @param {number} seat
 * @param {Box} box
 * @param {number} since entries after this version are new to the eye
 */
export function drawCell(cell, table, seat, box, since) {
  const player = table.view.players[seat];
  const entry = player.entries.find((candidate) => candidate.box === box.id);
  const { state, points, spoken, live } = lookOf(table, seat, box, entry);
  const former = entry?.was.at(-1);
  set(cell, {
    "data-state": state,
    "data-refused": entry?.pending && table.refusedIn(seat, box.id) ? "" : null,
    "data-fresh": entry !== undefined && entry.version > since,
    // Translators: read aloud for a box, as in "Ann, Ones: 3, corrected" or "Ann, Ones: open".
    "aria-label": gettext("%(name)s, %(box)s: %(facts)s", {
      name: player.name,
      box: box.name,
      facts: spoken,
    }),
    "aria-disabled": !live,
  });
  const value = make(
    "span",
    { class: "cell-value" },
    former && former.points !== points && make("s", {}, String(former.points)),
    points !== undefined && make("span", { class: "cell-points" }, String(points)),
    entry &&
      make(
        "span",
        { class: "cell-marks" },
        entry.yahtzee_bonus > 0 && make("span", { class: "star" }, icon("star")),
        takesAnother(table, seat, box.id) && make("span", { class: "another" }, icon("plus")),
        former && icon("pencil"),
        entry.pending && make("span", { class: "if-unsaved" }, icon("clock")),
      ),
  );
  // A move changes few of up to 150 boxes, and the rest need not be laid out again.
  if (!value.isEqualNode(cell.firstChild)) fill(cell, value);
}
