// The frame of the page: the headline, and whether one card shows or all of them.

import { byId, set } from "../dom.js";
import { gettext } from "../messages.js";
import { sealLabel } from "./seal.js";
import { turnHeadline } from "./sentences.js";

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
    const round = gettext("Round %(round)s of %(rounds)s", {
      round: view.round,
      rounds: view.scorecard.boxes.length,
    });
    const { outOfOrder, pass } = table;
    const apart = pass.shared && view.players.some(({ phone }) => phone);
    const yours = apart && table.isHere(view.turn.seat);
    const name = view.players[table.acting ?? 0].name;
    const shared = view.players.filter((_, seat) => table.isHere(seat)).length > 1;
    const call = shared ? gettext("%(name)s’s turn", { name }) : gettext("Your turn");
    const headline = yours ? call : turnHeadline(view);
    // Translators: the headline while this player's points are entered ahead of their turn.
    const scoringFor = gettext("Scoring for %(name)s", { name });
    byId("headline").textContent = outOfOrder ? scoringFor : headline;
    set(bar, { "data-your-turn": yours && !outOfOrder });
    document.title = yours ? `${gettext("Your turn")} · ${title}` : title;
    if (yours && view.turn.seat !== before.turn.seat && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(120);
    }
    const facts = [
      view.winners.length ? view.scorecard.name : round,
      outOfOrder && turnHeadline(view),
      pass.seat !== null && gettext("You are %(name)s", view.players[pass.seat]),
      table.tv && view.seed_hash && sealLabel(view.seed_hash),
      view.players.some(({ hints }) => hints) && gettext("Hints used"),
    ];
    byId("round").textContent = facts.filter(Boolean).join(" · ");
    set(main, { "data-finished": view.finished });
  });
}
