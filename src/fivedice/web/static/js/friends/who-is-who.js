// Asking about the names in a link that are nearly those of players here.

import { make } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";

/** @import { Doubt } from "../shared/types.js" */

/** @param {Doubt[]} doubts */
export function whoIsWho(doubts) {
  const questions = doubts.map(({ name, near }, number) => {
    /** @type {(value: string, words: string) => HTMLElement} */
    const option = (value, words) => {
      const radio = make("input", { type: "radio", name: `who-${number}`, value, required: "" });
      return make("label", { class: "tick" }, radio, make("bdi", {}, words));
    };
    return make(
      "fieldset",
      { class: "who-is-who" },
      make("legend", {}, gettext("Who is %(name)s?", { name })),
      ...near.map((known) => option(known, known)),
      !near.includes(name) && option("", gettext("Someone new")),
    );
  });

  /** Null if one is still open, which is then pointed out. */
  function answers() {
    if (!questions.every((each) => each.querySelector("input")?.reportValidity())) return null;
    const chosen = questions.map((each, at) => [
      doubts[at].name,
      /** @type {HTMLInputElement} */ (each.querySelector(":checked")).value,
    ]);
    return Object.fromEntries(chosen.filter(([, known]) => known));
  }

  return { questions, answers };
}
