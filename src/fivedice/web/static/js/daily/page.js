// The page of daily games: who plays, which day, and who has played it.

import { asRefusal, latestOnly } from "../shared/api.js";
import { byId, fill } from "../shared/dom.js";
import { today } from "../shared/formats.js";
import { gettext } from "../shared/messages.js";
import { attemptsTable } from "./attempts.js";
import { playDaily } from "./start.js";

/** @import { Day } from "../shared/types.js" */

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
    /** @type {Record<string, string>} */
    const actions = {
      playing: gettext("Continue"),
      finished: gettext("See the result"),
      abandoned: gettext("Abandoned"),
    };
    const action = status ? actions[status] : gettext("Play");
    fill(/** @type {Element} */ (chip.lastElementChild), action);
  }
}, showProblem);

/** Null stands for today, whichever day that is by the time of the tap. */
let earlierDay = new URLSearchParams(location.search).get("day");

function showDay() {
  day.max = today();
  day.value = earlierDay ?? "";
  if (!day.value || !day.validity.valid) day.value = day.max;
  takeDay();
}

function takeDay() {
  if (!day.value || !day.validity.valid) return; // It is still being typed.
  earlierDay = day.value === day.max ? null : day.value;
  byId("earlier").hidden = !earlierDay;
  showProblem("");
  askFor(`/daily/${day.value}`);
}

/** @param {string} player */
function play(player) {
  if (!day.reportValidity()) return;
  playDaily(player, earlierDay ?? today()).catch((error) => showProblem(asRefusal(error).message));
}

for (const chip of chips) chip.addEventListener("click", () => play(chip.value));
byId("newcomer").addEventListener("submit", (event) => {
  event.preventDefault();
  play(name.value);
});
day.addEventListener("change", takeDay);
addEventListener("pageshow", showDay);
document.addEventListener("visibilitychange", showDay); // It may have been left open overnight.
