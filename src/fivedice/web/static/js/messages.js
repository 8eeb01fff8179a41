// Sentences for players, worded from the catalogue that came with the page.
// A key is the English sentence, with %(name)s for a parameter and %% for a percent sign.

import { dataIn } from "./dom.js";

/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, string[]>} by key, its one wording or its singular and plural */
const catalogue = dataIn("messages");
const { lang } = document.documentElement;
const pluralRules = new Intl.PluralRules(lang);

/**
 * Splits a wording, and fills in each parameter.
 * @template Value
 * @param {string} wording
 * @param {Record<string, Value>} values
 */
function partsOf(wording, values) {
  const parts = wording.split(/%\((\w+)\)s/);
  return parts.map((part, index) => (index % 2 ? values[part] : part.replaceAll("%%", "%")));
}

/**
 * @param {string} key
 * @param {Values} values
 */
export function gettext(key, values = {}) {
  return partsOf(catalogue[key]?.[0] ?? key, values).join("");
}

/**
 * For a sentence that depends on a number, which it can show as %(count)s.
 * @param {string} key
 * @param {string} pluralKey
 * @param {number} count
 * @param {Values} values
 */
export function ngettext(key, pluralKey, count, values = {}) {
  const wordings = catalogue[key] ?? [key, pluralKey];
  const wording = wordings[pluralRules.select(count) === "one" ? 0 : 1];
  return partsOf(wording, { count: count.toLocaleString(lang), ...values }).join("");
}

/**
 * For a sentence that has elements in it. It gives the children to fill a parent with.
 * @param {string} key
 * @param {Record<string, Node | string>} values
 */
export function gettextWithNodes(key, values) {
  return partsOf(catalogue[key]?.[0] ?? key, values);
}
