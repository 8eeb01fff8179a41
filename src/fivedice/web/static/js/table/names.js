// Players' names in narrow places. The style sheet cuts a long name off at its end, which will not
// do for Alexandra and Alexander, so names that start alike lose their middle instead.

import { set } from "../dom.js";

/** @import { View } from "../types.js" */

const FEWEST_LETTERS = 2;

/** @type {(name: string) => string[]} */
const lettersOf = (name) => name.match(/\P{M}\p{M}*/gu) ?? [];

/**
 * Ever shorter forms of a name, each with the part that tells it from the others.
 * @param {string} name
 * @param {string[]} others
 */
function shortForms(name, others) {
  const letters = lettersOf(name);
  const shared = others.map(lettersOf).map((other) => {
    const differsAt = letters.findIndex((letter, at) => letter !== other[at]);
    return differsAt < 0 ? letters.length : differsAt;
  });
  const differsAt = Math.min(Math.max(0, ...shared), letters.length - FEWEST_LETTERS);
  const wordAt = letters.lastIndexOf(" ", differsAt) + 1;
  const from = wordAt || differsAt;
  const end = letters.slice(from).join("");
  // A line may break before a whole word, but not within one.
  const gap = wordAt ? "…" : "…\u2060";
  const forms = [];
  for (let kept = from - 2; kept >= 1; kept -= 1) {
    forms.push(`${letters.slice(0, kept).join("").trimEnd()}${gap}${end}`);
  }
  return wordAt ? [...forms, end] : forms;
}

/** @param {HTMLElement} element */
const overflows = (element) =>
  element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 2;

/**
 * Keeps each player's name in its element, as whole as the room allows.
 * @param {View} view
 * @param {HTMLElement[]} elements by seat
 * @param {HTMLElement[]} frames by seat, what gives each element its room
 */
export function fitNames({ players }, elements, frames) {
  const names = players.map(({ name }) => name);

  /** @param {number} seat */
  function fit(seat) {
    const [element, name] = [elements[seat], names[seat]];
    element.textContent = name;
    set(element, { "data-tight": null });
    if (overflows(element)) set(element, { "data-tight": "" });
    const others = names.filter((_, other) => other !== seat);
    for (const form of shortForms(name, others)) {
      if (overflows(element)) element.textContent = form;
    }
  }

  // A frame later, because fitting a name can itself change the size that is being watched.
  const watcher = new ResizeObserver((resized) =>
    requestAnimationFrame(() => {
      for (const { target } of resized) fit(frames.indexOf(/** @type {HTMLElement} */ (target)));
    }),
  );
  names.forEach((name, seat) => {
    elements[seat].textContent = name;
    watcher.observe(frames[seat]);
  });
}
