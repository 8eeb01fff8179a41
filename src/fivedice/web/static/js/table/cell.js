// One box on one player's card.

import { fill, icon, make, set } from "../dom.js";

/** @import { Box, Entry } from "../types.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{state: string, points?: number, spoken: string, live: boolean}} Look */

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
    const bonus = entry.yahtzee_bonus ? `, plus ${entry.yahtzee_bonus}` : "";
    const spoken = `${entry.points}${bonus}${entry.was.length ? ", corrected" : ""}`;
    if (entry.pending) {
      return {
        state: "pending",
        points: entry.points,
        spoken: `${spoken}, not saved yet`,
        live: true,
      };
    }
    return { state: "filled", points: entry.points, spoken, live: true };
  }
  const { due, turn } = view.players[seat];
  if (!due) return { state: "idle", spoken: "open", live: false };
  if (!turn.dice.length || turn.pending) {
    return {
      state: seat === table.acting && table.plays(seat) ? "open" : "idle",
      spoken: "open",
      live: real && table.plays(seat),
    };
  }
  const points = turn.choices[box.id];
  if (points === undefined) return { state: "barred", spoken: "not for this Joker", live: false };
  return {
    state: points ? "offer" : "zero",
    points,
    spoken: `score ${points}`,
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
    "data-fresh": entry !== undefined && entry.version > since,
    "aria-label": `${player.name}, ${box.name}: ${spoken}`,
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
        entry.yahtzee_bonus > 0 && "★",
        former && icon("pencil"),
        entry.pending && make("span", { class: "if-unsaved" }, icon("clock")),
      ),
  );
  // A move changes few of up to 150 boxes, and the rest need not be laid out again.
  if (!value.isEqualNode(cell.firstChild)) fill(cell, value);
}
