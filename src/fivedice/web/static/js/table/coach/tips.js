// The guided game: each step is explained the first time it comes up.

import { byId, set } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext } from "../../shared/messages.js";
import { beginnersCard } from "../card/beginner.js";
import { allDice } from "../sentences.js";

/** @import { Table } from "../table.js" */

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
  const goal = gettext("Fill the %(boxes)s boxes, one each turn, for as many points as you can.", {
    boxes: boxes.length,
  });
  const names = beginnersCard ? [gettext("Tap a name to see what that box needs.")] : [];
  const joker = bonus
    ? gettext(
        "Your %(yahtzee)s box is filled, so %(all)s alike are a Joker. They earn a %(bonus)s bonus.",
        { bonus, ...allDice(view) },
      )
    : gettext(
        "Your Yahtzee box is filled, so %(all)s alike are a Joker. With 0 in that box they earn no bonus.",
        allDice(view),
      );
  // Translators: "they" are five dice that are alike.
  const tapIt = gettext("Tap “Another %(yahtzee)s!” to see where they may go.", allDice(view));
  const whereTo = turn.joker ?? tapIt;
  const howToRoll = virtual
    ? gettext("A turn has up to three rolls. Tap Roll for the first.")
    : gettext(
        "Roll your %(all)s dice up to three times, keeping any you like in between. Then tap the box that they go in.",
        allDice(view),
      );
  /** @type {[string, boolean, string][]} */
  const steps = [
    [
      "joker",
      unseen
        ? view.scorecard.yahtzee_boxes.includes(entries.at(-1)?.box ?? "") && joker_ready
        : turn.joker !== null,
      `${joker} ${whereTo}`,
    ],
    [
      "zero",
      unseen
        ? entries.length === 2
        : !turn.pending && !turn.rolls_left && !Object.values(turn.choices).some(Boolean),
      gettext(
        "When no open box pays for the dice, one must take a 0. Give up a box that is worth little, or hard to get.",
      ),
    ],
    ["roll", !rolled && (virtual || !entries.length), [goal, ...names, howToRoll].join(" ")],
    [
      "keep",
      virtual && turn.rolls_left === 2,
      gettext(
        "Tap the dice that you like, such as a pair, and roll the others again. Or stop now, and tap a box for the points that it shows.",
      ),
    ],
    [
      "box",
      rolled && (turn.rolls_left < 2 || entries.length > 0),
      gettext(
        "Each open box shows what these dice pay there. Tap one to end your turn. Each box is used only once.",
      ),
    ],
    [
      "bonus",
      upper_bonus > 0 && !rolled && entries.length === 1,
      gettext(
        "Get %(target)s in Ones to Sixes together, and you earn %(bonus)s more. The bar under Sixes shows how you are doing.",
        { target: upper_target, bonus: upper_bonus },
      ),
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
