// The moves that are not saved yet. They are sent one at a time, each card's in the order of the
// taps. A refused move stays, with those behind it on its card, until a person mends or drops it.

import { asRefusal, request } from "../../shared/api.js";
import { RememberedList } from "../../shared/memory.js";

/** @import { Refusal } from "../../shared/api.js" */
/** @import { Basis, Entry, Move, View } from "../../shared/types.js" */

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
 * @property {(unsent: Unsent, refusal: Refusal) => void} onRefused hears only of the first time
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

/**
 * Whether the order of two moves matters. One that names no seat is about the whole game.
 * @type {(one: Move, other: Move) => boolean}
 */
const shareACard = (one, other) =>
  one.seat === undefined ||
  other.seat === undefined ||
  [one.seat, one.to_seat ?? one.seat].some((seat) => [other.seat, other.to_seat].includes(seat));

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
  /** @type {Map<string, {refusal: Refusal, move: string, changes: number}>} by the move's id */
  #refusals = new Map();
  /** Counts the changes of the game and of this device's rights. Any may end a refusal's cause. */
  #changes = 0;
  #failures = 0;
  #retry = 0;
  /** @type {Refusal | null} why no move can be sent just now */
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

  /** The refused moves. Those that only wait for other players' turns come last. */
  get refused() {
    const refused = this.moves.flatMap((unsent) => {
      const refusal = this.#lastTry(unsent)?.refusal;
      return refusal ? [{ unsent, refusal, waits: refusal.code === "round_ahead" }] : [];
    });
    return refused.sort((one, other) => Number(one.waits) - Number(other.waits));
  }

  /**
   * @param {Unsent} unsent
   * @returns {Promise<string>} "made", "dropped", or the code of its first refusal
   */
  add(unsent) {
    this.#list.add(unsent);
    this.flush();
    return new Promise((resolve) => this.#awaited.set(unsent.id, resolve));
  }

  /**
   * Puts another move in the place of a refused one, under the same id.
   * @param {Unsent} mended
   */
  replace(mended) {
    this.#refusals.delete(mended.id);
    this.#list.replace(mended);
    this.flush();
  }

  /** @param {Unsent[]} moves */
  drop(moves) {
    for (const { id } of moves) this.#forget(id, "dropped");
    this.flush();
  }

  /** Sends what is waiting. It ends when all is answered, or at the first trouble. */
  async flush() {
    if (this.#next()) this.#sending ??= this.#sendAll();
    await this.#sending;
  }

  /** Gives the refused moves another try, since something has changed. */
  tryRefusedAgain() {
    this.#changes += 1;
    if (this.refused.length) this.flush();
  }

  /** The move whose answer is awaited. */
  get sent() {
    return this.#sent?.unsent;
  }

  /**
   * For a move that the game shows, because its answer was lost or another device made it too.
   * @param {Unsent} unsent
   * @param {number} version of its entry, which is then no news to the moves behind it
   */
  settle(unsent, version) {
    const sent = this.#sent?.unsent.id === unsent.id ? this.#sent : null;
    if (sent) this.#noteAnswer();
    this.#forget(unsent.id, "made");
    for (const next of this.moves) {
      if (next.move.seat === unsent.move.seat && next.move.version < version)
        this.#list.replace({ ...next, move: { ...next.move, version } });
    }
    if (sent) sent.stopWaiting();
    else this.flush();
  }

  /**
   * The refusal of a move as it now stands. Another tab may have mended it.
   * @param {Unsent} unsent
   */
  #lastTry({ id, move }) {
    const tried = this.#refusals.get(id);
    return tried?.move === JSON.stringify(move) ? tried : undefined;
  }

  #next() {
    return this.moves.find(
      (unsent, place, moves) =>
        this.#lastTry(unsent)?.changes !== this.#changes &&
        !moves.slice(0, place).some((earlier) => shareACard(earlier.move, unsent.move)),
    );
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    try {
      for (let next = this.#next(); next && (await this.#send(next)); next = this.#next());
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
    const { id, move } = unsent;
    const changes = this.#changes;
    /** @type {Promise<void>} */
    const confirmed = new Promise((stopWaiting) => {
      this.#sent = { unsent, stopWaiting };
    });
    /** @type {Promise<View>} */
    const answered = request("POST", this.#path, { id, ...move });
    const outcome = await Promise.race([answered.catch(asRefusal), confirmed]);
    if (!(outcome instanceof Error)) {
      this.#made(unsent);
      this.#listeners.onChange(outcome ?? undefined);
    } else if (TEMPORARY_ERRORS.includes(outcome.code)) {
      this.#tryLater(outcome);
      return false;
    } else {
      const isNews = !this.#refusals.has(id);
      this.#noteAnswer();
      this.#refusals.set(id, { refusal: outcome, move: JSON.stringify(move), changes });
      this.#awaited.get(id)?.(outcome.code);
      if (isNews) this.#listeners.onRefused(unsent, outcome);
      else this.#listeners.onChange();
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

  /** @param {Unsent} unsent */
  #made({ id }) {
    this.#noteAnswer();
    this.#forget(id, "made");
  }

  #noteAnswer() {
    this.#sent = null;
    this.trouble = null;
    this.#failures = 0;
  }

  /** @type {(id: string, outcome: string) => void} */
  #forget(id, outcome) {
    this.#list.remove(id);
    this.#refusals.delete(id);
    this.#awaited.get(id)?.(outcome);
    this.#awaited.delete(id);
  }
}
