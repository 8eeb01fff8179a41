// A die, which is a button that holds a cube, and what a screen reader calls dice.

import { button, face, faces, fill, make, prefersReducedMotion, set } from "./dom.js";
import { commaList } from "./formats.js";
import { gettext } from "./messages.js";

export const TUMBLE_MS = 520;

// Front, right, top, bottom, left, back: opposite sides are mirrored in this list.
const SIDES = ["Y(0deg)", "Y(90deg)", "X(90deg)", "X(-90deg)", "Y(-90deg)", "Y(180deg)"];

/**
 * The pips on each side when `front` faces the player. Opposite sides add up to 7.
 * @param {number} front
 */
function pipsAround(front) {
  const [right, top] = [1, 2, 3].filter((pips) => pips !== front && pips !== 7 - front);
  return [front, right, top, 7 - top, 7 - right, 7 - front];
}

/** @param {number} most */
const jitter = (most) => (Math.random() * 2 - 1) * most;

/**
 * @param {number} place
 * @param {number | undefined} face
 */
export function dieLabel(place, face) {
  const number = place + 1;
  if (!face) return gettext("Die %(number)s: not rolled", { number });
  return gettext("Die %(number)s: %(face)s", { number, face });
}

/** @param {number[]} dice */
export function namedFaces(dice) {
  const row = faces(dice);
  set(row, { role: "img", "aria-label": gettext("Dice: %(dice)s", { dice: commaList(dice) }) });
  return row;
}

/** @param {() => void} onTap */
export function makeDie(onTap) {
  const sides = SIDES.map((turn) => {
    const side = make("span", { class: "side-of-die" });
    side.style.setProperty("--turn", `rotate${turn}`);
    return side;
  });
  const cube = make("span", { class: "cube" }, ...sides);
  // Translators: under a die that will not be rolled again. It has room for about eight letters.
  const word = make("span", { class: "die-word", "aria-hidden": true }, gettext("Kept"));
  const element = button("die", onTap, make("span", { class: "die-place" }, cube), word);
  // Translators: over a die that the coach would keep. It has room for about eight letters.
  element.dataset.advice = gettext("keep");
  let shown = 0;

  return {
    element,

    /** @param {number} pips */
    show(pips) {
      if (pips === shown) return;
      shown = pips;
      pipsAround(pips).forEach((around, side) => {
        fill(sides[side], face(around));
      });
    },

    /** @param {number} length in milliseconds */
    tumble(length = TUMBLE_MS) {
      if (prefersReducedMotion()) return;
      /** @type {(lift: number, x: number, y: number, z: number) => string} */
      const pose = (lift, x, y, z) =>
        `translate3d(0, ${lift}px, calc(var(--face) / -2)) ` +
        `scale(${lift ? 0.84 : 1}) rotateX(${x}deg) rotateY(${y}deg) rotateZ(${z}deg)`;
      const [x, y, z] = [450 + jitter(90), jitter(200), jitter(40)];
      set(cube, { "data-tumbling": true });
      cube
        .animate(
          [
            { transform: pose(-6, x, y, z) },
            { transform: pose(-26, x * 0.6, y * 0.6, z * 0.6), offset: 0.3 },
            { transform: pose(1, x * 0.16, y * 0.16, z * 0.2), offset: 0.7 },
            { transform: pose(-5, x * 0.05, y * 0.05, z * 0.1), offset: 0.85 },
            { transform: pose(0, 0, 0, 0) },
          ],
          { duration: length * (1 - Math.random() / 6), easing: "ease-out" },
        )
        .addEventListener("finish", () => set(cube, { "data-tumbling": false }));
    },
  };
}
