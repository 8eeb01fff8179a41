// What the parts of the page share: the latest view, whose card is in front, and sending moves.

import { asRefusal, change, Refusal, request } from "../shared/api.js";
import { deleting } from "../shared/deleting.js";
import { gettext } from "../shared/messages.js";
import { clearComplaint, complain } from "../shared/notices.js";
import { isShownIn, sameEntryIn, unsentOf, waitingSentence, withPending } from "./sync/pending.js";
import { Queue } from "./sync/queue.js";

/** @import { Basis, Move, Pass, View } from "../shared/types.js" */
/** @import { Unsent } from "./sync/queue.js" */

const SHUT_OUT = ["no_such_game", "no_key", "not_invited"];
const PASS_RETRY_MS = 1500;
const SECOND_TAP_MS = 700;
const MOST_EARLIER_MOVES = 100;
const FIX_FIRST = gettext("First fix the move that was not saved.");

/** Dice that are half tapped in are nowhere but in their dialog. */
function reloadOnceDiceAreIn() {
  const dialog = document.querySelector("dialog[open]:has(.tapped)");
  if (dialog) dialog.addEventListener("close", () => location.reload());
  else location.reload();
}

export class Table {
  /** @type {((before: View, savedBefore: View) => void)[]} */
  #listeners = [];
  #passRetry = 0;
  #reloading = false;
  /** @type {(unsent: Unsent, refusal: Refusal) => void} */
  onRefusedMove = () => {};

  /**
   * @param {View} saved
   * @param {Pass} pass
   * @param {boolean} tv whether this page only shows the game, whatever its device may do
   */
  constructor(saved, pass, tv) {
    this.tv = tv;
    this.pass = tv ? { ...pass, creator: false, seat: null, seats: [] } : pass;
    this.queue = new Queue(saved.id, {
      onChange: (view) => this.#update(view),
      onRefused: (unsent, refusal) => {
        this.onRefusedMove(unsent, refusal);
        this.#update();
        this.#catchUp(refusal.code);
      },
    });
    /** The game as the server has it. */
    this.saved = saved;
    /** The game as the page shows it, with the moves that wait to be saved. */
    this.view = withPending(saved, this.queue.moves);
    /** The seat whose card is in front. */
    this.viewed = this.defaultViewed;
  }

  /**
   * Whether this device may move for a seat.
   * @param {number | null} seat
   */
  plays(seat) {
    return seat !== null && this.pass.seats.includes(seat) && !this.view.players[seat].bot;
  }

  /**
   * Whether a seat's player is at this device. A real table's creator also plays those who are not.
   * @param {number | null} seat
   */
  isHere(seat) {
    if (seat === null || !this.plays(seat)) return false;
    return !this.pass.shared || seat === this.pass.seat || !this.view.players[seat].phone;
  }

  /**
   * Whether this device may undo or correct a seat's entries.
   * @param {number} seat
   */
  mayCorrect(seat) {
    return this.plays(seat) && (this.pass.creator || !this.view.finished);
  }

  /** A game that came from elsewhere may be set to have a coach, and yet have none here. */
  get coach() {
    return this.saved.can.no_coach ? "off" : this.saved.coach;
  }

  /** The seat of the one person at this device, if there is just one. */
  get ownSeat() {
    const here = [...this.view.players.keys()].filter((seat) => this.isHere(seat));
    return here.length === 1 ? here[0] : null;
  }

  /** The card to show unless someone picks another: that of whoever here is to play next. */
  get defaultViewed() {
    const { turn, players, winners } = this.view;
    if (turn.seat === null) return this.pass.seat ?? this.ownSeat ?? winners[0] ?? 0;
    const from = turn.seat;
    const here = players
      .map((_, later) => (from + later) % players.length)
      .filter((seat) => this.isHere(seat) && !players[seat].left);
    if (!here.length) return from;
    return here.find((seat) => players[seat].due) ?? here[0];
  }

