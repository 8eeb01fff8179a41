// What is unclear or wrong in a file, each with the way to settle it.

import { button, make } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { partsOf } from "./answers.js";
import { choiceInWords, FIELDS } from "./words.js";

/** @import { Answer } from "./answers.js" */
/** @import { ImportReport, Problem } from "../shared/types.js" */
/** @typedef {(...answers: Answer[]) => void} Settle */

const MOST_SHOWN = 20;
const WITHOUT_A_FIELD = ["unclear", "date_order", "changed", "conflict", "known"];

/**
 * A list to choose a box from.
 * @param {(role: string) => void} choose
 */
export function boxChooser(choose) {
  const label = gettext("It is this box or total…");
  const options = Object.entries(FIELDS).map(([value, name]) => make("option", { value }, name));
  const list = make(
    "select",
    { "aria-label": label },
    make("option", { value: "" }, label),
    ...options,
  );
  list.addEventListener("change", () => list.value && choose(list.value));
  return list;
}

/**
 * @param {Problem} problem
 * @param {Problem[]} others that the same answer settles
 * @param {Settle} settle
 */
function questionOf({ code, where, message, answers }, others, settle) {
  const [{ setting }] = answers;
  const asksForBox = code === "unclear" && setting === "label" && answers.length === 1;
  const { subject } = partsOf(answers[0]);
  const isConflict = setting === "conflict";
  /** @param {Answer} answer */
  const give = (answer) => settle(isConflict ? { ...answer, about: where } : answer);
  return make(
    "div",
    { class: "question" },
    make("p", {}, make("b", {}, message), !isConflict && make("span", { class: "aside" }, where)),
    ...others
      .slice(0, MOST_SHOWN)
      .map((other) =>
        make(
          "p",
          {},
          other.message !== message && other.message,
          make("span", { class: "aside" }, other.where),
        ),
      ),
    make(
      "div",
      { class: "choices" },
      asksForBox && boxChooser((role) => settle({ setting, value: `${subject}=${role}` })),
      ...answers.map((answer) => button("button", () => give(answer), choiceInWords(answer))),
    ),
  );
}

/** @param {Problem} problem those with one topic are settled by one answer */
const topicOf = ({ code, answers }) => (code === "date_order" ? code : JSON.stringify(answers));

/** @param {Problem} problem */
function cellToMend({ code, where, message, cell, value }) {
  const isNameless = code === "no_name" && !cell;
  const about = isNameless ? gettext("Whose cards are these?") : where;
  const name = isNameless ? "player" : cell;
  return make(
    "li",
    {},
    make("span", {}, message, make("span", { class: "aside" }, about)),
    name && make("input", { type: "text", name, value, "aria-label": about }),
  );
}

/**
 * @param {ImportReport} report
 * @param {Settle} settle
 */
export function questionsOf({ problems, problem_count }, settle) {
  /** @type {(all: Problem[], topic: (problem: Problem) => unknown) => Problem[]} */
  const firstOfEach = (all, topic) =>
    all.filter((problem, n) => all.findIndex((other) => topic(other) === topic(problem)) === n);
  const asked = firstOfEach(
    problems.filter(({ answers }) => answers.length > 0),
    topicOf,
  );
  /** @param {Problem} first one answer settles all of these, so they are named with the question */
  const alsoSettled = (first) =>
    ["changed", "odd"].includes(first.answers[0].setting)
      ? problems.filter((each) => each !== first && topicOf(each) === topicOf(first))
      : [];
  const wrong = firstOfEach(
    problems.filter(({ code }) => !WITHOUT_A_FIELD.includes(code)),
    (problem) => (problem.code === "no_name" && !problem.cell ? "nameless" : problem),
  );
  // A misread table makes many cells look wrong, so those wait until the reading is settled.
  const isUnclear = problems.some(({ code }) => code === "unclear");
  const rows = isUnclear ? [] : wrong.slice(0, MOST_SHOWN).map(cellToMend);
  const fields = rows.flatMap((row) => [...row.querySelectorAll("input")]);
  /** @type {Settle} any answer takes along what has been typed */
  const settleWithEdits = (...answers) => {
    const edits = fields
      .filter((field) => field.value !== field.defaultValue)
      .map(({ name, value }) =>
        name === "player"
          ? { setting: name, value }
          : { setting: "set", value: `${name}=${value}` },
      );
    settle(...answers, ...edits);
  };
  const form = make(
    "form",
    { class: "fields" },
    make("ul", { class: "problems" }, ...rows),
    wrong.length > MOST_SHOWN &&
      make(
        "p",
        { class: "aside" },
        gettext("These are the first of %(count)s.", { count: problem_count }),
      ),
    fields.length > 0 &&
      make("button", { class: "button primary" }, gettext("Check again with my changes")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    settleWithEdits();
  });
  const shown = asked.filter(({ code }) => !isUnclear || code === "unclear").slice(0, MOST_SHOWN);
  const questions = shown.map((each) => questionOf(each, alsoSettled(each), settleWithEdits));
  return [...questions, rows.length > 0 && form];
}
