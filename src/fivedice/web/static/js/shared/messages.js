// Sentences for players, worded from the catalogue that came with the page.
// A key is the English sentence, with %(name)s for a parameter and %% for a percent sign.
// Babel extracts only a literal key, and misses a call that stands inside another one.

import { dataIn } from "./dom.js";

/**
 * The names of a key's parameters, so that the type checker finds one that is left out.
 * @template Key
 * @typedef {Key extends `${string}%(${infer Name})s${infer Rest}` ? Name | Names<Rest> : never} Names
 */

/** @type {Record<string, string[]>} by key, its one wording or its plural forms */
const catalogue = dataIn("messages");
const { lang } = document.documentElement;
const pluralRules = new Intl.PluralRules(lang);
// A catalogue has those plural forms that its language knows, in this order.
const pluralForms = ["zero", "one", "two", "few", "many", "other"].filter((form) =>
  pluralRules.resolvedOptions().pluralCategories.some((known) => known === form),
);

/**
 * Splits a wording, and fills in each parameter.
 * @template Value
 * @param {string} wording
 * @param {Record<string, Value>} values
 */
function partsOf(wording, values = {}) {
  const parts = wording.split(/%\((\w+)\)s/);
  return parts.map((part, index) => (index % 2 ? values[part] : part.replaceAll("%%", "%")));
}

/**
 * @template {string} Key
 * @param {Key} key
 * @param {Record<Names<Key>, string | number>} [values]
 */
export function gettext(key, values) {
  return partsOf(catalogue[key]?.[0] ?? key, values).join("");
}

/**
 * For a sentence that depends on a number, which it can show as %(count)s.
 * @template {string} Key
 * @param {string} key
 * @param {Key} pluralKey
 * @param {number} count
 * @param {Record<Exclude<Names<Key>, "count">, string | number>} [values]
 */
export function ngettext(key, pluralKey, count, values) {
  const wordings = catalogue[key] ?? [key, pluralKey];
  const wording = wordings[pluralForms.indexOf(pluralRules.select(count))] ?? wordings.at(-1);
  return partsOf(wording, { count: count.toLocaleString(lang), ...values }).join("");
}

/**
 * For a sentence that has elements in it. It gives the children to fill a parent with.
 * @template {string} Key
 * @param {Key} key
 * @param {Record<Names<Key>, Node | string>} values
 */
export function gettextWithNodes(key, values) {
  return partsOf(catalogue[key]?.[0] ?? key, values);
}
