// The answers given about one file. The browser keeps them, so a reload loses only the file.

import { recall, remember } from "../shared/memory.js";

/** @typedef {import("../shared/types.js").Answer & {about?: string}} Answer */

const KEPT_AS = "import-answers";
const WITH_A_SUBJECT = ["role", "label", "set", "conflict", "odd", "spelling"];

/**
 * The place or label that an answer is about, and what it says of that.
 * @param {Answer} answer
 */
export function partsOf({ setting, value }) {
  if (!WITH_A_SUBJECT.includes(setting)) return { subject: "", choice: value };
  const cell = setting === "set" && value.match(/^(?:.*?!)?[A-Z]+\d+(?==)/);
  const end = cell ? cell[0].length : value.lastIndexOf("=");
  return { subject: value.slice(0, end), choice: value.slice(end + 1) };
}

/** @param {Answer} answer a later one on the same topic replaces it */
function topicOf(answer) {
  const isOneOfMany = ["leave_out", "show"].includes(answer.setting);
  return `${answer.setting} ${isOneOfMany ? answer.value : partsOf(answer).subject}`;
}

export class Answers {
  #file;
  /** @type {Answer[]} */
  given = [];

  /** @param {File} file */
  constructor({ name, size, lastModified }) {
    this.#file = `${name} ${size} ${lastModified}`;
    const kept = JSON.parse(recall(KEPT_AS) ?? "{}");
    if (kept.file === this.#file) this.given = kept.given;
  }

  /** @param {Answer[]} answers one with an empty value only takes the earlier one back */
  add(...answers) {
    const topics = answers.map(topicOf);
    const others = this.given.filter((answer) => !topics.includes(topicOf(answer)));
    this.#keep([...others, ...answers.filter(({ value }) => value)]);
  }

  /** @param {Answer} answer */
  takeBack(answer) {
    this.#keep(this.given.filter((each) => each !== answer));
  }

  /** @param {string} setting */
  valueOf(setting) {
    return this.given.find((answer) => answer.setting === setting)?.value ?? "";
  }

  query() {
    return new URLSearchParams(this.given.map(({ setting, value }) => [setting, value]));
  }

  /** @param {Answer[]} given */
  #keep(given) {
    this.given = given;
    remember(KEPT_AS, JSON.stringify({ file: this.#file, given }));
  }
}
