// On a TV: each player's place and chance of winning under their total, and a crown on the leader.

import { fill, icon, make, set } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { onChances } from "../coach/chances.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {HTMLElement[]} heads by seat, the head of each column
 * @param {(name: string) => HTMLElement[]} addRow gives the new row's cells, by seat
 */
export function mountStandings(table, heads, addRow) {
  // Translators: a row of the scorecard: who is first, who is second, and so on.
  const places = addRow(gettext("Place"));
  // Translators: a row of the scorecard: each player's chance of winning. It has little room.
  const chances = addRow(gettext("Win chance"));
  const chanceRow = /** @type {HTMLElement} */ (chances[0].parentElement);
  chanceRow.classList.add("win-chances");

  table.onChange(() => {
    const { players, abandoned } = table.view;
    const ranked = !abandoned && players.some(({ total }) => total > 0);
    players.forEach(({ rank, left }, seat) => {
      const leads = ranked && rank === 1;
      const crown = make(
        "span",
        { role: "img", "aria-label": gettext("In the lead") },
        icon("crown"),
      );
      // Translators: beside the name of a player who left the game.
      const none = left ? gettext("left") : "–";
      fill(places[seat], leads && crown, ranked && rank ? String(rank) : none);
      for (const part of [places[seat], heads[seat]]) set(part, { "data-leads": leads });
      set(places[seat], { "data-place": seat });
    });
  });

  onChances((figures) => {
    chances.forEach((cell, seat) => {
      fill(cell, figures[seat] ?? "–");
    });
  });
}
