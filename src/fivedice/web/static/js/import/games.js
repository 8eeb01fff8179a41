// The games that a file gives.

import { button, icon, make, set } from "../shared/dom.js";
import { dayInWords } from "../shared/formats.js";
import { gettext, ngettext } from "../shared/messages.js";

/** @import { ImportReport } from "../shared/types.js" */
/** @import { Settle } from "./questions.js" */

const FIRST_SHOWN = 6;
const LAST_SHOWN = 4;

/** @param {ImportReport} report who played, when, and what becomes of the other games */
export function summaryOf(report) {
  const { players, first_date: first, last_date: last, duplicates, updated, continued } = report;
  const names = Object.entries(players).map(([name, games]) => `${name} (${games})`);
  const [from, to] = [first, last].map((day) => (day ? dayInWords(day) : ""));
  const days = from === to ? from : gettext("%(from)s to %(to)s", { from, to });
  const counts = [
    report.deleted_here > 0 &&
      ngettext(
        "%(count)s of them was deleted here.",
        "%(count)s of them were deleted here.",
        report.deleted_here,
      ),
    duplicates > 0 &&
      ngettext(
        "%(count)s game is already in the record book.",
        "%(count)s games are already in the record book.",
        duplicates,
      ),
    updated + continued > 0 &&
      ngettext(
        "%(count)s game in the record book is updated.",
        "%(count)s games in the record book are updated.",
        updated + continued,
      ),
  ];
  return [
    names.length > 0 && make("p", {}, `${names.join(", ")} · ${days || gettext("No dates")}`),
    ...counts.map((sentence) => sentence && make("p", {}, sentence)),
  ];
}

/**
 * @param {ImportReport["preview"]} games
 * @param {Settle} settle
 */
function listOf(games, settle) {
  const items = games.map(({ date, players, place }) => {
    const scores = players.map(({ name, total }) => `${name}\u00a0${total}`).join(", ");
    const leaveOut = () => settle({ setting: "leave_out", value: place });
    const remove = button("icon-button", leaveOut, icon("close"));
    set(remove, { "aria-label": gettext("Leave out %(game)s", { game: scores }) });
    const about = `${date ? dayInWords(date) : gettext("No date")} · ${place}`;
    return make(
      "li",
      {},
      make("span", {}, scores, make("span", { class: "aside" }, about)),
      remove,
    );
  });
  return make("ul", { class: "found-games" }, ...items);
}

/**
 * The first and the last, since a sheet most often goes wrong at its end.
 * @param {ImportReport} report
 * @param {Settle} settle
 */
export function gamesOf({ games, preview, last_games }, settle) {
  const known = [...preview, ...last_games];
  if (known.length <= FIRST_SHOWN + LAST_SHOWN) return [listOf(known, settle)];
  const between = known.slice(FIRST_SHOWN, -LAST_SHOWN);
  const more = games - FIRST_SHOWN - LAST_SHOWN;
  const fold = make(
    "details",
    {},
    make(
      "summary",
      {},
      ngettext("%(count)s more game", "%(count)s more games", more),
      icon("down"),
    ),
    listOf(between, settle),
    games > known.length &&
      make("p", { class: "aside" }, gettext("To leave out one of the others, leave out its rows.")),
  );
  return [
    listOf(known.slice(0, FIRST_SHOWN), settle),
    make("div", { class: "folds" }, fold),
    listOf(known.slice(-LAST_SHOWN), settle),
  ];
}
