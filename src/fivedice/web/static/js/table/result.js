// The end: the ranking and the rematch.

import { addressOf, asRefusal, request } from "../api.js";
import { dialogIsOpen } from "../dialog.js";
import { byId, fill, icon, make } from "../dom.js";
import { gettext, ngettext } from "../messages.js";
import { complain } from "../notices.js";

/** @import { View } from "../types.js" */
/** @import { Table } from "./table.js" */

const TV_RESULT_MS = 10000;

/** @param {View} view */
function ranking(view) {
  const order = [...view.players.entries()].sort(
    ([, a], [, b]) => Number(a.left) - Number(b.left) || b.total - a.total,
  );
  return order.map(([seat, { name, total, rank, left, hints }]) => {
    const won = view.winners.includes(seat);
    const standing = won
      ? make("span", { role: "img", "aria-label": gettext("Winner") }, icon("crown"))
      : make("span", {}, rank && !view.abandoned ? String(rank) : "–");
    const helped = hints > 0 && ngettext("%(count)s hint", "%(count)s hints", hints);
    // Translators: beside the name of a player who left the game.
    const note = left ? gettext("left") : helped;
    const who = make(
      "span",
      { class: "ranking-name" },
      make("bdi", {}, name),
      note && make("small", {}, note),
    );
    return make("li", { "data-winner": won }, standing, who, make("b", {}, String(total)));
  });
}

/** @param {Table} table */
export function mountResult(table) {
  const goToRematch = () =>
    location.assign(addressOf(`/games/${table.view.id}/latest${table.tv ? "?tv=true" : ""}`));
  let tvWillFollow = false;

  byId("rematch").addEventListener("click", async () => {
    if (!table.pass.creator) return goToRematch();
    try {
      await table.allSaved();
      /** @type {View} */
      const next = await request("POST", `/games/${table.view.id}/rematch`);
      location.assign(addressOf(`/games/${next.id}`));
    } catch (error) {
      complain(asRefusal(error).message);
    }
  });

  table.onChange((before) => {
    const { view } = table;
    // A phone that slept through the end is shown the result first, and offered the rematch.
    if (view.rematch && view.rematch !== before.rematch && before.finished) {
      if (dialogIsOpen()) byId("dialog").addEventListener("close", goToRematch, { once: true });
      else goToRematch();
    } else if (table.tv && view.finished && view.rematch && !tvWillFollow) {
      // Nobody stands at a TV to press its button.
      tvWillFollow = true;
      setTimeout(goToRematch, TV_RESULT_MS);
    }
    byId("rematch").hidden = !table.pass.creator && !view.rematch;
    byId("rematch").textContent = table.pass.creator
      ? gettext("Rematch")
      : gettext("Go to the rematch");
    byId("review").hidden = !view.players.some(({ entries }) => entries.length);
    byId("result").hidden = !view.finished;
    if (!view.finished) return;
    byId("result-title").textContent = view.result;
    fill(byId("ranking"), ...ranking(view));
    if (before.finished) return;
    byId("result-title").focus();
    scrollTo(0, 0);
  });
}
