// A filled box: what it holds, and the deliberate steps of undoing or correcting it.

import { button, fill, icon, make, namedFaces } from "../dom.js";
import { FACES, fiveOf } from "../keypad.js";
import { complain } from "../notices.js";
import { closeSheet, closing, menuOf, openSheet } from "../sheet.js";
import { explainButton } from "./help.js";
import { boxOf } from "./sentences.js";

/** @import { Entry, View } from "../types.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{label: string, claim: {points?: number, dice?: number[]}}} Claim */

/**
 * The seats that have an entry which this device may correct.
 * @param {Table} table
 */
export function correctable(table) {
  const { dice, abandoned, players } = table.view;
  if (dice !== "real" || abandoned) return [];
  return [...players.keys()].filter((seat) => players[seat].entries.length && table.mends(seat));
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Entry} entry
 */
export function showEntry(table, seat, entry) {
  const { view } = table;
  const player = view.players[seat];
  const bonus = entry.yahtzee_bonus ? ` It earned a ${entry.yahtzee_bonus} Yahtzee bonus.` : "";
  const undo = closing(() => table.send({ type: "undo", seat, version: view.version }));
  const correct = () => askForCorrection(table, seat, entry);
  const actions = [
    player.can_undo &&
      table.mends(seat) &&
      entry === player.entries.at(-1) &&
      button("button large", undo, icon("undo"), "Undo"),
    correctable(table).includes(seat) &&
      button("button large", correct, icon("pencil"), "Correct…"),
  ];
  openSheet({
    title: `${entry.points} in ${boxOf(view, entry.box).name}`,
    text: `${player.name} filled this box in round ${player.entries.indexOf(entry) + 1}.${bonus}`,
    body: [
      entry.dice && make("div", { class: "entry-dice" }, namedFaces(entry.dice)),
      ...entry.was.map(({ player: name, box, points }) =>
        make(
          "p",
          { class: "aside" },
          `Corrected from ${name}’s ${points} in ${boxOf(view, box).name}.`,
        ),
      ),
      actions.some(Boolean) && make("div", { class: "actions" }, ...actions),
      explainButton(table, boxOf(view, entry.box)),
    ],
  });
}

/**
 * From the menu, for those who have not found that a filled box can be tapped.
 * @param {Table} table
 */
export function chooseEntry(table) {
  const { view } = table;
  const seats = correctable(table);
  /** @param {number} seat */
  const entriesOf = (seat) => {
    const { name, entries } = view.players[seat];
    const items = entries.map((entry, round) => ({
      label: `Round ${round + 1}: ${entry.points} in ${boxOf(view, entry.box).name}`,
      act: () => askForCorrection(table, seat, entry),
    }));
    openSheet({ title: `Which of ${name}’s entries?`, body: [menuOf(items.reverse())] });
  };
  if (seats.length === 1) return entriesOf(seats[0]);
  const items = seats.map((seat) => ({
    label: view.players[seat].name,
    act: () => entriesOf(seat),
  }));
  openSheet({
    title: "Whose card has the mistake?",
    text: "You can also tap any filled box to correct it.",
    body: [menuOf(items)],
  });
}

/**
 * What the entry could say in a box. The first, where there is one, leaves it as it is.
 * @param {View} view
 * @param {number} seat
 * @param {Entry} entry
 * @param {string} boxId
 * @returns {Claim[]}
 */
function claimsFor(view, seat, entry, boxId) {
  const box = boxOf(view, boxId);
  /** @type {(points: number) => string} */
  const named = (points) => (points ? String(points) : "Scratch (0)");
  const same = entry.dice ? `Dice ${entry.dice.join(" ")}` : named(entry.points);
  const fits = entry.dice || box.values.includes(entry.points);
  const others = box.values.filter((points) => entry.dice || points !== entry.points);
  const jokers = view.players[seat].joker_ready ? FACES : [];
  return [
    { label: fits ? `${same} (as entered)` : "Choose…", claim: {} },
    ...others.map((points) => ({ label: named(points), claim: { points } })),
    ...jokers.map((pips) => ({
      label: `Another Yahtzee: five ${pips}s`,
      claim: { dice: fiveOf(pips) },
    })),
  ];
}

/**
 * Says so when the correction makes another entry move.
 * @param {View} view
 * @param {{seat: number, entry: Entry, toSeat: number, toBox: string}} change
 */
function tradeSentence(view, { seat, entry, toSeat, toBox }) {
  const [from, to] = [view.players[seat], view.players[toSeat]];
  const there = to.entries.find((candidate) => candidate !== entry && candidate.box === toBox);
  if (there) {
    const what = `${to.name}’s ${there.points} in ${boxOf(view, toBox).name}`;
    const vacated = boxOf(view, entry.box);
    return vacated.values.includes(there.points)
      ? `${what} will move to ${from.name}’s ${vacated.name}.`
      : `${what} is in the way, and does not fit in ${vacated.name}. Correct it first.`;
  }
  if (toSeat === seat) return "";
  const other = to.entries[from.entries.indexOf(entry)];
  if (!other) return `${from.name} will have that turn still to enter.`;
  const what = `${other.points} in ${boxOf(view, other.box).name}`;
  return `${to.name}’s entry of that round, ${what}, will go to ${from.name}.`;
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Entry} entry
 */
function askForCorrection(table, seat, entry) {
  const { view } = table;
  const player = view.players[seat];
  const people = [...view.players.entries()].filter(([number]) => table.mends(number));
  const who = make("select", {}, ...people.map(([n, { name }]) => new Option(name, String(n))));
  const where = make(
    "select",
    {},
    ...view.scorecard.boxes.map(({ id, name }) => new Option(name, id)),
  );
  const what = make("select");
  const trade = make("p", { class: "aside", role: "status" });
  who.value = String(seat);
  where.value = entry.box;
  /** @type {Claim[]} */
  let claims = [];

  function draw() {
    const [toSeat, toBox] = [Number(who.value), where.value];
    const chosen = what.value;
    claims = claimsFor(view, toSeat, entry, toBox);
    fill(what, ...claims.map(({ label }) => new Option(label, label, false, label === chosen)));
    const bonus = entry.yahtzee_bonus
      ? `The ${entry.yahtzee_bonus} bonus stays only if this is still five alike.`
      : "";
    trade.textContent = `${tradeSentence(view, { seat, entry, toSeat, toBox })} ${bonus}`;
  }

  async function save() {
    if (what.value === "Choose…") return complain("Choose the points for that box.");
    const toSeat = Number(who.value);
    const { claim } = claims[what.selectedIndex];
    const move = { type: "correct", seat, box: entry.box, to_seat: toSeat, to_box: where.value };
    if ((await table.send({ ...move, ...claim, version: view.version })) !== "made") return;
    closeSheet();
    table.look(toSeat);
  }

  /** @type {(name: string, select: HTMLElement) => HTMLElement} */
  const field = (name, select) => make("label", { class: "field" }, name, select);
  who.addEventListener("change", draw);
  where.addEventListener("change", draw);
  draw();
  openSheet({
    title: "Correct an entry",
    text:
      `Round ${player.entries.indexOf(entry) + 1} has ${entry.points} in ` +
      `${boxOf(view, entry.box).name} for ${player.name}. What should it say? ` +
      "The change stays marked on the card.",
    body: [
      people.length > 1 && field("Player", who),
      field("Box", where),
      field("Points", what),
      trade,
      make(
        "div",
        { class: "actions" },
        button("button large", closeSheet, "Cancel"),
        button("button large primary", save, "Save correction"),
      ),
    ],
  });
}
