// Numbers, lists, dates and times, as the page's language writes them.

import { gettext } from "./messages.js";

const { lang } = document.documentElement;
// Clocks differ by country too, so a browser in this language keeps its own.
const { locale } = new Intl.DateTimeFormat().resolvedOptions();
const region = locale.startsWith(`${lang}-`) ? locale : lang;
// British English puts no comma before "and".
const listLanguage = lang === "en" ? "en-GB" : lang;

/** @param {number} digits */
const fixed = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @param {number} number is given one decimal, and rounded as the server rounds it */
export const decimal = (number) =>
  Number(number.toFixed(1)).toLocaleString(lang, { ...fixed(1), useGrouping: false });

/**
 * With a space before the sign in English too, as the coach writes it.
 * @param {number} figure from 0 to 100
 * @param {number} digits
 */
export const percent = (figure, digits) =>
  (figure / 100)
    .toLocaleString(lang, { ...fixed(digits), style: "percent" })
    .replace(/(\d)%/, "$1\u00a0%");

/** @param {string[]} items become "Ann, Bo and Cy" */
export const andList = (items) => new Intl.ListFormat(listLanguage).format(items);

/** @param {(string | number)[]} items become "2, 3, 3" */
export const commaList = (items) =>
  new Intl.ListFormat(listLanguage, { type: "unit" }).format(items.map(String));

/** @param {string} moment in ISO form */
export const timeOfDay = (moment) =>
  new Date(moment).toLocaleTimeString(region, { timeStyle: "short" });

/** @param {Date} moment gives the ISO date that it is where this device is */
export const dayOf = (moment) =>
  new Date(moment.getTime() - 60000 * moment.getTimezoneOffset()).toISOString().slice(0, 10);

export const today = () => dayOf(new Date());

/** @param {string} when an ISO date, or a moment. It is written as the server writes dates. */
export function dayInWords(when) {
  const [year, month, day] = (when.includes("T") ? dayOf(new Date(when)) : when).split("-");
  const months = gettext("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split(" ");
  return gettext("%(day)s %(month)s %(year)s", { day: +day, month: months[+month - 1], year });
}
