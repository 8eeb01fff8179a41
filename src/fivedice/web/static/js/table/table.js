// What the parts of the page share: the latest view, whose card is in front, and sending moves.

import { asRefusal, request } from "../api.js";
import { deleting } from "../deleting.js";
import { byId } from "../dom.js";
import { clearComplaint, complain } from "../notices.js";
import { ask, closeSheet } from "../sheet.js";

/** @import { Move, Pass, View } from "../types.js" */

const SHUT_OUT = ["no_such_game", "no_key", "not_invited"];
const RETRY_DELAYS_MS = [300, 1000, 2000, 3000];
const SLOW_MS = 700;
const PASS_RETRY_MS = 1500;

const UNANSWERED = {
  title: "That move may not be saved",
  text: "fivedice did not answer. Check your Wi-Fi, and that it is still running. Sending again is safe.",
  yes: "Send again",
  no: "Leave it",
};

export class Table {
  /** @type {((before: View) => void)[]} */
  #listeners = [];
  /** @type {Set<string>} the moves that are under way */
  #sending = new Set();
  #passRetry = 0;

  /**
   * @param {View} view
   * @param {Pass} pass
   * @param {boolean} tv whether this page only shows the game, whatever its device may do
   */
  constructor(view, pass, tv) {
    this.view = view;
    this.tv = tv;
    this.pass = tv ? { ...pass, creator: false, seat: null, seats: [] } : pass;
    /** The seat whose card is in front. */
    this.viewed = this.front;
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
  mends(seat) {
    return this.plays(seat) && (this.pass.creator || !this.view.finished);
  }

  /** The card to show unless someone picks another. With real dice that is one's own. */
  get front() {
    const { turn, players, winners, dice } = this.view;
    if (turn.seat === null) return this.pass.seat ?? winners[0] ?? 0;
    if (dice === "virtual" || this.isHere(turn.seat) || players[turn.seat].bot) return turn.seat;
    const due = players.findIndex((player, seat) => player.due && this.isHere(seat));
    return due >= 0 ? due : (this.pass.seat ?? turn.seat);
  }

  /** The seat in play on this page: the one in front if it can be entered, or else the turn's. */
  get acting() {
    const due = this.view.players[this.viewed].due && this.plays(this.viewed);
    return due ? this.viewed : this.view.turn.seat;
  }

  /** Whether someone has picked out a card to enter before its turn. */
  get outOfOrder() {
    return this.acting !== this.view.turn.seat && this.acting !== this.front;
  }

  /** The seat that the page marks as having the turn. */
  get marked() {
    return this.outOfOrder ? this.acting : this.view.turn.seat;
  }

  /** Whether the seat in play is a bot's or another device's. */
  get lookingOn() {
    return this.acting !== null && !this.plays(this.acting);
  }

  get botActing() {
    return this.acting !== null && this.view.players[this.acting].bot !== null;
  }

  /** The acting seat's dice, and what they may fill. */
  get turn() {
    return this.acting === null ? this.view.turn : this.view.players[this.acting].turn;
  }

  /** @param {(before: View) => void} listener is given the view before the change */
  onChange(listener) {
    this.#listeners.push(listener);
    listener(this.view);
  }

  /** @param {number} seat */
  look(seat) {
    this.viewed = seat;
    this.#tell(this.view);
  }

  /** @param {View} view */
  accept(view) {
    const before = this.view;
    // The answer to a move and the stream both bring each view, in either order.
    if (view.version + view.revision <= before.version + before.revision) return;
    // A move made elsewhere must not take away the card that someone has picked out.
    const pickedOut = this.viewed !== this.front && !this.#sending.size;
    this.view = view;
    const calledOn =
      view.dice === "virtual" && this.isHere(view.turn.seat) && view.turn.seat !== before.turn.seat;
    const follow = view.finished ? !before.finished : !pickedOut || calledOn;
    if (follow) this.viewed = this.front;
    this.#tell(before);
    if (view.revision !== before.revision) this.refreshPass();
  }

  async refreshPass() {
    if (this.tv) return;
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
    if (this.pass.seat !== null && pass.seat === null) {
      complain(`${this.view.players[this.pass.seat].name}’s seat is no longer on this device.`);
    }
    this.pass = pass;
    if (changed) this.look(reseated ? this.front : this.viewed);
  }

  /**
   * Sends a move once, however often it is tapped.
   * A move chosen in a sheet carries the version it was opened at.
   * @param {Move} move
   * @returns {Promise<string>} "made", "repeated", or the code of the refusal that was shown
   */
  async send(move) {
    const versioned = { version: this.view.version, ...move };
    const key = JSON.stringify(versioned);
    if (this.#sending.has(key)) return "repeated";
    this.#sending.add(key);
    clearComplaint();
    const named = { id: newMoveId(), ...versioned };
    const slow = setTimeout(() => byId("saving").replaceChildren("Saving…"), SLOW_MS);
    try {
      this.accept(await this.#deliver(named));
      return "made";
    } catch (error) {
      if (asRefusal(error).code !== "unreachable") return await this.refused(error);
      ask(UNANSWERED, () => this.send(named));
      return "unreachable";
    } finally {
      clearTimeout(slow);
      this.#sending.delete(key);
      if (!this.#sending.size) byId("saving").replaceChildren();
    }
  }

  /**
   * Shows a refusal, and gives its code.
   * @param {unknown} error
   */
  async refused(error) {
    const { code, message } = asRefusal(error);
    const stale = code === "stale_version";
    if (stale) closeSheet();
    complain(message);
    if (stale) await this.refresh();
    if (code === "not_your_seat" || code === "no_seat") await this.refreshPass();
    return code;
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
   * Trying again is safe, because the server counts a move's id once.
   * @param {Move} move
   * @returns {Promise<View>}
   */
  async #deliver(move) {
    const post = () => request("POST", `/games/${this.view.id}/moves`, move);
    for (const delay of RETRY_DELAYS_MS) {
      try {
        return await post();
      } catch (error) {
        if (asRefusal(error).code !== "unreachable") throw error;
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
    }
    return post();
  }

  /** @param {View} before */
  #tell(before) {
    for (const listener of this.#listeners) listener(before);
  }
}

// crypto.randomUUID is missing on plain HTTP away from localhost.
const newMoveId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
