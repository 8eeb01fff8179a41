// The row of players above a single card. A tap brings that player's card to the front.

import { button, byId, fill, icon, make, set } from "../../shared/dom.js";
import { gettext, ngettext } from "../../shared/messages.js";
import { fitNames } from "./names.js";

/** @import { Player } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const MOST_IN_A_ROW = 5;

/**
 * @param {Player} player
 * @param {boolean} scored in this round
 */
function labelOf({ name, total, left }, scored) {
  const facts = [
    // Translators: read aloud for a player and their total.
    ngettext("%(name)s %(count)s point", "%(name)s %(count)s points", total, { name }),
    // Translators: read aloud after a player and their total. They have left the game.
    left && gettext("has left"),
    // Translators: read aloud after a player and their total.
    !left && scored && gettext("has scored this round"),
  ];
  return facts.filter(Boolean).join(", ");
}

/** @param {Table} table */
export function mountPlayers(table) {
  const strip = byId("players");
  const count = table.view.players.length;
  const names = table.view.players.map(() => make("bdi"));
  const totals = table.view.players.map(() => make("b"));
  const tabs = names.map((name, seat) =>
    button("player", () => table.showCard(seat), name, totals[seat]),
  );
  strip.hidden = count === 1;
  strip.style.setProperty("--per-row", String(Math.ceil(count / Math.ceil(count / MOST_IN_A_ROW))));
  strip.append(...tabs);
  fitNames(table.view, names, tabs);

  table.onChange(() => {
    const { view } = table;
    view.players.forEach((player, seat) => {
      const scored = !view.finished && player.entries.length >= view.round;
      const unsaved = player.entries.some(({ pending }) => pending);
      const mark = unsaved
        ? make("span", { class: "if-unsaved" }, icon("clock"))
        : scored && icon("check");
      // After the end the ranking has the totals.
      fill(totals[seat], !view.finished && String(player.total), mark);
      set(tabs[seat], {
        "aria-label": labelOf(player, scored),
        "aria-pressed": seat === table.viewed,
        "aria-current": seat === table.marked,
        "data-left": player.left,
      });
    });
  });
}
