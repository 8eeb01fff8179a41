// The coach's advice, as a game and the Advisor page both show it.

import { make } from "./dom.js";

/** @import { Hint, Option } from "./types.js" */

// A smaller cost would be printed as 0.0.
export const AS_GOOD = 0.05;

/**
 * The move in bold, then why. A figure stays on one line with its percent sign.
 * @param {Hint} hint
 */
export function reasonOf({ reason, options: [best] }) {
  const why = reason.slice(best.words.length).replaceAll(" %", "\u00a0%");
  return make("p", { class: "reason" }, make("b", {}, best.words), why);
}

/** @param {Option} option */
function costOf({ cost }) {
  if (cost === 0) return "just as good";
  return cost < AS_GOOD ? "almost as good" : `costs ${cost.toFixed(1)} points`;
}

/** @param {Option[]} options */
export function costsOf(options) {
  const rows = options.map((option) =>
    make("li", {}, make("span", {}, option.words), " ", make("span", {}, costOf(option))),
  );
  return (
    rows.length > 0 && make("ol", { class: "costs", "aria-label": "Next best moves" }, ...rows)
  );
}
