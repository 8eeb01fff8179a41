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

/**
 * Never 0 or 100 for what is not certain.
 * @param {number} chance
 * @param {boolean} certain
 */
export function percentOf(chance, certain, digits = 0) {
  const [figure, least] = [Number((100 * chance).toFixed(digits)), 10 ** -digits];
  if (!certain && figure === 0) return `<${least}\u00a0%`;
  return `${!certain && figure === 100 ? `>${100 - least}` : figure.toFixed(digits)}\u00a0%`;
}

/**
 * @param {Option} option
 * @param {boolean} exact
 */
export const chanceOf = ({ chance }, exact) =>
  percentOf(chance ?? 0, exact && (chance === 0 || chance === 1), 1);

/**
 * @param {Option[]} options
 * @param {(option: Option) => string} measure
 */
export function costsOf(options, measure = costOf) {
  const rows = options.map((option) =>
    make("li", {}, make("span", {}, option.words), " ", make("span", {}, measure(option))),
  );
  return (
    rows.length > 0 && make("ol", { class: "costs", "aria-label": "Next best moves" }, ...rows)
  );
}
