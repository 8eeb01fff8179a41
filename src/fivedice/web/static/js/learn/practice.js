// The Practice page: one puzzle after another. A player from this house also gets their own
// costly decisions, and has their tally kept. For anyone else the browser keeps it.

import { asRefusal, newId, request, whenSolverReady } from "../shared/api.js";
import { button, byId, dataIn, fill, make } from "../shared/dom.js";
import { dayInWords } from "../shared/formats.js";
import { me } from "../shared/me.js";
import { RememberedList, recall, remember } from "../shared/memory.js";
import { gettext } from "../shared/messages.js";
import { showPuzzle } from "./puzzle.js";

/** @import { Exercise, Tally } from "../shared/types.js" */

const TALLY = "practice-tally";
const PLAYER = "practice-player";

const rules = /** @type {HTMLSelectElement} */ (byId("rules"));
const frame = byId("puzzle");
const { player = "", kind = "" } = frame.dataset;
/** Answers that the server has yet to confirm. */
const unsent = new RememberedList("practice-answers");
let maySeeDailyDice = new URLSearchParams(location.search).has("seen");

/** @param {Tally} tally */
function showTally(tally) {
  // Translators: puzzles that were solved, and puzzles that were tried.
  if (tally.tried) fill(byId("tally"), gettext("%(right)s of %(tried)s right so far.", tally));
}

/** @returns {Promise<Exercise>} */
async function fetchExercise() {
  const query = new URLSearchParams({ rules: rules.value, ...(kind && { kind }) });
  if (player) return request("GET", `/practice?${query}&${new URLSearchParams({ player })}`);
  const tally = JSON.parse(recall(TALLY) ?? '{"right": 0, "tried": 0}');
  const position = await request("GET", `/puzzle?${query}`);
  return { position, tally, own: null, played: null, cost: null, spoils: null };
}

async function sendAnswers() {
  for (const answer of unsent.items) {
    try {
      await request("POST", "/practice", answer);
    } catch (error) {
      if (asRefusal(error).willPass) throw error;
    }
    unsent.remove(answer.id);
  }
}

/** @type {(exercise: Exercise, right: boolean) => void} */
function count({ own, tally }, right) {
  const after = { right: tally.right + Number(right), tried: tally.tried + 1 };
  showTally(after);
  if (!player) return remember(TALLY, JSON.stringify(after));
  const answer = { id: newId(), player, own, right };
  unsent.add(answer);
  sendAnswers().catch(asRefusal); // It is sent again before the next puzzle.
}

/** @param {string} day */
function askBeforeSpoiling(day) {
  const warning = gettext("This one has the daily dice of %(day)s, and could spoil that day.", {
    day: dayInWords(day, { dateStyle: "long" }),
  });
  function goOn() {
    maySeeDailyDice = true;
    deal();
  }
  const label = gettext("It is mine, or I have played that day");
  fill(frame, make("p", {}, warning), button("button primary", goOn, label));
}

async function deal() {
  try {
    await sendAnswers();
    const exercise = await whenSolverReady(fetchExercise, (message) =>
      fill(frame, make("p", { role: "status" }, message)),
    );
    const { position, own, played, cost, tally } = exercise;
    showTally(tally);
    if (exercise.spoils && !maySeeDailyDice) return askBeforeSpoiling(exercise.spoils);
    byId("own-decision").hidden = own === null;
    const puzzle = { ...position, played: played ?? undefined, cost: cost ?? undefined };
    showPuzzle(frame, dataIn("scorecard"), puzzle, (right) => {
      count(exercise, right);
      return { label: gettext("Next puzzle"), act: deal };
    });
  } catch (error) {
    const problem = make("p", { class: "problem", role: "alert" }, asRefusal(error).message);
    fill(frame, problem, button("button", deal, gettext("Try again")));
  }
}

rules.addEventListener("change", () => {
  const query = new URLSearchParams(location.search);
  query.set("rules", rules.value);
  location.replace(`?${query}`);
});

if (player) remember(PLAYER, player);
const usual = recall(PLAYER) ?? me();
const own = [...document.querySelectorAll("a")].find((link) => link.dataset.player === usual);
if (own && !player) location.replace(own.href);
else deal();
