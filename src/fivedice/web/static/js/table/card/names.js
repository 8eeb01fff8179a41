// Players' names in narrow places. The style sheet cuts a long name off at its end, which will not
// do for Alexandra and Alexander, so names that start alike lose their middle instead.

import { set } from "../../shared/dom.js";

/** @import { View } from "../../shared/types.js" */

// So many letters of a name show wherever it stands.
const FEWEST_LETTERS = 2;
// No name has this character.
const LEFT_OUT = "\n";

/** @type {(name: string) => string[]} */
const lettersOf = (name) => name.match(/\P{M}\p{M}*/gu) ?? [];

/**
 * The place of the first letter by which a name differs from another, or else of its last.
 * @type {(letters: string[], other: string[]) => number}
 */
function tellingPlace(letters, other) {
  const at = letters.findIndex((letter, place) => letter !== other[place]);
  if (at < 0) return letters.length - 1;
  return letters[at] === " " ? at + 1 : at;
}

/**
 * The places of a name's letters, in the order in which they can be spared.
 * @param {string[]} letters
 * @param {number[]} telling those that tell it from the other names, and so always stay
 */
function orderOfLeavingOut(letters, telling) {
  // One letter alone is hard to place, so each keeps a neighbour for as long as it can.
  const neighbours = telling.map((at) => ((letters[at + 1] ?? " ") === " " ? at - 1 : at + 1));
  const fromTheEnd = [...letters.keys()].reverse().filter((at) => at && !telling.includes(at));
  /** @type {(at: number) => number} */
  const need = (at) => Number(neighbours.includes(at));
  return fromTheEnd.sort((one, other) => need(one) - need(other));
}

/**
 * Ever shorter forms of a name, each with the letters that tell it from all the others.
 * @param {string} name
 * @param {string[]} others
 */
function shortForms(name, others) {
  const letters = lettersOf(name);
  const telling = others
    .map((other) => tellingPlace(letters, lettersOf(other)))
    .filter((at) => at >= FEWEST_LETTERS);
  if (!telling.length) return [];
  const kept = [...letters];
  const forms = orderOfLeavingOut(letters, telling).map((at) => {
    kept[at] = LEFT_OUT;
    const end = Math.max(...kept.map((letter, place) => (letter === LEFT_OUT ? 0 : place + 1)));
    // Whole words at the end can go without a sign.
    const shown = (letters[end] === " " ? kept.slice(0, end) : kept).join("");
    // A line may break between words, but not within one.
    return shown.replace(/ ?\n+ ?/g, (gap) => (gap.includes(" ") ? "…" : "…\u2060"));
  });
  return [...forms, kept.filter((letter) => letter !== LEFT_OUT).join("")];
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
      if (!overflows(element)) return;
      element.textContent = form;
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
