// Numbers, lists, dates and times, as the page's language writes them.

const { lang } = document.documentElement;
// Clocks and dates differ by country too, so a browser in this language keeps its own.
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

/**
 * @param {string} day an ISO date, or a moment
 * @param {Intl.DateTimeFormatOptions} style
 */
export const dayInWords = (day, style = { dateStyle: "medium" }) =>
  // A bare date would be taken as UTC, and so be the day before in America.
  new Date(day.includes("T") ? day : `${day}T12:00`).toLocaleDateString(region, style);

/** The ISO date where this device is. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}
