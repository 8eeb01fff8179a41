// The frame of the page: the headline, and whether one card shows or all of them.

import { byId, set } from "../dom.js";
import { turnSentence } from "./sentences.js";

/** @import { Table } from "./table.js" */

const MOST_PLAYERS_WITH_ROOM = 5;

/** @param {Table} table */
export function mountLayout(table) {
  const main = byId("table");
  const toggle = byId("all-cards");
  const wide = matchMedia("(min-width: 700px) and (min-height: 600px)");
  const players = table.view.players.length;
  let allCards = false;

  function arrange() {
    set(main, { "data-layout": wide.matches || allCards ? "all" : "one" });
    set(toggle, { "aria-pressed": allCards });
    toggle.hidden = wide.matches || players === 1;
  }

  document.body.style.setProperty("--players", String(players));
  set(main, { "data-roomy": players <= MOST_PLAYERS_WITH_ROOM });
  wide.addEventListener("change", arrange);
  toggle.addEventListener("click", () => {
    allCards = !allCards;
    arrange();
    table.look(table.viewed);
  });
  arrange();

  table.onChange(() => {
    const { view } = table;
    const round = `Round ${view.round} of ${view.sheet.boxes.length}`;
    const outOfOrder = table.acting !== view.turn.seat && !table.botActing;
    byId("headline").textContent = outOfOrder
      ? `Scoring for ${view.players[table.viewed].name}`
      : turnSentence(view);
    const facts = [
      view.winners.length ? view.sheet.name : round,
      outOfOrder && turnSentence(view),
      view.players.some(({ hints }) => hints) && "Hints used",
    ];
    byId("round").textContent = facts.filter(Boolean).join(" · ");
    set(main, { "data-finished": view.finished });
  });
}
