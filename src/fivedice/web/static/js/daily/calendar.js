// A month of daily games, each day with its score.

import { button, icon, make, set } from "../shared/dom.js";
import { dayInWords, today } from "../shared/formats.js";
import { gettext } from "../shared/messages.js";

/** @import { OwnDay } from "../shared/types.js" */

const { lang } = document.documentElement;
const A_MONDAY = Date.UTC(2024, 0, 1);
const DAY_MS = 86400000;

/** @type {(time: number, style: Intl.DateTimeFormatOptions) => string} */
const named = (time, style) =>
  new Date(time).toLocaleDateString(lang, { ...style, timeZone: "UTC" });

/** @param {number} time */
const isoDay = (time) => new Date(time).toISOString().slice(0, 10);

/** @param {OwnDay} [own] */
function standingOf(own) {
  if (!own || own.status === "finished") return own ? String(own.total) : "";
  return own.status === "playing" ? gettext("In play") : gettext("Abandoned");
}

/**
 * @param {string} chosen the day whose month is shown
 * @param {Record<string, OwnDay>} days
 * @param {(day: string, part: string) => void} choose is told which control to keep the focus on
 */
export function monthAround(chosen, days, choose) {
  const [year, month] = chosen.split("-").map(Number);
  const first = Date.UTC(year, month - 1, 1);
  const length = new Date(Date.UTC(year, month, 0)).getUTCDate();

  /** @param {number} number */
  function dayButton(number) {
    const day = isoDay(first + number * DAY_MS);
    const own = days[day];
    const mark =
      own && (own.status === "finished" ? String(own.total) : own.status === "playing" ? "…" : "–");
    const element = button(
      "day",
      () => choose(day, ".day[aria-pressed=true]"),
      make("small", {}, String(number + 1)),
      make("b", {}, mark),
    );
    set(element, {
      "aria-label": [dayInWords(day), standingOf(own)].filter(Boolean).join(": "),
      "aria-pressed": day === chosen,
      "aria-current": day === today() ? "date" : null,
      "data-counts": own?.counts ?? false,
      disabled: day > today() ? "" : null,
    });
    if (!number)
      element.style.gridColumnStart = String(((new Date(first).getUTCDay() + 6) % 7) + 1);
    return element;
  }

  /** @type {(id: string, symbol: string, label: string, day: string) => HTMLElement} */
  function turn(id, symbol, label, day) {
    const element = button("icon-button", () => choose(day, `#${id}`), icon(symbol));
    set(element, { id, "aria-label": label, disabled: day > today() ? "" : null });
    return element;
  }

  const following = isoDay(first + length * DAY_MS);
  const next = following.slice(0, 7) === today().slice(0, 7) ? today() : following;
  const weekdays = [0, 1, 2, 3, 4, 5, 6].map((at) =>
    make("span", { "aria-hidden": true }, named(A_MONDAY + at * DAY_MS, { weekday: "narrow" })),
  );
  return [
    make(
      "header",
      {},
      turn("earlier-month", "back", gettext("Earlier month"), isoDay(first - DAY_MS)),
      make("h2", {}, named(first, { month: "long", year: "numeric" })),
      turn("later-month", "next", gettext("Later month"), next),
    ),
    make("div", { class: "month" }, ...weekdays, ...[...Array(length).keys()].map(dayButton)),
  ];
}
