// The coach at the table: the hint, its marks on the dice and the card, and the tutor.

import { costsOf, reasonOf, unbroken } from "../../learn/advice.js";
import { asRefusal, newId, request, whenSolverReady } from "../../shared/api.js";
import { closeDialog, closing, menuOf, openDialog } from "../../shared/dialog.js";
import { button, byId, fill, make, set } from "../../shared/dom.js";
import { decimal } from "../../shared/formats.js";
import { gettext, gettextWithNodes } from "../../shared/messages.js";
import { announce, complain } from "../../shared/notices.js";
import { beginnersCard } from "../card/beginner.js";
import { tipsAreOn } from "./tips.js";

/** @import { Coached, Hint } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const ALTERNATIVES = 3;
const TUTOR_TIMEOUT_MS = 3000;
const ROLLS = [
  // Translators: answers "Which roll was this?"
  { label: gettext("The first: two rolls left"), rollsLeft: 2 },
  // Translators: answers "Which roll was this?"
  { label: gettext("The second: one roll left"), rollsLeft: 1 },
  // Translators: answers "Which roll was this?"
  { label: gettext("The last"), rollsLeft: 0 },
];

/**
 * The best move with its reason, the move to win if that is another, and the runners-up.
 * @param {Hint} hint
 * @returns {(HTMLElement | false)[]}
 */
function inFull(hint) {
  const toWin = hint.to_win ? make("p", { class: "to-win" }, unbroken(hint.to_win)) : false;
  const reason = reasonOf(hint);
  if (toWin) {
    const advice = make("span", {}, ...reason.childNodes);
    // Translators: the move for the best average, and why. A move "To win" follows it.
    fill(reason, ...gettextWithNodes("For the average: %(advice)s", { advice }));
  }
  return [reason, toWin, costsOf(hint.options.slice(1, 1 + (toWin ? 1 : ALTERNATIVES)))];
}

/**
 * One sentence, with the rest a tap away.
 * @param {Hint} hint
 */
function plainly(hint) {
  const explain = () => openDialog({ title: gettext("Why this move?"), body: inFull(hint) });
  // Translators: a small button beside a hint. It shows the reason and the next best moves.
  const why = button("button quiet", explain, gettext("Why?"));
  return [make("div", { class: "plain-hint" }, make("p", {}, hint.plain), why)];
}

export class Coach {
  #table;
  /** The position that the advice on show is for. */
  #shownFor = "";
  #questions = newId();
  #consulting = false;
  #fetching = false;
  /** @type {number[] | null} the places of the dice that the advice on show keeps */
  advisedKeep = null;
  /** Whether the real dice about to be tapped in are known to be the next roll. */
  expectsNextRoll = false;
  /** Called when advice is shown or put away. */
  onAdvice = () => {};

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    byId("hint").addEventListener("click", () => this.hint());
    table.onChange(() => {
      if (this.#shownFor && this.#shownFor !== this.#position) this.#clear();
      if (!table.turn.dice.length) this.expectsNextRoll = false;
    });
  }

