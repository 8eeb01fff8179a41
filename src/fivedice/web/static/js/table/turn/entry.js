// Filling a box: with the dice on the table, by its points, or by tapping in real dice.

import { ask, closeDialog, openDialog } from "../../shared/dialog.js";
import { button, byId, faces, make, set } from "../../shared/dom.js";
import { diceEntry, keypad } from "../../shared/keypad.js";
import { gettext } from "../../shared/messages.js";
import { complain } from "../../shared/notices.js";
import { explain, explainButton } from "../coach/help.js";
import { tipsAreOn } from "../coach/tips.js";
import {
  allAlike,
  allDice,
  anotherYahtzee,
  isReadyForAnother,
  waitSentence,
} from "../sentences.js";
import { isInTurn } from "../sync/pending.js";
import { adder, needsAdding } from "./adder.js";

/** @import { Box } from "../../shared/types.js" */
/** @import { Coach } from "../coach/coach.js" */
/** @import { Table } from "../table.js" */

/**
 * A tap on an open box.
 * @param {Table} table
 * @param {Coach} coach
 * @param {number} seat
 * @param {Box} box
 */
export function play(table, coach, seat, box) {
  const { view } = table;
  const { name, due, bot, turn } = view.players[seat];
  if (!table.checkNotBlocked()) return;
  if (bot) complain(gettext("%(name)s plays its own card.", { name }));
  else if (!table.plays(seat))
    complain(gettext("That is %(name)s’s card, and this device does not play it.", { name }));
  else if (!due) complain(waitSentence(view, seat));
  else if (!isInTurn(view, seat, box.id)) complain(gettext("The boxes are filled in order."));
  else if (turn.dice.length && !turn.pending) score(table, coach, seat, box);
  // The server scores these dice once it has them.
  else if (turn.dice.length) table.send({ type: "enter", seat, box: box.id, dice: turn.dice });
  else if (view.dice === "virtual") {
    const rollFirst = make("b", {}, gettext("Roll the dice before choosing a box."));
    explain(table, box, make("p", {}, rollFirst));
  } else askForPoints(table, seat, box);
}

/**
 * @param {Table} table
 * @param {Coach} coach
 * @param {number} seat
 * @param {Box} box
 */
function score(table, coach, seat, box) {
  const { choices, joker, rolls_left } = table.view.players[seat].turn;
  if (!(box.id in choices)) return complain(joker ?? "");
  table.showCard(seat);
  coach.before(`score ${box.id}`, (warned) => {
    const { basis } = table;
    const send = () => table.send({ type: "score", seat, box: box.id }, basis);
    const paysElsewhere = Object.values(choices).some(Boolean);
    const stopsEarly = tipsAreOn() && table.view.dice === "virtual" && rolls_left > 0;
    if (warned || choices[box.id] > 0 || !(paysElsewhere || stopsEarly)) return send();
    const elsewhere = gettext("These dice would score in another box.");
    const question = {
      title: gettext("Take 0 in %(box)s?", { box: box.name }),
      text: paysElsewhere ? elsewhere : gettext("You can still roll again."),
      yes: gettext("Take 0"),
      no: gettext("Go back"),
    };
    ask(question, send);
  });
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Box} box
 */
