// Follows a game's changes, through dropped connections and sleep.

/** @import { View } from "../types.js" */

// The server beats every 10 s. A sleeping phone's stream can die without any event.
const SILENCE_MS = 25000;
const RETRY_MS = 1500;

/**
 * @param {string} gameId
 * @param {{onView: (view: View) => void, onLink: (up: boolean) => void, onRefused: () => void}} on
 */
export function follow(gameId, { onView, onLink, onRefused }) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;

  /** @param {number} delay */
  function reopenAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(open, delay);
  }

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  function open() {
    close();
    // A browser allows six connections to a server, so hidden tabs give theirs up.
    if (document.hidden) return;
    const stream = new EventSource(`/api/v1/games/${gameId}/events`);
    source = stream;
    reopenAfter(SILENCE_MS);
    stream.addEventListener("heartbeat", () => reopenAfter(SILENCE_MS));
    stream.addEventListener("deleted", onRefused);
    stream.addEventListener("message", (event) => {
      reopenAfter(SILENCE_MS);
      onLink(true);
      onView(JSON.parse(event.data));
    });
    stream.addEventListener("error", () => {
      if (stream.readyState === EventSource.CLOSED) onRefused();
      close();
      onLink(false);
      reopenAfter(RETRY_MS);
    });
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", (event) => event.persisted && open());
  open();
}
