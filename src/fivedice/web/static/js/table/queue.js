// The moves that are not saved yet. They are sent one at a time, in the order of the taps.

import { asRefusal, request } from "../api.js";
import { RememberedList } from "../memory.js";

/** @import { Refusal } from "../api.js" */
/** @import { Basis, Entry, Move, View } from "../types.js" */

/**
 * A move in the queue, with what the page needs to show and name it.
 * @typedef {object} Unsent
 * @property {string} id
 * @property {Move & Basis} move
 * @property {string} failure a sentence that names the move, and says that it was not saved
 * @property {number} at when it was tapped
 * @property {Entry} [entry] the one that it writes
 * @property {Record<number, Entry[]>} [cards] by seat, the entries that a correction leaves
 * @property {number} [rollsLeft] before a roll
 */

/**
 * @typedef {object} Listeners
 * @property {(view?: View) => void} onChange is given the game if the server has just sent it
 * @property {(unsent: Unsent, refusal: Refusal) => void} onRefused
 */

const RETRY_DELAYS_MS = [300, 1000, 2000, 3000];
// These say nothing against the move itself, so it waits for the link, the disk or the key.
const TEMPORARY_ERRORS = [
  "unreachable",
  "not_saved",
  "not_read",
  "server_busy",
  "no_key",
  "not_invited",
];

/** @type {(gameId: string) => RememberedList<Unsent>} */
export const unsentMoves = (gameId) => new RememberedList(`unsent/${gameId}`);

export class Queue {
  #path;
  #list;
  #listeners;
  /** @type {Promise<void> | null} */
  #sending = null;
  /** @type {{unsent: Unsent, stopWaiting: () => void} | null} the move that was sent last */
  #sent = null;
  /** @type {Map<string, (outcome: string) => void>} */
  #awaited = new Map();
  #failures = 0;
  #retry = 0;
  /** @type {Refusal | null} why the first move could not be sent */
  trouble = null;

  /**
   * @param {string} gameId
   * @param {Listeners} listeners
   */
  constructor(gameId, listeners) {
    this.#path = `/games/${gameId}/moves`;
    this.#list = unsentMoves(gameId);
    this.#listeners = listeners;
    this.#list.onChangeElsewhere(() => listeners.onChange());
    addEventListener("online", () => this.flush());
    addEventListener("beforeunload", (event) => this.#list.atRisk && event.preventDefault());
  }

  get moves() {
    return this.#list.items;
  }

  /**
   * @param {Unsent} unsent
   * @returns {Promise<string>} "made", or the code of the refusal
   */
  add(unsent) {
    this.#list.add(unsent);
    this.flush();
    return new Promise((resolve) => this.#awaited.set(unsent.id, resolve));
  }

  /** Sends what is waiting. It ends when all is answered, or at the first trouble. */
  async flush() {
    if (this.moves.length) this.#sending ??= this.#sendAll();
    await this.#sending;
  }

  /**
   * A move whose answer was lost is saved all the same if the game shows it.
   * @param {(unsent: Unsent) => boolean} isShown
   */
  confirm(isShown) {
    const sent = this.#sent;
    if (!sent || !isShown(sent.unsent)) return;
    this.#finish(sent.unsent, "made");
    sent.stopWaiting();
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    try {
      while (this.moves.length && (await this.#send(this.moves[0])));
    } finally {
      this.#sending = null;
    }
  }

  /**
   * Sending a move again is safe, because the server counts its id once.
   * @param {Unsent} unsent
   * @returns {Promise<boolean>} whether the next move can follow
   */
  async #send(unsent) {
    /** @type {Promise<void>} */
    const confirmed = new Promise((stopWaiting) => {
      this.#sent = { unsent, stopWaiting };
    });
    /** @type {Promise<View>} */
    const answered = request("POST", this.#path, { id: unsent.id, ...unsent.move });
    const outcome = await Promise.race([answered.catch(asRefusal), confirmed]);
    if (!(outcome instanceof Error)) {
      this.#finish(unsent, "made");
      this.#listeners.onChange(outcome ?? undefined);
    } else if (TEMPORARY_ERRORS.includes(outcome.code)) {
      this.#tryLater(outcome);
      return false;
    } else {
      this.#finish(unsent, outcome.code);
      this.#listeners.onRefused(unsent, outcome);
    }
    return true;
  }

  /** @param {Refusal} trouble */
  #tryLater(trouble) {
    const delay = RETRY_DELAYS_MS[Math.min(this.#failures, RETRY_DELAYS_MS.length - 1)];
    this.trouble = trouble;
    this.#failures += 1;
    this.#retry = setTimeout(() => this.flush(), delay);
    this.#listeners.onChange();
  }

  /**
   * @param {Unsent} unsent
   * @param {string} outcome
   */
  #finish({ id }, outcome) {
    this.#list.remove(id);
    this.#sent = null;
    this.trouble = null;
    this.#failures = 0;
    this.#awaited.get(id)?.(outcome);
    this.#awaited.delete(id);
  }
}