function askForPoints(table, seat, box) {
  const { basis } = table;
  const player = table.view.players[seat];

  /**
   * @param {number | undefined} points
   * @param {number[]} [dice]
   */
  function enter(points, dice) {
    closeDialog();
    table.send({ type: "enter", seat, box: box.id, points, dice }, basis);
  }

  const { yahtzee } = allDice(table.view);
  // Kniffel's Joker pays a box's most, so it cannot make the few points of five 1s.
  const paysTheMost = player.joker_ready && !table.view.scorecard.has_joker_after_a_zero;
  const paying = box.values.filter(
    (points) =>
      points && !(paysTheMost && points in box.five_alike && points !== box.values.at(-1)),
  );
  const picks = paying.map((points, index) => {
    const joker = isReadyForAnother(player) && points in box.five_alike;
    const dice = box.face ? faces(Array(index + 1).fill(box.face)) : null;
    const pick = button(
      "pick",
      // With its dice, a Joker that is undone keeps its bonus for another box.
      () => enter(points, joker ? allAlike(table.view, box.five_alike[points]) : undefined),
      String(points),
      dice,
      joker && make("small", {}, yahtzee),
    );
    const label = joker ? gettext("%(points)s, another %(yahtzee)s", { points, yahtzee }) : null;
    set(pick, { value: points, "aria-label": label });
    return pick;
  });
  const scratch = button(
    "button large",
    () => enter(0),
    // Translators: a button that writes 0 in a box.
    gettext("Scratch (0)"),
  );
  set(scratch, { value: 0 });
  // The points alone may not show a Joker, which would then lose its bonus.
  const fiveAlike = button(
    "button large",
    () => askForFace(table, seat, (dice) => enter(undefined, dice)),
    // Translators: "it" is the roll for which a box is being filled.
    gettext("It was %(all)s alike", allDice(table.view)),
  );
  const shape = box.face ? "of-face" : picks.length === 1 ? "single" : "of-points";
  const grid = make("div", { class: `picks ${shape}` }, ...picks);
  const adding = needsAdding(box)
    ? adder(table, seat, box, grid, (dice, points) => enter(points, dice))
    : null;
  const typePoints = typeToFocus(box, [scratch, ...picks]);

  table.showCard(seat);
  openDialog({
    title: gettext("%(box)s for %(name)s", { box: box.name, name: player.name }),
    text: box.face ? `${box.pays}.` : `${box.needs}. ${box.pays}.`,
    body: [
      ...(adding?.body ?? [grid]),
      make("div", { class: "actions" }, scratch, isReadyForAnother(player) && fiveAlike),
      explainButton(table, box),
    ],
    onKey: (key) => (adding?.inUse() ? adding.onKey(key) : typePoints(key)),
  });
}

/**
 * Typing a number moves to its button, ready for Enter. Any other number chooses nothing.
 * @param {Box} box
 * @param {HTMLButtonElement[]} buttons
 */
function typeToFocus(box, buttons) {
  let typed = "";
  return (/** @type {string} */ key) => {
    if (key === "Backspace") typed = typed.slice(0, -1);
    else if (/^\d$/.test(key)) typed += key;
    else if (key !== "Enter" || document.activeElement instanceof HTMLButtonElement) return;
    const match = buttons.find(({ value }) => value === typed);
    const unfinished = key !== "Enter" && buttons.some(({ value }) => value.startsWith(typed));
    (match ?? byId("dialog-title")).focus();
    const problem = gettext("%(box)s cannot hold %(points)s.", { box: box.name, points: typed });
    complain(match || unfinished || !typed ? "" : problem);
    if (key === "Enter") typed = "";
  };
}

/**
 * @param {Table} table
 * @param {number} seat
 */
export const anotherYahtzeeButton = (table, seat) =>
  button("button large primary", () => askForYahtzee(table, seat), anotherYahtzee(table.view));

/**
 * @param {Table} table
 * @param {number} seat
 */
export function askForYahtzee(table, seat) {
  const { basis } = table;
  askForFace(table, seat, (dice) => table.send({ type: "show", seat, dice }, basis));
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {(dice: number[]) => unknown} onDice
 */
function askForFace(table, seat, onDice) {
  const { name, next_yahtzee_bonus: bonus } = table.view.players[seat];
  const { weights } = table.view.scorecard;
  const byColumn = gettext("The column’s weight counts for the bonus too, and a 0 earns none.");
  const earns = bonus
    ? gettext(
        "Another %(yahtzee)s for %(name)s! It earns a %(bonus)s bonus, and it still fills a box.",
        { name, bonus, ...allDice(table.view) },
      )
    : gettext(
        "Another Yahtzee for %(name)s! With the Yahtzee box scratched it earns no bonus, and it still fills a box.",
        { name },
      );
  const text = bonus && weights.length > 1 ? `${earns} ${byColumn}` : earns;
  const pad = keypad((pips) => {
    closeDialog();
    onDice(allAlike(table.view, pips));
  });
  openDialog({ title: gettext("Which face?"), text, ...pad });
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {number[]} dice any that are known already
 * @param {number} rollsLeft
 */
export function askForDice(table, seat, dice = [], rollsLeft = 0) {
  const { basis, view } = table;
  const entry = diceEntry(view.scorecard.dice_count, dice, (tapped) => {
    if (tapped.length < view.scorecard.dice_count) return;
    closeDialog();
    table.send({ type: "show", seat, dice: tapped, rolls_left: rollsLeft }, basis);
  });
  openDialog({
    title: gettext("%(name)s’s dice", view.players[seat]),
    text: dice.length
      ? gettext("Tap the other dice, in any order, to see what each box would pay.")
      : gettext("Tap all %(all)s, in any order, to see what each box would pay.", allDice(view)),
    ...entry,
  });
}
