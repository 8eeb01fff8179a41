// The frame of the page: the headline, and whether one card shows or all of them.

import { byId, fill, make, set } from "../../shared/dom.js";
import { dayInWords } from "../../shared/formats.js";
import { isUnnamed } from "../../shared/me.js";
import { gettext, gettextWithNodes } from "../../shared/messages.js";
import { seedHashLabel } from "../result/dice-check.js";
import { rulesName, turnHeadline } from "../sentences.js";

/** @import { Table } from "../table.js" */

const MOST_PLAYERS_WITH_ROOM = 5;
const MOST_PLAYERS_BESIDE_LARGE_DICE = 3;
// Under this width, in units of the text size, the card's two sections cannot lie side by side.
const NARROWEST_REM = 19.5;
// Nor under this one on a wide screen, where a solo game has them in large type.
const NARROWEST_SOLO_REM = 43;
const MOST_ROWS_IN_A_LANE = 10;

/** @param {import("../../shared/types.js").Scorecard} scorecard */
export const hasLongSection = ({ sections }) =>
  sections.some(({ box_rows }) => box_rows.length > MOST_ROWS_IN_A_LANE);

/**
 * A name is an element of its own, so that a long one is cut at its own end, whichever way it is
 * written, and the words around it stay.
 * @param {{name: string}} player
 */
const named = ({ name }) => ({ name: make("bdi", {}, name) });

/** @param {Table} table */
function headlineOf(table) {
  const { view, outOfOrder } = table;
  if (outOfOrder) {
    const player = named(view.players[table.acting ?? 0]);
    // Translators: the headline while this player's points are entered ahead of their turn.
    return gettextWithNodes("Scoring for %(name)s", player);
  }
  if (view.turn.seat === null) return [turnHeadline(view)];
  const isOwn = view.turn.seat === table.ownSeat;
  if (isOwn && (isCalled(table) || isUnnamed(view.id))) return [gettext("Your turn")];
  return gettextWithNodes("%(name)s’s turn", named(view.players[view.turn.seat]));
}

/**
 * Whether the turn is on this device, in a game that is played on several.
 * @param {Table} table
 */
function isCalled(table) {
  const { view, pass } = table;
  return pass.shared && view.players.some(({ phone }) => phone) && table.isHere(view.turn.seat);
}

/** @param {Table} table */
export function mountLayout(table) {
  const main = byId("table");
  const toggle = byId("all-cards");
  const wide = matchMedia("(min-width: 700px) and (min-height: 600px)");
  const players = table.view.players.length;
  const { scorecard } = table.view;
  const bar = /** @type {HTMLElement} */ (toggle.parentElement);
  const { title } = document;
  const solo = players === 1 && !table.tv;
  let allCards = table.tv;

  function arrange() {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const width = document.body.clientWidth / rem;
    const spread = solo && width >= NARROWEST_SOLO_REM;
    set(document.body, { "data-large-text": width < NARROWEST_REM });
    const showsAll = (wide.matches && !spread) || allCards;
    const isLargePad = hasLongSection(scorecard) || scorecard.weights.length > 1;
    set(main, { "data-layout": showsAll ? "all" : "one", "data-stacked": isLargePad && !showsAll });
    set(toggle, { "aria-pressed": allCards });
    toggle.hidden =
      wide.matches ||
      players === 1 ||
      (players === 2 && table.ownSeat !== null && table.view.dice === "virtual");
  }

  document.body.style.setProperty("--players", String(players));
  set(main, { "data-roomy": players <= MOST_PLAYERS_WITH_ROOM });
  const hasLargeDice = table.view.dice === "virtual" && players <= MOST_PLAYERS_BESIDE_LARGE_DICE;
  set(document.body, { "data-large-dice": (solo || hasLargeDice) && !table.tv });
  wide.addEventListener("change", arrange);
  // The bar changes size with the screen and with the text.
  new ResizeObserver(() => requestAnimationFrame(arrange)).observe(bar);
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
    const yours = isCalled(table);
    fill(byId("headline"), ...headlineOf(table));
    // Or a screen reader would pause between the name and its "’s".
    set(byId("headline"), { "aria-label": byId("headline").textContent });
    set(bar, { "data-your-turn": yours && !outOfOrder });
    document.title = yours ? `${gettext("Your turn")} · ${title}` : title;
    if (yours && view.turn.seat !== before.turn.seat && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(120);
    }
    const you = pass.seat !== null && view.players[pass.seat];
    const day = view.daily && dayInWords(view.daily);
    const facts = [
      !(day && view.winners.length) && [view.winners.length ? rulesName() : round],
      day && [gettext("Daily dice of %(day)s", { day })],
      outOfOrder && [turnHeadline(view)],
      you && gettextWithNodes("You are %(name)s", named(you)),
      table.tv && view.seed_hash && [seedHashLabel(view.seed_hash)],
      view.players.some(({ hints }) => hints) && [gettext("Hints used")],
    ];
    fill(byId("round"), ...facts.flatMap((fact) => (fact ? [" · ", ...fact] : [])).slice(1));
    set(main, { "data-finished": view.finished, "data-solo": players === 1 });
  });
}
