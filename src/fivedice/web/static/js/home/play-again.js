// One tap on the home page for another game with the same people.

import { addressOf, asRefusal, change } from "../shared/api.js";
import { set } from "../shared/dom.js";
import { isUnnamed, unnamedGames } from "../shared/me.js";
import { complain } from "../shared/notices.js";

/** @import { View } from "../shared/types.js" */

const SAME_EVENING_MS = 6 * 60 * 60 * 1000;

/** @param {View} view */
const wasPlayed = ({ finished, players }) =>
  finished || players.some(({ bot, entries }) => !bot && entries.length);

/**
 * The request is named after the game that it follows, so that a retry, a second tap and a second
 * device all get the same game.
 * @param {string} after
 * @param {object} settings
 * @returns {Promise<View>}
 */
async function startAfter(after, settings) {
  /** @type {View} */
  const view = await change("POST", "/games", { ...settings, id: `again/${after}` });
  return wasPlayed(view) ? startAfter(view.id, settings) : view;
}

/**
 * On the same evening it is a rematch, so that the series goes on and the phones follow.
 * @param {DOMStringMap} offer
 * @returns {Promise<View>}
 */
function start({ after = "", ended, settings = "" }) {
  return ended && Date.now() - Date.parse(ended) < SAME_EVENING_MS
    ? change("POST", `/games/${after}/rematch`, { rotate: true })
    : startAfter(after, JSON.parse(settings));
}

export function mountPlayAgain() {
  let starting = false;
  for (const offer of document.querySelectorAll("button")) {
    if (!offer.dataset.after) continue;
    offer.addEventListener("click", async () => {
      if (starting) return;
      starting = true;
      set(offer, { "aria-busy": true });
      try {
        const { id } = await start(offer.dataset);
        if (isUnnamed(offer.dataset.after ?? "")) unnamedGames.add({ id });
        location.assign(addressOf(`/games/${id}`));
      } catch (error) {
        starting = false;
        set(offer, { "aria-busy": null });
        complain(asRefusal(error).message);
      }
    });
  }
}
