// What a daily game adds to its result: the streak, how each turn went, and the Perfect bot's score.

import { addressOf, asRefusal, keepAsking } from "../../shared/api.js";
import { byId, fill, icon, make } from "../../shared/dom.js";
import { gettext, ngettext } from "../../shared/messages.js";

/** @import { DailyResult } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/** @type {(table: Table, result: DailyResult) => void} */
function draw({ view, pass }, { perfect, streak, marks, text }) {
  // The link follows it when it is sent.
  byId("daily-result").dataset.words = text.slice(0, text.lastIndexOf("\n"));
  const query = new URLSearchParams({ player: view.players[0].name, rules: view.rules });
  const turns = gettext("Each bar is a turn. The taller, the better it was played.");
  const bars = marks.map((mark) => make("span", { "data-mark": mark }));
  /** @type {(path: string, symbol: string, words: string) => HTMLElement} */
  const way = (path, symbol, words) =>
    make("a", { class: "button", href: addressOf(path) }, icon(symbol), words);
  fill(
    byId("daily-result"),
    streak > 0
      ? make("h2", {}, ngettext("%(count)s day in a row", "%(count)s days in a row", streak))
      : make("p", { class: "aside" }, gettext("An earlier day does not count for the streak.")),
    make("p", { class: "daily-marks", role: "img", "aria-label": turns }, ...bars),
    make("p", { class: "aside", "aria-hidden": true }, turns),
    make(
      "p",
      {},
      gettext("The Perfect bot played this day too, and scored %(total)s.", { total: perfect }),
    ),
    pass.creator &&
      view.origin !== "link" &&
      make(
        "div",
        { class: "actions" },
        way("/daily", "calendar", gettext("Calendar")),
        way(`/practice?${query}&seen=true`, "target", gettext("Practice")),
      ),
  );
}

/** @param {Table} table */
export function mountDailyResult(table) {
  if (!table.view.daily) return;
  let asked = false;
  table.onChange(async () => {
    const { id, finished, abandoned } = table.saved;
    if (asked || !finished || abandoned) return;
    asked = true;
    /** @param {string} message */
    const say = (message) => fill(byId("daily-result"), make("p", { role: "status" }, message));
    try {
      /** @type {DailyResult | null} */
      const result = await keepAsking(`/games/${id}/daily`, () => true, say);
      if (result) draw(table, result);
    } catch (error) {
      say(asRefusal(error).message);
    }
  });
}
