// The Practice page: one puzzle after another. A player from this house also gets their own
// costly decisions, and has their tally kept. For anyone else the browser keeps it.

import { addressOf, asRefusal, newId, request, whenSolverReady } from "../shared/api.js";
import { button, byId, dataIn, fill, icon, make } from "../shared/dom.js";
import { dayInWords } from "../shared/formats.js";
import { isSameName, me } from "../shared/me.js";
import { RememberedList, recall, remember } from "../shared/memory.js";
import { gettext, ngettext } from "../shared/messages.js";
import { showPuzzle } from "./puzzle.js";

/** @import { Exercise } from "../shared/types.js" */

const TALLY = "practice-tally";
const SET = 5;
const PLAYER = "practice-player";

const rules = /** @type {HTMLSelectElement} */ (byId("rules"));
const frame = byId("puzzle");
const { player = "", kind = "" } = frame.dataset;
/** Answers that the server has yet to confirm. */
const unsent = new RememberedList("practice-answers");
let maySeeDailyDice = new URLSearchParams(location.search).has("seen") || isSameName(player, me());
/** @type {boolean[]} how each puzzle of this set went */
let answers = [];

/** @param {number} [due] how many of the player's own decisions are waiting */
function showSet(due) {
  const marks = [...Array(SET).keys()].map((at) =>
    make(
      "i",
      { "data-right": answers[at] ?? null },
      at in answers && icon(answers[at] ? "check" : "close"),
    ),
  );
  const counts = { right: answers.filter(Boolean).length, tried: answers.length };
  fill(byId("set"), ...marks);
  // Translators: puzzles that were solved, and puzzles that were tried.
  byId("set").setAttribute("aria-label", gettext("%(right)s of %(tried)s right so far.", counts));
  if (due === undefined) return;
  const own = ngettext(
    "%(count)s choice from your own games is due.",
    "%(count)s choices from your own games are due.",
    due,
  );
  fill(byId("due"), due ? own : gettext("What would you do?"));
}

/** @type {(last: Exercise, wasRight: boolean) => void} */
function endSet({ tally, due }, wasRight) {
  const score = { right: answers.filter(Boolean).length, tried: SET };
  const ever = { right: tally.right + Number(wasRight), tried: tally.tried + 1 };
  const again = () => {
    answers = [];
    deal();
  };
  byId("own-decision").hidden = true;
  showSet(Math.max(0, due - 1));
  if (due <= 1) fill(byId("due"));
  fill(
    frame,
    make(
      "div",
      { class: "felt end-of-set" },
      make(
        "h2",
        { class: "task-line", tabindex: -1 },
        gettext("%(right)s of %(tried)s right", score),
      ),
      ever.tried > SET &&
        make("p", { id: "tally" }, gettext("%(right)s of %(tried)s right so far.", ever)),
      button("button primary large", again, gettext("Five more")),
      make("a", { class: "button quiet", href: addressOf("/") }, gettext("That is enough for now")),
    ),
  );
}

/** @returns {Promise<Exercise>} */
async function fetchExercise() {
  const query = new URLSearchParams({ rules: rules.value, ...(kind && { kind }) });
  if (player) return request("GET", `/practice?${query}&${new URLSearchParams({ player })}`);
  const tally = JSON.parse(recall(TALLY) ?? '{"right": 0, "tried": 0}');
  const position = await request("GET", `/puzzle?${query}`);
  return { position, tally, own: null, played: null, cost: null, spoils: null, due: 0 };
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
  answers.push(right);
  showSet();
  if (!player) return remember(TALLY, JSON.stringify(after));
  const answer = { id: newId(), player, own, right };
  unsent.add(answer);
  sendAnswers().catch(asRefusal); // It is sent again before the next puzzle.
}

/** @param {string} day */
function askBeforeSpoiling(day) {
  const warning = gettext("This one has the daily dice of %(day)s, and could spoil that day.", {
    day: dayInWords(day),
  });
  function goOn() {
    maySeeDailyDice = true;
    deal();
  }
  const label = gettext("Show it");
  fill(frame, make("p", {}, warning), button("button primary", goOn, label));
}

async function deal() {
  try {
    await sendAnswers();
    const exercise = await whenSolverReady(fetchExercise, (message) =>
      fill(frame, make("p", { role: "status" }, message)),
    );
    const { position, own, played, cost } = exercise;
    showSet(exercise.due);
    if (exercise.spoils && !maySeeDailyDice) return askBeforeSpoiling(exercise.spoils);
    byId("own-decision").hidden = own === null;
    const puzzle = { ...position, played: played ?? undefined, cost: cost ?? undefined };
    showPuzzle(frame, dataIn("scorecard"), puzzle, (right) => {
      count(exercise, right);
      if (answers.length < SET) return { label: gettext("Next puzzle"), act: deal };
      return { label: gettext("Finish"), act: () => endSet(exercise, right) };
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
const links = [...document.querySelectorAll("a")];
const own = [recall(PLAYER), me()]
  .map((name) => links.find((link) => link.dataset.player === name))
  .find(Boolean);
if (own && !player) location.replace(own.href);
else deal();
