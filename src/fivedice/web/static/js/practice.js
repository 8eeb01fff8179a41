// The Practice page: one fresh puzzle after another.

import { asRefusal, request, whenSolverReady } from "./api.js";
import { button, byId, dataIn, fill, make } from "./dom.js";
import { gettext } from "./messages.js";
import { showPuzzle } from "./puzzle.js";

const rules = /** @type {HTMLSelectElement} */ (byId("rules"));
const frame = byId("puzzle");
const tally = { right: 0, tried: 0 };

/** @param {boolean} right */
function count(right) {
  tally.right += Number(right);
  tally.tried += 1;
  // Translators: puzzles that were solved, and puzzles that were tried.
  byId("tally").textContent = gettext("%(right)s of %(tried)s right so far.", tally);
  return { label: gettext("Next puzzle"), act: deal };
}

async function deal() {
  try {
    const puzzle = await whenSolverReady(
      () => request("GET", `/puzzle?rules=${rules.value}`),
      (message) => fill(frame, make("p", { role: "status" }, message)),
    );
    showPuzzle(frame, dataIn("scorecard"), puzzle, count);
  } catch (error) {
    const problem = make("p", { class: "problem", role: "alert" }, asRefusal(error).message);
    fill(frame, problem, button("button", deal, gettext("Try again")));
  }
}

rules.addEventListener("change", () => location.replace(`?rules=${rules.value}`));
deal();
