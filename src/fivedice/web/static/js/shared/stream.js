// Follows a game's changes, through dropped connections and sleep.

import { addressOf, asRefusal, request } from "./api.js";
import { followWorker, servedByWorker } from "./worker-link.js";

/** @import { View } from "./types.js" */

/**
 * @typedef {object} Listeners
 * @property {(view: View, first: boolean) => void} onView `first` marks a new connection's first
 * @property {() => void} [onDown]
 * @property {() => void} [onRefused]
 * @property {() => void} [onDeleted]
 */

// The server beats every 10 s. Bad Wi-Fi and sleep can both end a stream without any event.
const SILENCE_MS = 13000;
const CONNECT_MS = 2000;
const RETRY_MS = 1500;
export const LOOK_IN_MS = 30000;

/**
 * @param {string} gameId
 * @param {Listeners} listeners
 */
export const follow = (gameId, listeners) =>
  (servedByWorker ? followWorker : followServer)(gameId, listeners);

/**
 * @param {string} gameId
 * @param {Listeners} listeners
 */
function followServer(gameId, { onView, onDown, onRefused, onDeleted }) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let deleted = false;

  /** @type {(delay: number, act: () => void) => void} */
  function after(delay, act) {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  }

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  function drop() {
    close();
    onDown?.();
    after(RETRY_MS, open);
  }

  /** So that a hidden tab's title can say whose turn it is. */
  async function lookIn() {
    after(LOOK_IN_MS, lookIn);
    try {
      onView(await request("GET", `/games/${gameId}`), false);
    } catch (error) {
      asRefusal(error); // The stream reports it, once the tab is seen.
    }
  }

  function open() {
    close();
    if (deleted) return;
    // A browser allows six connections to a server, so hidden tabs give theirs up.
    if (document.hidden) return after(LOOK_IN_MS, lookIn);
    const stream = new EventSource(addressOf(`/api/v1/games/${gameId}/events`));
    let first = true;
    source = stream;
    after(CONNECT_MS, () => {
      onDown?.();
      after(SILENCE_MS, open);
    });
    stream.addEventListener("heartbeat", () => after(SILENCE_MS, open));
    stream.addEventListener("deleted", () => {
      deleted = true;
      close();
      onDeleted?.();
    });
    stream.addEventListener("message", (event) => {
      after(SILENCE_MS, open);
      onView(JSON.parse(event.data), first);
      first = false;
    });
    stream.addEventListener("error", () => {
      if (stream.readyState === EventSource.CLOSED) onRefused?.();
      drop();
    });
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", drop);
  addEventListener("pagehide", close);
  addEventListener("pageshow", (event) => event.persisted && open());
  open();
}