  get #position() {
    const { view, turn } = this.#table;
    const card = view.players[turn.seat ?? 0].entries.map(({ box, points }) => [box, points]);
    return JSON.stringify([turn.seat, card, turn.dice, turn.rolls_left]);
  }

  /** The Hint button. A second press puts the advice away. */
  hint() {
    const { view, turn, watching } = this.#table;
    if (this.#table.coach === "off" || watching || !turn.dice.length) return;
    if (this.#shownFor) this.#clear();
    else if (view.dice === "virtual" || this.expectsNextRoll) this.#fetchHint();
    else this.#askWhichRoll();
    this.expectsNextRoll = false;
  }

  /**
   * Gives the tutor its say before a move. Play never waits for a solver that is not ready.
   * @param {string} move in the notation
   * @param {(warned: boolean) => unknown} play
   */
  async before(move, play) {
    if (this.#table.coach !== "tutor") return play(false);
    if (this.#consulting) return complain(gettext("The coach is still looking at your last tap."));
    this.#consulting = true;
    const position = this.#position;
    const answer = await this.#ask(move).catch((error) => void asRefusal(error));
    this.#consulting = false;
    /** @param {() => unknown} act */
    const unlessMovedOn = (act) => () =>
      position === this.#position
        ? act()
        : complain(gettext("That move was not made, because the dice have changed."));
    if (position !== this.#position) return unlessMovedOn(() => {})();
    if (!answer?.hint) return play(false);
    const { hint, cost } = answer;
    const words = hint.options.find((option) => option.move === move)?.words ?? move;
    const rethink = button("button large primary", closeDialog, gettext("Think again"));
    rethink.autofocus = true;
    const show = button(
      "button large",
      closing(unlessMovedOn(() => this.#show(hint))),
      gettext("Show me"),
    );
    const anyway = button(
      "button large",
      closing(unlessMovedOn(() => play(true))),
      gettext("Play it anyway"),
    );
    openDialog({
      title: gettext("There is a better move"),
      text: gettext("“%(move)s” gives away %(points)s points on average.", {
        move: words,
        points: decimal(cost ?? 0),
      }),
      body: [rethink, make("div", { class: "actions" }, show, anyway)],
    });
  }

  #askWhichRoll() {
    const { seat, dice, rolls_left } = this.#table.turn;
    const items = ROLLS.map(({ label, rollsLeft }) => ({
      label,
      act: closing(async () => {
        const move = { type: "show", seat: seat ?? 0, dice, rolls_left: rollsLeft };
        if (rollsLeft === rolls_left || (await this.#table.send(move)) === "made")
          this.#fetchHint();
      }),
    }));
    openDialog({ title: gettext("Which roll was this?"), body: [menuOf(items)] });
  }

  async #fetchHint() {
    if (this.#fetching) return;
    this.#fetching = true;
    const position = this.#position;
    const current = () => position === this.#position;
    try {
      const answer = await whenSolverReady(
        async () => (current() ? this.#ask() : null),
        (message) => current() && this.#say(make("p", { class: "reason" }, message)),
      );
      if (answer?.hint && current()) this.#show(answer.hint);
    } catch (error) {
      this.#clear();
      await this.#table.refused(error);
    } finally {
      this.#fetching = false;
    }
  }

  /** @param {string} [aboutTo] */
  async #ask(aboutTo) {
    await this.#table.allSaved();
    const { view, acting } = this.#table;
    // Asked again on the same view, it is the same question, whose answer may have been lost.
    const id = `${this.#questions}-${view.version}`;
    const body = { id, seat: acting, version: view.version, about_to: aboutTo };
    const timeout = aboutTo ? TUTOR_TIMEOUT_MS : undefined;
    /** @type {Coached} */
    const answer = await request("POST", `/games/${view.id}/hints`, body, timeout);
    this.#table.accept(answer.view);
    return answer;
  }

  /** @param {(HTMLElement | false)[]} parts */
  #say(...parts) {
    this.#shownFor = this.#position;
    fill(byId("advice"), ...parts);
    this.#reveal(true);
    const lines = byId("advice").querySelectorAll("p, li");
    announce(...[...lines].map((line) => line.textContent ?? ""));
  }

  /** @param {Hint} hint */
  #show(hint) {
    const [{ hold, box }] = hint.options;
    const { acting, viewed } = this.#table;
    if (acting !== null && acting !== viewed) this.#table.showCard(acting);
    this.#say(...(beginnersCard || tipsAreOn() ? plainly(hint) : inFull(hint)));
    const cell = document.querySelector(`.cell[data-seat="${acting}"][data-box="${box}"]`);
    const dice = hold?.map((place) => byId("dice").children[place]) ?? [];
    for (const marked of cell ? [cell] : dice) set(marked, { "data-advised": true });
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    // Where the whole page scrolls, the words come before the box that they name.
    byId("advice").scrollIntoView({ block: "nearest" });
    this.advisedKeep = hold;
    this.onAdvice();
  }

  #clear() {
    this.#shownFor = "";
    this.advisedKeep = null;
    this.#reveal(false);
    this.onAdvice();
    for (const marked of document.querySelectorAll("[data-advised]")) {
      set(marked, { "data-advised": null });
    }
  }

  /** @param {boolean} shown */
  #reveal(shown) {
    byId("advice").hidden = !shown;
    set(byId("table"), { "data-advising": shown });
    set(byId("hint"), { "aria-expanded": shown });
  }
}
