// The rows of the card that are worked out, not filled in.

/** @import { Player, Scorecard } from "../types.js" */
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
  if (upper_bonus) return { text: "made", tone: "good" };
  if (upper_pace > 0) return { text: `${upper_pace} ahead`, tone: "good" };
  return upper_pace ? { text: `${-upper_pace} behind` } : { text: "on pace", tone: "quiet" };
}

/**
 * @param {Scorecard} scorecard
 * @returns {{upper: Sum[], lower: Sum[], total: Sum}}
 */
export function sumsOf(scorecard) {
  /** @type {Sum} */
  const yahtzeeBonus = {
    id: "yahtzee_bonus",
    name: "Yahtzee bonus",
    note: `${scorecard.yahtzee_bonus} each`,
    figure: (player) => bonus(player.yahtzee_bonus),
  };
  return {
    upper: [
      {
        id: "pace",
        name: `Race to ${scorecard.upper_target}`,
        note: "Three of each",
        figure: pace,
      },
      {
        id: "upper_subtotal",
        name: "Upper subtotal",
        figure: (player) => ({ text: String(player.upper_subtotal) }),
      },
      {
        id: "upper_bonus",
        name: "Upper bonus",
        note: `${scorecard.upper_bonus} for ${scorecard.upper_target} or more`,
        figure: (player) =>
          player.upper_bonus_possible
            ? bonus(player.upper_bonus)
            : { text: "missed", tone: "quiet" },
      },
    ],
    lower: [
      {
        id: "lower_subtotal",
        name: "Lower subtotal",
        figure: (player) => ({ text: String(player.lower_subtotal) }),
      },
      ...(scorecard.yahtzee_bonus ? [yahtzeeBonus] : []),
    ],
    total: { id: "total", name: "Total", figure: (player) => ({ text: String(player.total) }) },
  };
}
