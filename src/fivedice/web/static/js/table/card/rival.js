// A rival beside one's own card: their points by each box, and their latest turn above it.
// That is the sender of a challenge, or the other of two players, who is not at this device.

import { namedFaces } from "../../shared/die.js";
import { button, byId, fill, make, set } from "../../shared/dom.js";
import { gettext, ngettext } from "../../shared/messages.js";
import { pointsInBox } from "../sentences.js";

/** @import { Entry, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */
/** @typedef {{name: string, total: number, entries: Entry[], final?: number, hints: number}} Rival */

/** @type {(view: View, rival: Rival) => (HTMLElement | false)[]} */
function stripOf(view, { name, total, final, hints, entries }) {
  const latest = entries.at(-1);
  const aim = [
    final !== undefined && gettext("%(total)s to beat", { total: final }),
    hints > 0 && ngettext("%(count)s hint", "%(count)s hints", hints),
  ].filter(Boolean);
  const dice = latest?.dice && namedFaces([...latest.dice].sort());
  return [
    make(
      "span",
      { class: "rival-name" },
      make("bdi", {}, name),
      make("small", {}, aim.join(" · ")),
    ),
    make("span", { class: "rival-turn" }, dice, latest && pointsInBox(view, latest)),
    make("b", {}, String(total)),
  ];
}

/** @param {Table} table */
function rivalOf({ view, ownSeat, viewed }) {
  const isDuel = view.dice === "virtual" && view.players.length === 2 && ownSeat !== null;
  return view.rival ?? (isDuel && !view.finished ? view.players[1 - viewed] : null);
}

/** @param {Table} table */
export function mountRival(table) {
  const isSeated = table.view.players.length > 1;
  const strip = isSeated
    ? button("rival", () => table.showCard(1 - table.viewed))
    : make("div", { class: "rival" });
  byId("rival").append(strip);

  table.onChange(() => {
    const { view, viewed } = table;
    const rival = rivalOf(table);
    byId("rival").hidden = !rival;
    set(byId("table"), { "data-rival": Boolean(rival) });
    for (const mark of document.querySelectorAll(".rival-points")) mark.remove();
    if (!rival) return;
    fill(strip, ...stripOf(view, rival));
    for (const entry of rival.entries) {
      const isLatest = entry === rival.entries.at(-1);
      const about = { class: "rival-points", "data-latest": isLatest, "aria-hidden": true };
      const cell = document.querySelector(`.cell[data-seat="${viewed}"][data-box="${entry.box}"]`);
      cell?.append(make("span", about, String(entry.points)));
    }
  });
}
