// The result of a daily game: against perfect play, and the streak.

import { addressOf, asRefusal, keepAsking } from "../../shared/api.js";
import { byId, fill, icon, make } from "../../shared/dom.js";
import { decimal } from "../../shared/formats.js";
import { gettext } from "../../shared/messages.js";

/** @import { DailyResult } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/** @type {(name: string, value: string | number) => HTMLElement} */
const figure = (name, value) => make("div", {}, make("dt", {}, name), make("dd", {}, `${value}`));

/** @type {(table: Table, result: DailyResult) => void} */
function draw({ view, pass }, { total, perfect, lost, streak, marks, text }) {
  // The link follows it when it is sent.
  byId("daily-result").dataset.words = text.slice(0, text.lastIndexOf("\n"));
  const query = new URLSearchParams({
    player: view.players[0].name,
    rules: view.rules,
    seen: "true",
  });
  const practice = addressOf(`/practice?${query}`);
  const turns = gettext("How well each turn was played, from green for the best to red");
  const squares = marks.map((mark) => make("span", { "data-mark": mark }));
  fill(
    byId("daily-result"),
    make(
      "dl",
      { class: "daily-figures" },
      figure(gettext("Score"), total),
      figure(gettext("Perfect bot"), perfect),
      figure(gettext("Points lost"), decimal(lost)),
      streak > 0 && figure(gettext("Days in a row"), streak),
    ),
    make("p", { class: "daily-marks", role: "img", "aria-label": turns }, ...squares),
    make("p", { class: "aside daily-key", "aria-hidden": true }, turns),
    !streak &&
      make("p", { class: "aside" }, gettext("An earlier day does not count for the streak.")),
    pass.creator &&
      make("a", { class: "button", href: practice }, icon("target"), gettext("Practice")),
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
