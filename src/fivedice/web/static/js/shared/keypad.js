// Tapping in real dice.

import { button, face, fill, icon, make, set } from "./dom.js";
import { commaList } from "./formats.js";
import { gettext } from "./messages.js";

export const FACES = [1, 2, 3, 4, 5, 6];

/** @param {number} count of dice */
export const placesOf = (count) => [...Array(count).keys()];

/** @type {(pips: number, count: number) => number[]} */
export const allOf = (pips, count) => Array(count).fill(pips);

/**
 * A button for each face.
 * @param {(pips: number) => void} onFace
 * @param {(pips: number) => string} nameOf what a screen reader calls a button
 */
export function keypad(onFace, nameOf = String) {
  const keys = FACES.map((pips) => {
    const key = button("pick", () => onFace(pips), face(pips));
    set(key, { "aria-label": nameOf(pips) });
    return key;
  });
  return {
    body: [make("div", { class: "picks keypad", "data-repeatable": "" }, ...keys)],
    /** @param {string} key */
    onKey: (key) => FACES.includes(Number(key)) && onFace(Number(key)),
  };
}

/**
 * A slot for each die, to be filled from a keypad.
 * @param {number} count
 * @param {number[]} dice those already there
 * @param {(dice: number[]) => void} onChange
 * @param {object} more
 * @param {boolean} [more.startsAgain] whether one die too many starts again, or is ignored
 * @param {(pips: number) => string} [more.nameOf] what a screen reader calls a key
 */
export function diceEntry(count, dice, onChange, { startsAgain = true, nameOf } = {}) {
  const slots = make("span", { class: "faces", role: "status" });
  const takeBack = () => change(dice.slice(0, -1));
  const erase = button("icon-button", takeBack, icon("erase"));
  set(erase, { "aria-label": gettext("Take back the last die"), "data-repeatable": "" });
  const pad = keypad((pips) => {
    if (dice.length < count) change([...dice, pips]);
    else if (startsAgain) change([pips]);
  }, nameOf);

  function draw() {
    const drawn = placesOf(count).map((at) =>
      dice[at] ? face(dice[at]) : make("span", { class: "slot" }),
    );
    fill(slots, ...drawn, make("span", { class: "unseen" }, commaList(dice)));
  }

  /** @param {number[]} changed */
  function change(changed) {
    dice = changed;
    draw();
    onChange(dice);
  }

  draw();
  return {
    body: [make("div", { class: "tapped" }, slots, erase), ...pad.body],
    /** @param {string} key */
    onKey: (key) => (key === "Backspace" ? takeBack() : pad.onKey(key)),
  };
}
