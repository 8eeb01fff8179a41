// What the parts of the page share: the latest view, whose card is in front, and sending moves.

import { asRefusal, request } from "../api.js";
import { deleting } from "../deleting.js";
import { clearComplaint, complain } from "../notices.js";
import { closeSheet } from "../sheet.js";

/** @import { Move, View } from "../types.js" */

const RETRY_DELAYS_MS = [300, 1000, 2000];

export class Table {
  /** @type {((before: View) => void)[]} */
  #listeners = [];
  /** @type {Set<string>} the moves that are under way */
  #sending = new Set();

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    /** The seat whose card is in front. */
    this.viewed = view.turn.seat ?? view.winners[0] ?? 0;
  }

  /** The seat that a move made now is for: the one in front if it can be entered, or else the turn's. */
  get acting() {
    const { due, bot } = this.view.players[this.viewed];
    return due && !bot ? this.viewed : this.view.turn.seat;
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
    if (view.version < before.version) return;
    if (view.version === before.version && view.rematch === before.rematch) return;
    this.view = view;
    // A move made elsewhere must not take away the card that someone has picked out.
    const pickedOut = this.viewed !== before.turn.seat && !this.#sending.size;
    if (!view.finished && !pickedOut) this.viewed = view.turn.seat ?? 0;
    if (view.finished && !before.finished) this.viewed = view.winners[0] ?? 0;
    this.#tell(before);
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
    try {
      this.accept(await this.#deliver({ id: newMoveId(), ...versioned }));
      return "made";
    } catch (error) {
      return await this.refused(error);
    } finally {
      this.#sending.delete(key);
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
    return code;
  }

  async refresh() {
    try {
      this.accept(await request("GET", `/games/${this.view.id}`));
    } catch (error) {
      // The server's page for a missing game explains it best.
      if (asRefusal(error).code === "no_such_game" && !deleting) location.reload();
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
