// The series as on a score pad: a row for each player, and a column for each game.

import { make } from "../dom.js";
import { gettext, ngettext } from "../messages.js";

/** @import { PadRow, PadScore } from "../types.js" */

/** @param {number} games */
export const padTitle = (games) => ngettext("After %(count)s game", "After %(count)s games", games);

/** @param {PadScore | null} score */
export const scoreInWords = (score) => (score ? String(score.points ?? gettext("left")) : "–");

/** @param {PadRow[]} pad */
export function padTable(pad) {
  const contest = pad.length > 1;
  const heads = make(
    "tr",
    {},
    make("th", { scope: "row" }, gettext("Game")),
    ...pad[0].scores.map((_, column) => make("th", { scope: "col" }, String(column + 1))),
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
      ...scores.map(cell),
      contest && make("td", { class: "pad-wins" }, String(wins)),
      make("td", { class: "pad-total" }, String(total)),
    ),
  );
  return make("table", {}, make("thead", {}, heads), make("tbody", {}, ...rows));
}
