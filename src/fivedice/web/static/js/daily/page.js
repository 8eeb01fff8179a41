// The page of daily games: who plays, which day, and who has played it.

import { asRefusal, latestOnly } from "../api.js";
import { byId, fill } from "../dom.js";
import { today } from "../formats.js";
import { gettext } from "../messages.js";
import { attemptsTable } from "./attempts.js";
import { playDaily } from "./start.js";

/** @import { Day } from "../types.js" */

const day = /** @type {HTMLInputElement} */ (byId("day"));
const name = /** @type {HTMLInputElement} */ (byId("name"));
const chips = [...byId("recent").querySelectorAll("button")];
/** @param {string} message */
const showProblem = (message) => fill(byId("problem"), message);

const askFor = latestOnly((/** @type {Day} */ { attempts }) => {
  byId("played").hidden = !attempts.length;
  fill(byId("attempts"), attemptsTable(attempts));
  for (const chip of chips) {
    const status = attempts.find((each) => each.name === chip.value)?.status;
    const actions = { playing: gettext("Continue"), over: gettext("See the result") };
    const action = status ? actions[status === "playing" ? status : "over"] : gettext("Play");
    fill(/** @type {Element} */ (chip.lastElementChild), action);
  }
}, showProblem);

function showDay() {
  day.max = today();
  if (!day.value || day.value > day.max) day.value = day.max;
  byId("earlier").hidden = day.value === day.max;
  showProblem("");
  askFor(`/daily/${day.value}`);
}

/** @param {string} player */
const play = (player) =>
  playDaily(player, day.value).catch((error) => showProblem(asRefusal(error).message));

for (const chip of chips) chip.addEventListener("click", () => play(chip.value));
byId("newcomer").addEventListener("submit", (event) => {
  event.preventDefault();
  play(name.value);
});
day.value = new URLSearchParams(location.search).get("day") ?? "";
day.addEventListener("change", showDay);
addEventListener("pageshow", showDay);
// A page that was left open overnight moves on to the new day.
document.addEventListener("visibilitychange", () => {
  if (day.value === day.max) day.value = "";
  showDay();
});