  /** The seat in play on this page: the one in front if it can be entered, or else the turn's. */
  get acting() {
    const { players } = this.view;
    const due = players[this.viewed].due && this.plays(this.viewed);
    return due ? this.viewed : this.view.turn.seat;
  }

  /** Whether someone has picked out a card to enter before its turn. */
  get outOfOrder() {
    return this.acting !== this.view.turn.seat && this.acting !== this.defaultViewed;
  }

  /** The seat that the page marks as having the turn. */
  get marked() {
    return this.outOfOrder ? this.acting : this.view.turn.seat;
  }

  /** Whether the seat in play is a bot's or another device's. */
  get watching() {
    return this.acting !== null && !this.plays(this.acting);
  }

  get botActing() {
    return this.acting !== null && this.view.players[this.acting].bot !== null;
  }

  /** The acting seat's dice, and what they may fill. */
  get turn() {
    return this.acting === null ? this.view.turn : this.view.players[this.acting].turn;
  }

  /**
   * What a move chosen now is based on. A dialog notes it when it opens.
   * @returns {Basis}
   */
  get basis() {
    const after = this.queue.moves.map(({ id }) => id).slice(-MOST_EARLIER_MOVES);
    return { version: this.saved.version, after };
  }

  /** With virtual dice, what comes next depends on the answer, so no move can follow a waiting one. */
  get blocked() {
    return this.saved.dice === "virtual" && this.queue.moves.length > 0;
  }

  /** @param {(before: View, savedBefore: View) => void} listener is given the game before the change */
  onChange(listener) {
    this.#listeners.push(listener);
    listener(this.view, this.saved);
  }

  /** @param {number} seat */
  showCard(seat) {
    this.viewed = seat;
    this.#notify(this.view, this.saved);
  }

  /** For when the waiting moves have changed. */
  redraw() {
    this.#update();
  }

  /**
   * The refused move that was to fill this box, if there is one.
   * @param {number} seat
   * @param {string} box
   */
  refusedIn(seat, box) {
    return this.queue.refused.find(
      ({ unsent, waits }) => !waits && unsent.move.seat === seat && unsent.entry?.box === box,
    );
  }

  /** @param {View} view from the server */
  accept(view) {
    if (this.#isNews(view)) this.#update(view);
  }

  /**
   * The answer to a move and the stream both bring each view, in either order.
   * @param {View} view
   */
  #isNews(view) {
    const ahead = view.version + view.revision - (this.saved.version + this.saved.revision);
    return ahead > 0 || (ahead === 0 && view.waiting !== this.saved.waiting);
  }

