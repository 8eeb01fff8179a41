// The coach's advice, as a game and the Advisor page both show it.

import { make } from "../shared/dom.js";
import { decimal, percent } from "../shared/formats.js";
import { gettext, gettextWithNodes } from "../shared/messages.js";

/** @import { Hint, Option } from "../shared/types.js" */

// A smaller cost would be printed as 0.0.
export const AS_GOOD = 0.05;

/** @param {string} text in which a figure should stay on one line with its percent sign */
export const unbroken = (text) => text.replaceAll(" %", "\u00a0%");

/** @param {Hint} hint */
export function reasonOf({ why, options: [best] }) {
  const parts = { move: make("b", {}, best.words), why: unbroken(why) };
  return make("p", { class: "reason" }, ...gettextWithNodes("%(move)s: %(why)s", parts));
}

/** @param {Option} option */
function costOf({ cost }) {
  // Translators: beside a move, which is compared with the best one.
  if (cost === 0) return gettext("just as good");
  // Translators: beside a move, which is compared with the best one.
  if (cost < AS_GOOD) return gettext("almost as good");
  // Translators: beside a move. The points always have a decimal.
  return gettext("costs %(points)s points", { points: decimal(cost) });
}

/**
 * Never 0 or 100 for what is not certain.
 * @param {number} chance
 * @param {boolean} certain
 */
export function percentOf(chance, certain, digits = 0) {
  const [figure, least] = [Number((100 * chance).toFixed(digits)), 10 ** -digits];
  if (!certain && figure === 0) return `<${percent(least, digits)}`;
  if (!certain && figure === 100) return `>${percent(100 - least, digits)}`;
  return percent(figure, digits);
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
  const label = gettext("Next best moves");
  return rows.length > 0 && make("ol", { class: "costs", "aria-label": label }, ...rows);
}
