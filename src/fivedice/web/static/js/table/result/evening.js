// The series as on a score pad: a row for each player, and a column for each game.

import { fill, make } from "../../shared/dom.js";
import { gettext, ngettext } from "../../shared/messages.js";

/** @import { PadRow, PadScore } from "../../shared/types.js" */

/** @param {number} games */
export const padTitle = (games) => ngettext("After %(count)s game", "After %(count)s games", games);

/** @param {PadScore | null} score */
export const scoreInWords = (score) => (score ? String(score.points ?? gettext("left")) : "–");

/**
 * @param {PadRow[]} pad
 * @param {number} first the earliest game that has a column
 */
function padTable(pad, first) {
  const contest = pad.length > 1;
  const heads = make(
    "tr",
    {},
    make("th", { scope: "row" }, gettext("Game")),
    ...pad[0].scores
      .map((_, column) => make("th", { scope: "col" }, String(column + 1)))
      .slice(first),
    contest && make("th", { scope: "col", class: "pad-wins" }, gettext("Wins")),
    make("th", { scope: "col", class: "pad-total" }, gettext("Total")),
  );
  /** @param {PadScore | null} score */
  const cell = (score) =>
    make("td", { "data-won": contest && !!score?.won }, make("span", {}, scoreInWords(score)));
  const rows = pad.map(({ name, scores, wins, total }) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, make("bdi", {}, name)),
      ...scores.slice(first).map(cell),
      contest && make("td", { class: "pad-wins" }, String(wins)),
      make("td", { class: "pad-total" }, String(total)),
    ),
  );
  return make("table", {}, make("thead", {}, heads), make("tbody", {}, ...rows));
}

const MOST_COLUMNS = 12;

/**
 * With as many of the latest games as fit, since a score that is half hidden reads as another.
 * @param {HTMLElement} frame
 * @param {PadRow[]} pad
 */
export function drawPad(frame, pad) {
  const games = pad[0].scores.length;
  for (let first = Math.max(0, games - MOST_COLUMNS); first <= games; first += 1) {
    fill(frame, padTable(pad, first));
    if (frame.scrollWidth <= frame.clientWidth) return;
  }
}
