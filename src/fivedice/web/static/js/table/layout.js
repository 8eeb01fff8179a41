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
  const bar = /** @type {HTMLElement} */ (toggle.parentElement);
  const { title } = document;
  let allCards = table.tv;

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
    table.showCard(table.viewed);
  });
  arrange();

  table.onChange((before) => {
    const { view } = table;
    const round = `Round ${view.round} of ${view.scorecard.boxes.length}`;
    const { outOfOrder, pass } = table;
    const apart = pass.shared && view.players.some(({ phone }) => phone);
    const yours = apart && table.isHere(view.turn.seat);
    const name = view.players[table.acting ?? 0].name;
    const shared = view.players.filter((_, seat) => table.isHere(seat)).length > 1;
    const call = shared ? `${name}’s turn` : "Your turn";
    const headline = yours ? call : turnSentence(view);
    byId("headline").textContent = outOfOrder ? `Scoring for ${name}` : headline;
    set(bar, { "data-your-turn": yours && !outOfOrder });
    document.title = yours ? `Your turn · ${title}` : title;
    if (yours && view.turn.seat !== before.turn.seat && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(120);
    }
    const facts = [
      view.winners.length ? view.scorecard.name : round,
      outOfOrder && turnSentence(view),
      pass.seat !== null && `You are ${view.players[pass.seat].name}`,
      table.tv && view.seed_hash && `Dice sealed: ${view.seed_hash.slice(0, 12)}…`,
      view.players.some(({ hints }) => hints) && "Hints used",
    ];
    byId("round").textContent = facts.filter(Boolean).join(" · ");
    set(main, { "data-finished": view.finished });
  });
}
