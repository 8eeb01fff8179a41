// The home page: times in the reader's own zone, and games with moves that are still to be sent.

import { mountDailyDoor } from "./daily/door.js";
import { make } from "./dom.js";
import { dayInWords, timeOfDay } from "./formats.js";
import { gettext } from "./messages.js";
import { mountPlayAgain } from "./play-again.js";
import { unsentMoves } from "./table/queue.js";

mountPlayAgain();
const daily = document.getElementById("daily");
if (daily instanceof HTMLAnchorElement) mountDailyDoor(daily);

const today = new Date();

for (const time of document.querySelectorAll("time")) {
  const when = new Date(time.dateTime);
  const year = when.getFullYear() === today.getFullYear() ? undefined : "numeric";
  time.textContent =
    when.toDateString() === today.toDateString()
      ? timeOfDay(time.dateTime)
      : dayInWords(time.dateTime, { day: "numeric", month: "short", year });
}

for (const game of document.querySelectorAll("a")) {
  if (!game.dataset.game || !unsentMoves(game.dataset.game).items.length) continue;
  // Translators: "it" is a game in a list.
  const note = make("b", {}, " · ", gettext("Open it to save the moves that are waiting"));
  game.querySelector(".game-facts")?.append(note);
}

// The Back button may bring this page out of the browser's memory, with old scores on it.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
