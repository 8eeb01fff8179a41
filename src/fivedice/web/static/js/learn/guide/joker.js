// The helper for a second Yahtzee: the Joker rule, on any card.

import { latestOnly } from "../../shared/api.js";
import { byId, fill, make, set } from "../../shared/dom.js";
import { allOf } from "../../shared/keypad.js";

/** @import { Position, Scorecard } from "../../shared/types.js" */

/** @param {Scorecard} scorecard */
export function mountJokerHelper(scorecard) {
  const form = /** @type {HTMLFormElement} */ (byId("joker-helper"));
  const chips = [...form.querySelectorAll("button")];

  const rule = latestOnly(
    (/** @type {Position} */ { joker_steps, choices, yahtzee_bonus }) => {
      /** @param {string} box with several columns, the bonus has its weight, and a 0 earns none */
      const plus = (box) => {
        const [, column] = box.split("@");
        const weight = column ? scorecard.weights[Number(column) - 1] * Math.sign(choices[box]) : 1;
        return yahtzee_bonus * weight ? ` + ${yahtzee_bonus * weight}` : "";
      };
      const boxes = scorecard.boxes
        .filter(({ id }) => id in choices)
        .map(({ id, name }) =>
          make("li", {}, name, " ", make("b", {}, `${choices[id]}${plus(id)}`)),
        );
      fill(
        byId("joker-answer"),
        ...joker_steps.map((step) => make("p", {}, step)),
        make("ul", {}, ...boxes),
      );
    },
    (message) => fill(byId("joker-answer"), message),
  );

  function ask() {
    const { face, rules, ...yahtzee } = Object.fromEntries(new FormData(form));
    const filled = chips.filter((chip) => chip.getAttribute("aria-pressed") === "true");
    // Only whether a box is filled matters, so any points will do.
    const boxes = [...Object.entries(yahtzee), ...filled.map(({ value }) => [value, "0"])];
    const card = boxes.filter(([, points]) => points).map((box) => box.join("="));
    rule(
      `/score?dice=${allOf(Number(face), scorecard.dice_count).join("")}&card=${card}&rules=${rules}`,
    );
  }

  for (const chip of chips) {
    chip.addEventListener("click", () => {
      set(chip, { "aria-pressed": chip.getAttribute("aria-pressed") !== "true" });
      ask();
    });
  }
  form.addEventListener("change", ask);
  ask();
}
