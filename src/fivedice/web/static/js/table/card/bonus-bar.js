// The way to the upper bonus, as one bar for each column of a card.

import { make } from "../../shared/dom.js";

/** @import { Player, Scorecard } from "../../shared/types.js" */

/**
 * @param {Scorecard} scorecard
 * @param {Player} player
 * @param {number} column
 */
export function bonusBar({ upper_target }, { sums }, column) {
  const [pace, subtotal, bonus] = ["pace", "upper_subtotal", "upper_bonus"].map(
    (row) => sums[row][column],
  );
  const isMade = bonus.points > 0;
  const isMissed = !isMade && pace.text === "–";
  const words = isMade ? `+${bonus.points}` : isMissed ? bonus.text : pace.text;
  const bar = make("i");
  bar.style.setProperty("--share", String(Math.min(1, subtotal.points / upper_target)));
  return make(
    "span",
    { class: "bonus-bar", "data-tone": pace.tone, "data-made": isMade, "data-missed": isMissed },
    make("b", {}, String(subtotal.points)),
    " ",
    make("small", {}, words),
    bar,
  );
}
