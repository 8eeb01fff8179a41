// What a correction would change, found by comparing the server's views before and after it.

import { make } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { OPEN } from "../card/cell.js";
import { entryIn } from "../sync/pending.js";

/** @import { Entry, Player, View } from "../../shared/types.js" */

/** @type {(was: Player, entry: Entry) => boolean} */
const isChanged = (was, entry) => JSON.stringify(entryIn(was, entry.box)) !== JSON.stringify(entry);

/**
 * Only cards that the correction marks count, since others may be playing on meanwhile.
 * @param {View} before
 * @param {View} after
 */
function touchedSeats(before, after) {
  /** @type {(view: View, seat: number) => string} */
  const marked = (view, seat) =>
    JSON.stringify(view.players[seat].entries.filter(({ was }) => was.length));
  /** @type {(seat: number) => boolean} */
  const lostAnEntry = (seat) =>
    after.players[seat].entries.length < before.players[seat].entries.length;
  return [...after.players.keys()].filter(
    (seat) => marked(before, seat) !== marked(after, seat) || lostAnEntry(seat),
  );
}

/**
 * By seat, the entries after the correction. Those that it touches are marked as pending.
 * @param {View} before
 * @param {View} after
 */
export function changedCards(before, after) {
  return Object.fromEntries(
    touchedSeats(before, after).map((seat) => [
      seat,
      after.players[seat].entries.map((entry) => ({
        ...entry,
        pending: isChanged(before.players[seat], entry),
      })),
    ]),
  );
}

/**
 * @param {string} name
 * @param {number | undefined} was
 * @param {number | undefined} now
 */
const row = (name, was, now) =>
  make(
    "tr",
    {},
    make("th", { scope: "row" }, name),
    make("td", {}, String(was ?? OPEN)),
    make("td", {}, String(now ?? OPEN)),
  );

/** @type {(player: Player, sum: string) => number} */
const pointsOf = ({ sums }, sum) => sums[sum].reduce((all, { points }) => all + points, 0);

/**
 * @param {View} view
 * @param {Player} was
 * @param {Player} now
 */
function changesOf({ scorecard }, was, now) {
  const boxes = scorecard.boxes.filter(({ id }) => {
    const entry = entryIn(now, id);
    return entry ? entry.was.length > 0 && isChanged(was, entry) : id in was.boxes;
  });
  const bonuses = scorecard.sections.flatMap(({ sums }) => sums.filter((s) => s.kind === "bonus"));
  const changed = bonuses.filter(({ id }) => pointsOf(was, id) !== pointsOf(now, id));
  const sums = [...changed, scorecard.total_row];
  // Translators: heads the column of points as they will be after a correction.
  const after = gettext("After");
  const head = [gettext("Now"), after].map((word) => make("th", { scope: "col" }, word));
  return make(
    "table",
    {},
    make(
      "thead",
      {},
      make("tr", {}, make("th", { scope: "col" }, make("bdi", {}, now.name)), ...head),
    ),
    make(
      "tbody",
      {},
      ...boxes.map(({ id, name }) => row(name, was.boxes[id], now.boxes[id])),
      ...sums.map(({ id, name }) => row(name, pointsOf(was, id), pointsOf(now, id))),
    ),
  );
}

/**
 * @param {View} before
 * @param {View} after
 */
export function outcomeOf(before, after) {
  const parts = touchedSeats(before, after).flatMap((seat) => {
    const [was, now] = [before.players[seat], after.players[seat]];
    const behind = now.entries.length < was.entries.length;
    return [
      changesOf(after, was, now),
      behind && make("p", {}, gettext("%(name)s will have that turn still to enter.", now)),
    ];
  });
  return make("div", {}, ...parts);
}
