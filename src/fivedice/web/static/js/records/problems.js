// A file's problems, each with the way to settle it.

import { button, make } from "../dom.js";
import { counted } from "./words.js";

/** @import { ImportReport } from "../types.js" */

const MOST_SHOWN = 20;
/** @type {Record<string, {words: string, setting: string, choices: Record<string, string>}>} */
const QUESTIONS = {
  date_order: {
    words: "Which comes first in these dates?",
    setting: "dates",
    choices: { dmy: "The day", mdy: "The month", ymd: "The year" },
  },
  wrong_total: {
    words: "Where a card does not add up, what should count?",
    setting: "totals",
    choices: { boxes: "The boxes", written: "The written total" },
  },
  empty_box: {
    words: "Some boxes are empty.",
    setting: "blanks_are_zero",
    choices: { true: "Count them as 0" },
  },
};

/**
 * @param {ImportReport} report
 * @param {(answers: [string, string][]) => void} settle
 */
export function problemsOf({ problems, problem_count, troubled }, settle) {
  if (!problems.length) return [];
  const questions = Object.entries(QUESTIONS).flatMap(([code, { words, setting, choices }]) => {
    const example = problems.find((problem) => problem.code === code);
    if (!example) return [];
    const answers = Object.entries(choices)
      .filter(([value]) => value !== "ymd" || !/\d{4}/.test(example.value))
      .map(([value, label]) =>
        button("button", () => settle([[setting, value], ...edits()]), label),
      );
    const shown =
      code === "date_order" &&
      make("p", { class: "aside" }, `${example.where}: ${example.message}`);
    const actions = make("div", { class: "actions" }, ...answers);
    return [make("div", { class: "question" }, make("b", {}, words), shown, actions)];
  });

  const nameless = problems.find(({ code, cell }) => code === "no_name" && !cell);
  const listed = problems.filter(
    (p) => p.code !== "date_order" && (p.code !== "no_name" || p.cell),
  );
  const rows = [...(nameless ? [nameless] : []), ...listed.slice(0, MOST_SHOWN)].map((problem) => {
    const { where, message, cell, value } = problem;
    const name = problem === nameless ? "player" : cell;
    const about = problem === nameless ? "Whose cards are these?" : where;
    const field = name && make("input", { type: "text", name, value, "aria-label": about });
    return make(
      "li",
      {},
      make("span", {}, message, make("span", { class: "aside" }, about)),
      field,
    );
  });
  const fields = rows.flatMap((row) => [...row.querySelectorAll("input")]);
  const form = make(
    "form",
    { class: "fields" },
    make("ul", { class: "problems" }, ...rows),
    listed.length > MOST_SHOWN &&
      make("p", { class: "aside" }, `These are the first of ${problem_count}.`),
    fields.length > 0 && make("button", { class: "button primary" }, "Check again with my changes"),
  );
  /** @returns {[string, string][]} what has been typed, which any answer takes along */
  const edits = () =>
    fields
      .filter((field) => field.value !== field.defaultValue)
      .map(({ name, value }) => (name === "player" ? [name, value] : ["set", `${name}=${value}`]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    settle(edits());
  });
  const intro = `${counted(troubled, "game")} cannot be read as written. Your file is never changed.`;
  return [make("p", {}, intro), ...questions, rows.length > 0 && form];
}
