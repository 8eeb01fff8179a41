// The home page: times in the reader's own zone, moves that are still to be sent, and whose turn.

import { mountDailyDoor } from "../daily/door.js";
import { mountFriends } from "../friends/home.js";
import { addressOf, asRefusal, download } from "../shared/api.js";
import { make } from "../shared/dom.js";
import { dayInWords, dayOf, timeOfDay, today } from "../shared/formats.js";
import { gettext } from "../shared/messages.js";
import { LOOK_IN_MS } from "../shared/stream.js";
import { unsentMoves } from "../table/sync/queue.js";
import { mountPlayABot } from "./play-a-bot.js";
import { mountPlayAgain } from "./play-again.js";

/** @param {Element} list of games */
function complete(list) {
  for (const time of list.querySelectorAll("time")) {
    const isToday = dayOf(new Date(time.dateTime)) === today();
    time.textContent = (isToday ? timeOfDay : dayInWords)(time.dateTime);
  }
  for (const game of list.querySelectorAll("a")) {
    if (!game.dataset.game || !unsentMoves(game.dataset.game).items.length) continue;
    // Translators: "it" is a game in a list.
    const note = make("b", {}, " · ", gettext("Open it to save the moves that are waiting"));
    game.querySelector(".game-facts")?.append(note);
  }
}

/** Games on other devices move on while this page stays open. */
async function catchUp() {
  try {
    const { content } = await download(addressOf("/"), {}, LOOK_IN_MS);
    const fresh = new DOMParser().parseFromString(await content.text(), "text/html");
    if (!fresh.querySelector("main.home")) return; // A Wi-Fi sign-in page, perhaps.
    document.title = fresh.title;
    const [shown, latest] = [document, fresh].map((page) => page.getElementById("in-play"));
    if (shown?.dataset.state === latest?.dataset.state) return;
    if (!shown || !latest) return location.reload();
    latest.querySelector("details")?.toggleAttribute("open", !!shown.querySelector("[open]"));
    complete(latest);
    shown.replaceWith(latest);
  } catch (error) {
    asRefusal(error); // The list stays as it is until the next try.
  }
}

mountPlayAgain();
if (document.getElementById("challenge")) {
  mountPlayABot();
  mountFriends();
}
const daily = document.getElementById("daily");
if (daily instanceof HTMLAnchorElement) mountDailyDoor(daily);
complete(document.body);
if (document.querySelector("[data-shared]")) {
  setInterval(catchUp, LOOK_IN_MS);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}

// The Back button may bring this page out of the browser's memory, with old scores on it.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
