// Keeps the screen on during a game, and on a TV. Browsers allow that only over HTTPS or localhost.

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function mountAwake(table) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let lastChange = Promise.resolve();

  async function adjust() {
    const wanted = !document.hidden && (table.tv || !table.view.finished);
    if (!wanted) await lock?.release();
    else if (!lock || lock.released) lock = await navigator.wakeLock?.request("screen");
  }

  // A browser may refuse, as on a low battery or before the first tap. Each change tries again.
  function update() {
    lastChange = lastChange.then(adjust).catch(() => {});
  }

  table.onChange(update);
  document.addEventListener("visibilitychange", update);
}
