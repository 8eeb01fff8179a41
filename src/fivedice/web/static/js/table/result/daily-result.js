// The result of a daily game: against perfect play, the streak, and the others in this house.

import { attemptsTable } from "../../daily/attempts.js";
import { addressOf, asRefusal, keepAsking } from "../../shared/api.js";
import { openDialog } from "../../shared/dialog.js";
import { button, byId, fill, icon, make } from "../../shared/dom.js";
import { decimal } from "../../shared/formats.js";
import { gettext } from "../../shared/messages.js";
import { shareableText } from "./share.js";

/** @import { DailyResult } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/** @type {(name: string, value: string | number) => HTMLElement} */
const figure = (name, value) => make("div", {}, make("dt", {}, name), make("dd", {}, `${value}`));

/** @type {(table: Table, result: DailyResult) => void} */
function draw({ view, pass }, { total, perfect, lost, streak, marks, others, text }) {
  const share = () =>
    openDialog({ title: gettext("Share the result"), body: shareableText(text, 5) });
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
    others.length > 0 && make("b", {}, gettext("Played in this house")),
    others.length > 0 && make("div", { id: "attempts" }, attemptsTable(others)),
    make(
      "div",
      { class: "actions" },
      button("button", share, icon("link"), gettext("Share")),
      pass.creator &&
        make("a", { class: "button", href: practice }, icon("target"), gettext("Practice")),
    ),
  );
}

/** @param {Table} table */
export function mountDailyResult(table) {
  if (!table.view.daily) return;
  // Whoever has come this far may see the dice again after a reload.
  history.replaceState(history.state, "", "?seen=true");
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