  /**
   * @param {View} [latest]
   * @param {boolean} [tapped] whether a move has just been made on this page
   */
  #update(latest, tapped = false) {
    if (latest && latest.players.length > this.saved.players.length) {
      // Each part is built for a number of cards. Moves that are waiting outlast a reload.
      if (!this.#reloading) reloadOnceDiceAreIn();
      this.#reloading = true;
      return;
    }
    const [before, savedBefore] = [this.view, this.saved];
    // A move made elsewhere must not take away the card that someone has picked out.
    const pickedOut = this.viewed !== this.defaultViewed && !tapped;
    if (latest && this.#isNews(latest)) this.saved = latest;
    const { sent } = this.queue;
    if (sent && isShownIn(this.saved, sent) && !isShownIn(savedBefore, sent))
      this.queue.settle(sent, sameEntryIn(this.saved, sent)?.version ?? 0);
    if (this.saved !== savedBefore) this.queue.tryRefusedAgain();
    const view = withPending(this.saved, this.queue.moves);
    this.view = view;
    const turnCameHere =
      view.dice === "virtual" && this.isHere(view.turn.seat) && view.turn.seat !== before.turn.seat;
    const hasRolledHere =
      this.isHere(view.turn.seat) && view.turn.rolls_left < before.turn.rolls_left;
    const follow = view.finished
      ? !before.finished
      : !pickedOut || turnCameHere || (view.dice === "virtual" && hasRolledHere);
    if (follow) this.viewed = this.defaultViewed;
    this.#notify(before, savedBefore);
    if (view.revision !== before.revision) this.refreshPass();
  }

  async refreshPass() {
    if (this.tv || !this.view.can.has_other_phones) return;
    const { id, revision } = this.view;
    /** @type {Pass} */
    let pass;
    try {
      pass = await request("GET", `/games/${id}/pass`);
    } catch (error) {
      clearTimeout(this.#passRetry);
      if (asRefusal(error).code !== "unreachable") return;
      this.#passRetry = setTimeout(() => this.refreshPass(), PASS_RETRY_MS);
      return;
    }
    if (revision !== this.view.revision) return;
    const changed = JSON.stringify(pass) !== JSON.stringify(this.pass);
    const reseated = pass.seat !== this.pass.seat || pass.creator !== this.pass.creator;
    if (this.pass.seat !== null && pass.seat === null && !pass.loss) {
      const { name } = this.view.players[this.pass.seat];
      complain(gettext("%(name)s’s seat is no longer on this device.", { name }));
    }
    this.pass = pass;
    if (!changed) return;
    this.queue.tryRefusedAgain();
    this.showCard(reseated ? this.defaultViewed : this.viewed);
  }

  /**
   * Shows a move at once, and saves it as soon as the server can be reached.
   * @param {Move} move
   * @param {Basis} basis
   * @param {Unsent["cards"]} [cards] what a correction makes of the cards
   * @returns {Promise<string>} "made", "dropped", "blocked", or the code of a refusal
   */
  async send(move, basis = this.basis, cards) {
    if (!this.checkNotBlocked()) return "blocked";
    clearComplaint();
    const outcome = this.queue.add(unsentOf(this.view, { ...move, ...basis }, cards));
    // Dice that are tapped in, or rolled, belong to the card that is in front.
    this.#update(undefined, move.type !== "show" && move.type !== "roll");
    return outcome;
  }

  /**
   * Changes who sits where, or who runs the game.
   * @param {string} method
   * @param {string} path below the game's own
   */
  async changeSeating(method, path) {
    try {
      this.accept(await change(method, `/games/${this.view.id}/${path}`));
      await this.refreshPass();
    } catch (error) {
      await this.refused(error);
    }
  }

  /** Says which move must be saved first, if one must. */
  checkNotBlocked() {
    if (!this.blocked) return true;
    if (this.queue.refused.length) complain(FIX_FIRST);
    else if (this.queue.trouble || Date.now() - this.queue.moves[0].at > SECOND_TAP_MS) {
      complain(waitingSentence(this.view, this.queue.moves[0]));
    }
    return false;
  }

  /** For a question to the server, which must know of every move first. Throws if it cannot. */
  async allSaved() {
    await this.queue.flush();
    if (this.queue.trouble && this.queue.moves.length) throw this.queue.trouble;
    if (this.queue.refused.length) throw new Refusal("refused_move", FIX_FIRST);
  }

  /**
   * Shows a refusal of anything but a move.
   * @param {unknown} error
   */
  async refused(error) {
    const { code, message } = asRefusal(error);
    complain(message);
    await this.#catchUp(code);
  }

  /** @param {string} code of a refusal that may mean that the page is behind */
  async #catchUp(code) {
    if (code === "stale_version") await this.refresh();
    if (code === "not_your_seat" || code === "no_seat") await this.refreshPass();
  }

  async refresh() {
    try {
      this.accept(await request("GET", `/games/${this.view.id}`));
    } catch (error) {
      // The server's page for a game that is gone or locked explains it best.
      if (SHUT_OUT.includes(asRefusal(error).code) && !deleting) location.reload();
    }
  }

  /**
   * @param {View} before
   * @param {View} savedBefore
   */
  #notify(before, savedBefore) {
    for (const listener of this.#listeners) listener(before, savedBefore);
  }
}
