// The guided game: each step is explained the first time it comes up.

import { byId, set } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @import { Table } from "./table.js" */

/**
 * The steps that apply now, the most pressing first.
 * @param {Table} table
 * @returns {[string, string][]}
 */
function stepsNow({ view, turn, acting, watching }) {
  if (acting === null || watching) return [];
  const { boxes, upper_target, upper_bonus } = view.scorecard;
  const { entries, joker_ready, next_yahtzee_bonus: bonus } = view.players[acting];
  const [virtual, rolled] = [view.dice === "virtual", turn.dice.length > 0];
  // Real dice are mostly not seen, so their tips come ahead of the moment.
  const unseen = !virtual && !rolled;
  const goal = `Fill the ${boxes.length} boxes, one each turn, for as many points as you can.`;
  const earns = bonus ? `They earn a ${bonus} bonus` : "With 0 in that box they earn no bonus";
  const joker = `Your Yahtzee box is filled, so five alike are a Joker. ${earns}.`;
  const giveUp = "Give up a box that is worth little, or hard to get.";
  /** @type {[string, boolean, string][]} */
  const steps = [
    [
      "joker",
      unseen
        ? entries.at(-1)?.box === view.scorecard.yahtzee_box && joker_ready
        : turn.joker !== null,
      `${joker} ${turn.joker ?? "Tap “Another Yahtzee!” to see where they may go."}`,
    ],
    [
      "zero",
      unseen
        ? entries.length === 2
        : !turn.pending && !turn.rolls_left && !Object.values(turn.choices).some(Boolean),
      `When no open box pays for the dice, one must take a 0. ${giveUp}`,
    ],
    [
      "roll",
      !rolled && (virtual || !entries.length),
      virtual
        ? `${goal} A turn has up to three rolls. Tap Roll for the first.`
        : `${goal} Roll your five dice up to three times, keeping any you like in between. ` +
          "Then tap the box that they go in.",
    ],
    [
      "keep",
      virtual && turn.rolls_left === 2,
      "Tap the dice that you like, such as a pair, and roll the others again. Or stop now, " +
        "and tap a box for the points that it shows.",
    ],
    [
      "box",
      rolled && (turn.rolls_left < 2 || entries.length > 0),
      "Each open box shows what these dice pay there. Tap one to end your turn. " +
        "Each box is used only once.",
    ],
    [
      "bonus",
      !rolled && entries.length === 1,
      `Get ${upper_target} in Ones to Sixes together, and you earn ${upper_bonus} more. Three of ` +
        `each face is just enough. “Race to ${upper_target}” shows how you are doing.`,
    ],
  ];
  return steps.filter(([, applies]) => applies).map(([name, , words]) => [name, words]);
}

/** @type {string[] | null} the steps that have been explained, or null if tips are off */
let explained = JSON.parse(recall("tips") ?? "null");
let showing = "";

export const tipsAreOn = () => explained !== null;

/** @param {string[] | null} steps */
function note(steps) {
  explained = steps;
  remember("tips", JSON.stringify(steps));
}

/**
 * @param {Table} table
 * @param {boolean} [done] whether the player has put the tip on show away
 */
function draw(table, done) {
  const steps = stepsNow(table);
  const passed = done || !steps.some(([name]) => name === showing);
  if (explained && showing && passed) note([...explained, showing]);
  const [name, words] = steps.find(([step]) => explained?.includes(step) === false) ?? ["", ""];
  showing = name;
  byId("tip").hidden = !name;
  set(byId("tip"), { "data-step": name });
  if (byId("tip-text").textContent !== words) byId("tip-text").textContent = words;
}

/**
 * @param {Table} table
 * @param {boolean} on
 */
export function setTips(table, on) {
  showing = "";
  note(on ? [] : null);
  draw(table);
}

/** @param {Table} table */
export function mountTips(table) {
  byId("tip-done").addEventListener("click", () => draw(table, true));
  byId("tip-skip").addEventListener("click", () => setTips(table, false));
  table.onChange(() => draw(table));
}
