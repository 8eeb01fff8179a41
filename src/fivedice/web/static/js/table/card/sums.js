// The rows of the card that are worked out, not filled in.

import { gettext } from "../../shared/messages.js";

/** @import { Player, Scorecard } from "../../shared/types.js" */
/** @typedef {{text: string, tone?: "good" | "quiet"}} Figure */
/** @typedef {{id: string, name: string, note?: string, figure: (player: Player) => Figure}} Sum */

/** @type {(points: number) => Figure} */
const bonus = (points) =>
  points ? { text: String(points), tone: "good" } : { text: "–", tone: "quiet" };

/**
 * @param {Player} player
 * @returns {Figure}
 */
function pace({ upper_bonus, upper_bonus_possible, upper_pace, left }) {
  if (left || !upper_bonus_possible) return { text: "–", tone: "quiet" };
  // Translators: in a narrow column: the upper bonus has been earned.
  if (upper_bonus) return { text: gettext("made"), tone: "good" };
  // Translators: in a narrow column: just enough so far for the upper bonus.
  if (!upper_pace) return { text: gettext("on pace"), tone: "quiet" };
  const points = Math.abs(upper_pace);
  // Translators: in a narrow column: more than enough so far for the upper bonus.
  if (upper_pace > 0) return { text: gettext("%(points)s ahead", { points }), tone: "good" };
  // Translators: in a narrow column: too little so far for the upper bonus.
  return { text: gettext("%(points)s behind", { points }) };
}

/**
 * @param {Scorecard} scorecard
 * @returns {{upper: Sum[], lower: Sum[], total: Sum}}
 */
export function sumsOf(scorecard) {
  const target = scorecard.upper_target;
  // Translators: in a narrow column: the upper bonus can no longer be earned.
  const missed = gettext("missed");
  /** @type {Sum} */
  const yahtzeeBonus = {
    id: "yahtzee_bonus",
    name: gettext("Yahtzee bonus"),
    // Translators: the bonus for each further Yahtzee.
    note: gettext("%(bonus)s each", { bonus: scorecard.yahtzee_bonus }),
    figure: (player) => bonus(player.yahtzee_bonus),
  };
  /** @type {Sum} */
  const race = {
    id: "pace",
    // Translators: the row that shows the progress towards the upper bonus.
    name: gettext("Race to %(target)s", { target }),
    // Translators: three dice of each face just earn the upper bonus.
    note: gettext("Three of each"),
    figure: pace,
  };
  /** @type {Sum} */
  const upperSubtotal = {
    id: "upper_subtotal",
    name: gettext("Upper subtotal"),
    figure: (player) => ({ text: String(player.upper_subtotal) }),
  };
  /** @type {Sum} */
  const upperBonus = {
    id: "upper_bonus",
    name: gettext("Upper bonus"),
    note: gettext("%(bonus)s for %(target)s or more", { bonus: scorecard.upper_bonus, target }),
    figure: (player) =>
      player.upper_bonus_possible ? bonus(player.upper_bonus) : { text: missed, tone: "quiet" },
  };
  return {
    upper: scorecard.upper_bonus ? [race, upperSubtotal, upperBonus] : [upperSubtotal],
    lower: [
      {
        id: "lower_subtotal",
        name: gettext("Lower subtotal"),
        figure: (player) => ({ text: String(player.lower_subtotal) }),
      },
      ...(scorecard.yahtzee_bonus ? [yahtzeeBonus] : []),
    ],
    total: {
      id: "total",
      name: gettext("Total"),
      figure: (player) => ({ text: String(player.total) }),
    },
  };
}
