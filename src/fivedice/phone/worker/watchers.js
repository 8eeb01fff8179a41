// Telling pages of changes to the games that they show. See static/js/shared/worker-link.js.

import { afterEachJob, runQuietly } from "./jobs.js";

/** @import { Python } from "./python.js" */

// A page asks again every ten seconds for as long as it is seen.
const FORGET_MS = 25000;

/** @type {Map<string, {page: Client, game: string, askedAt: number}>} by the page's id */
const watchers = new Map();

/**
 * @param {Python} python
 * @param {string} game
 * @param {Client[]} pages
 */
function tell(python, game, pages) {
  const [view, refusal] = python.call("view", game);
  for (const page of pages) page.postMessage({ game, view, refusal });
}

/**
 * @param {Client} page
 * @param {string | null} game null if it shows none now
 */
export function watch(page, game) {
  if (game) watchers.set(page.id, { page, game, askedAt: Date.now() });
  else watchers.delete(page.id);
  for (const [id, { askedAt }] of watchers)
    if (askedAt < Date.now() - FORGET_MS) watchers.delete(id);
  return runQuietly((python) => {
    python.call(
      "watch",
      [...watchers.values()].map((watcher) => watcher.game),
    );
    if (game) tell(python, game, [page]);
  });
}

afterEachJob((python) => {
  for (const game of python.call("take_changed")) {
    const pages = [...watchers.values()].flatMap((each) => (each.game === game ? [each.page] : []));
    tell(python, game, pages);
  }
});
