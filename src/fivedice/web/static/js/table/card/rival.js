// A rival beside one's own card: their points by each box, and their latest turn above it.

import { namedFaces } from "../../shared/die.js";
import { byId, fill, make, set } from "../../shared/dom.js";
import { gettext, ngettext } from "../../shared/messages.js";
import { pointsInBox } from "../sentences.js";

/** @import { Rival, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/** @type {(view: View, rival: Rival) => (HTMLElement | false)[]} */
function stripOf(view, { name, total, final, hints, entries }) {
  const latest = entries.at(-1);
  const aim = [
    gettext("%(total)s to beat", { total: final }),
    hints > 0 && ngettext("%(count)s hint", "%(count)s hints", hints),
  ];
  return [
    make("bdi", {}, name),
    make(
      "span",
      { class: "rival-turn" },
      latest?.dice && namedFaces([...latest.dice].sort()),
      latest && pointsInBox(view, latest),
    ),
    make("b", {}, String(total)),
    make("small", {}, aim.filter(Boolean).join(" · ")),
  ];
}

/** @param {Table} table */
export function mountRival(table) {
  table.onChange(() => {
    const { view } = table;
    const { rival } = view;
    byId("rival").hidden = !rival;
    set(byId("table"), { "data-rival": Boolean(rival) });
    for (const mark of document.querySelectorAll(".rival-points")) mark.remove();
    if (!rival) return;
    fill(byId("rival"), ...stripOf(view, rival));
    for (const entry of rival.entries) {
      const isLatest = entry === rival.entries.at(-1);
      const about = { class: "rival-points", "data-latest": isLatest, "aria-hidden": true };
      const cell = document.querySelector(`.cell[data-seat="0"][data-box="${entry.box}"]`);
      cell?.append(make("span", about, String(entry.points)));
    }
  });
}
