// In the phone app a service worker stands where the server would. See phone/worker/main.js.

/** @import { Listeners } from "./stream.js" */

// A browser stops a worker that has been idle for 30 s, and it would take seconds to start again.
const KEEP_AWAKE_MS = 10000;

export const servedByWorker = "offline" in document.documentElement.dataset;

/** @type {string | undefined} */
let followed;

function callWorker() {
  const game = followed && document.hidden ? null : followed;
  const saveData = /** @type {any} */ (navigator).connection?.saveData === true;
  if (game === null || !document.hidden) {
    navigator.serviceWorker.controller?.postMessage({ game, saveData });
  }
}

export function keepWorkerAwake() {
  setInterval(() => document.hidden || callWorker(), KEEP_AWAKE_MS);
  document.addEventListener("visibilitychange", callWorker);
  addEventListener("online", callWorker);
  // Not sooner, since the worker can serve none of this page's files while it starts Python.
  addEventListener("pageshow", callWorker);
  addEventListener("pagehide", () => {
    if (followed) navigator.serviceWorker.controller?.postMessage({ game: null });
  });
}

/**
 * The worker answers each call with the game as it stands, so a restart of it loses nothing.
 * @param {string} gameId
 * @param {Listeners} listeners
 */
export function followWorker(gameId, { onView, onRefused, onDeleted }) {
  followed = gameId;
  let gone = false;
  navigator.serviceWorker.onmessage = ({ data: { game, view, refusal } }) => {
    if (game !== gameId || gone) return;
    gone = refusal === "no_such_game";
    if (view) onView(JSON.parse(view), false);
    else (gone ? onDeleted : onRefused)?.();
  };
}
