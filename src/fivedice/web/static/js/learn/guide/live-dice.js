// Dice to play with, and what every box would pay for them.

import { latestOnly } from "../../shared/api.js";
import { dieLabel, makeDie } from "../../shared/die.js";
import { byId, set } from "../../shared/dom.js";
import { commaList } from "../../shared/formats.js";
import { allOf, FACES } from "../../shared/keypad.js";
import { gettext } from "../../shared/messages.js";
import { announce, complain } from "../../shared/notices.js";

/** @import { Position } from "../../shared/types.js" */

/** @param {number} count of dice */
export function mountLiveDice(count) {
  const rows = [...byId("boxes").querySelectorAll("ol button")].map(
    (row) => /** @type {HTMLElement} */ (row),
  );
  let dice = [...allOf(2, count), 4, 5].slice(-count);
  const cubes = dice.map((_, place) =>
    makeDie(() =>
      change(dice.map((pips, at) => (at === place ? (pips % FACES.length) + 1 : pips))),
    ),
  );

  const score = latestOnly((/** @type {Position} */ { pays }) => {
    for (const row of rows) {
      const points = pays[row.dataset.box ?? ""];
      row.lastElementChild?.replaceChildren(String(points));
      set(row, { "data-pays": points > 0 });
    }
  }, complain);

  /** @param {number[]} changed */
  function show(changed) {
    dice = changed;
    cubes.forEach((cube, place) => {
      cube.show(dice[place]);
      set(cube.element, { "aria-label": dieLabel(place, dice[place]) });
    });
    score(`/score?dice=${dice.join("")}&rules=${byId("boxes").dataset.rules}`);
  }

  /** @param {number[]} changed */
  function change(changed) {
    show(changed);
    announce(gettext("The dice show %(dice)s.", { dice: commaList(dice) }));
  }

  byId("live-dice").append(...cubes.map((cube) => cube.element));
  byId("live-roll").addEventListener("click", () => {
    change(dice.map(() => FACES[Math.floor(Math.random() * FACES.length)]));
    for (const cube of cubes) cube.tumble();
  });
  for (const row of rows) {
    row.addEventListener("click", () => change([...(row.dataset.example ?? "")].map(Number)));
  }
  show(dice);
}
