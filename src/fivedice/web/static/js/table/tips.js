// The guided game: each step is explained the first time it comes up.

import { byId, set } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @import { Table } from "./table.js" */

/**
 * The steps that apply now, the most pressing first.
 * @param {Table} table
 * @returns {[string, string][]}
 */
function stepsNow({ view, turn, acting, lookingOn }) {
  if (acting === null || lookingOn) return [];
  const { boxes, upper_target, upper_bonus } = view.sheet;
  const player = view.players[acting];
  const [virtual, rolled] = [view.dice === "virtual", turn.dice.length > 0];
  const goal = `Fill the card’s ${boxes.length} boxes, one each turn, for as many points as you can.`;
  const again = turn.yahtzee_bonus ? `earns a ${turn.yahtzee_bonus} bonus, and ` : "";
  /** @type {[string, boolean, string][]} */
  const steps = [
    [
      "joker",
      turn.joker !== null,
      `Five alike again! That ${again}still has to fill a box. ${turn.joker}`,
    ],
    [
      "zero",
      rolled && !turn.rolls_left && !Object.values(turn.choices).some(Boolean),
      "No open box pays for these dice, so one must take a 0. Give up a box that is worth " +
        "little, or hard to get.",
    ],
    [
      "roll",
      !rolled,
      virtual
        ? `${goal} A turn has up to three rolls. Tap Roll for the first.`
        : `${goal} Roll your five dice up to three times, keeping any you like in between. ` +
          "Then tap the box that they go in.",
    ],
    [
      "keep",
      virtual && turn.rolls_left === 2,
      "Tap the dice that you like, such as a pair or some in a row. Then roll the others again.",
    ],
    [
      "box",
      rolled && turn.rolls_left < 2,
      `Each open box shows what these dice pay there. ${turn.rolls_left ? "Roll once more, or tap" : "Tap"} ` +
        "a box to end your turn. Each box is used only once.",
    ],
    [
      "bonus",
      !rolled && boxes.some(({ id, face }) => face && id in player.boxes),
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
