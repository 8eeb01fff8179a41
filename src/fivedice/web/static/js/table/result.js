// The end: the ranking and the rematch.

import { asRefusal, request } from "../api.js";
import { byId, fill, icon, make } from "../dom.js";
import { complain } from "../notices.js";
import { sheetIsOpen } from "../sheet.js";
import { resultSentence } from "./sentences.js";

/** @import { View } from "../types.js" */
/** @import { Table } from "./table.js" */

/** @param {View} view */
function ranking(view) {
  const order = [...view.players.entries()].sort(
    ([, a], [, b]) => Number(a.left) - Number(b.left) || b.total - a.total,
  );
  return order.map(([seat, { name, total, rank, left, hints }]) => {
    const won = view.winners.includes(seat);
    const place = won
      ? make("span", { role: "img", "aria-label": "Winner" }, icon("crown"))
      : make("span", {}, rank && !view.abandoned ? String(rank) : "–");
    const note = left ? "left" : hints > 0 && `${hints} ${hints > 1 ? "hints" : "hint"}`;
    const who = make(
      "span",
      { class: "ranking-name" },
      make("bdi", {}, name),
      note && make("small", {}, note),
    );
    return make("li", { "data-winner": won }, place, who, make("b", {}, String(total)));
  });
}

/** @param {Table} table */
export function mountResult(table) {
  /** @param {string} id */
  const goTo = (id) => location.assign(`/games/${id}${table.tv ? "/tv" : ""}`);

  byId("rematch").addEventListener("click", async () => {
    const { id, rematch } = table.view;
    try {
      /** @type {View} */
      const next = await (table.pass.creator
        ? request("POST", `/games/${id}/rematch`)
        : request("GET", `/games/${rematch}`));
      goTo(next.id);
    } catch (error) {
      complain(asRefusal(error).message);
    }
  });

  table.onChange((before) => {
    const { view } = table;
    const { rematch } = view;
    if (rematch && rematch !== before.rematch) {
      if (sheetIsOpen()) byId("sheet").addEventListener("close", () => goTo(rematch));
      else goTo(rematch);
    }
    byId("rematch").hidden = !table.pass.creator && !view.rematch;
    byId("rematch").textContent = table.pass.creator ? "Rematch" : "Go to the rematch";
    byId("review").hidden = !view.players.some(({ entries }) => entries.length);
    byId("result").hidden = !view.finished;
    if (!view.finished) return;
    byId("result-title").textContent = resultSentence(view);
    fill(byId("ranking"), ...ranking(view));
    if (before.finished) return;
    byId("result-title").focus();
    scrollTo(0, 0);
  });
}
