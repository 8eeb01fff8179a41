// Correcting an entry. The server says what a correction would do, before it can be saved.

import { asRefusal, newId, request } from "../../shared/api.js";
import { closeDialog, menuOf, openDialog } from "../../shared/dialog.js";
import { button, fill, make, set } from "../../shared/dom.js";
import { FACES } from "../../shared/keypad.js";
import { gettext } from "../../shared/messages.js";
import { complain } from "../../shared/notices.js";
import { allAlike, allDice, boxOf, factsOf } from "../sentences.js";
import { entryIn } from "../sync/pending.js";
import { changedCards, outcomeOf } from "./outcome.js";

/** @import { Entry, Move, Player, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */
/** @typedef {{label: string, claim: {points?: number, dice?: number[]}}} Claim */

const NOTHING_YET = gettext(
  "What your change does to the cards will show here, before you save it.",
);
const ASK_AGAIN_MS = 2000;
const STALE = gettext("That card has changed on another device. Close this, and have a look.");

/**
 * The seats that have an entry which this device may correct.
 * @param {Table} table
 */
export function correctable(table) {
  const { dice, abandoned, players } = table.view;
  if (dice !== "real" || abandoned) return [];
  return [...players.keys()].filter(
    (seat) => players[seat].entries.length && table.mayCorrect(seat),
  );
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
      label: gettext("Round %(round)s: %(points)s in %(box)s", {
        round: round + 1,
        ...factsOf(view, entry),
      }),
      act: () => askForCorrection(table, seat, entry),
    }));
    openDialog({
      title: gettext("Which of %(name)s’s entries?", { name }),
      body: [menuOf(items.reverse())],
    });
  };
  if (seats.length === 1) return entriesOf(seats[0]);
  const items = seats.map((seat) => ({
    label: view.players[seat].name,
    act: () => entriesOf(seat),
  }));
  openDialog({
    title: gettext("Whose card has the mistake?"),
    text: gettext("You can also tap any filled box to correct it."),
    body: [menuOf(items)],
  });
}

/** @param {Entry} entry */
function labelAsEntered({ dice, points }) {
  if (dice) return gettext("Dice %(dice)s (as entered)", { dice: dice.join(" ") });
  if (points) return gettext("%(points)s (as entered)", { points });
  return gettext("Scratch (0) (as entered)");
}

/**
 * What the entry could say in a box. The first leaves its points or its dice as they are.
 * @param {View} view
 * @param {Entry} entry
 * @param {string} boxId
 * @param {boolean} withJokers
 * @returns {Claim[]}
 */
function claimsFor(view, entry, boxId, withJokers) {
  /** @type {(points: number) => string} */
  const named = (points) => (points ? String(points) : gettext("Scratch (0)"));
  const others = boxOf(view, boxId).values.filter(
    (points) => entry.dice || points !== entry.points,
  );
  return [
    { label: labelAsEntered(entry), claim: {} },
    ...others.map((points) => ({ label: named(points), claim: { points } })),
    ...(withJokers ? FACES : []).map((pips) => ({
      // Translators: the face is a digit, as in "five 6s".
      label: gettext("Another %(yahtzee)s: %(all)s %(face)ss", { face: pips, ...allDice(view) }),
      claim: { dice: allAlike(view, pips) },
    })),
  ];
}

/**
 * The game as it would be after a move, with the cards as they are now.
 * @param {Table} table
 * @param {Move} move
 * @param {Table["basis"]} basis
 */
async function tryMove(table, move, basis) {
  await table.allSaved();
  const before = table.saved;
  const path = `/games/${before.id}/moves?dry_run=true`;
  /** @type {View} */
  const after = await request("POST", path, { id: newId(), ...move, ...basis });
  return { before, after };
}

/**
 * Whether the entry would stand in a round in which this player could have had a Joker.
 * Which round that is after a change of player is for the server to say, so this asks it.
 * @param {Table} table
 * @param {Move} move
 * @param {Table["basis"]} basis
 */
async function couldBeJoker(table, { seat = 0, box, to_seat = seat, to_box }, basis) {
  /** @type {(player: Player, box?: string) => boolean} */
  const lateEnough = (player, box) =>
    player.joker_from !== null &&
    player.entries.findIndex((entry) => entry.box === box) + 1 >= player.joker_from;
  if (to_seat === seat) return lateEnough(table.view.players[seat], box);
  if (table.view.players[to_seat].joker_from === null) return false;
  const scratched = { type: "correct", seat, box, to_seat, to_box, points: 0 };
  const tried = await tryMove(table, scratched, basis).catch((error) => void asRefusal(error));
  return tried !== undefined && lateEnough(tried.after.players[to_seat], to_box);
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Entry} chosen
 */
export function askForCorrection(table, seat, chosen) {
  const { view, basis } = table;
  const player = view.players[seat];
  const entry = entryIn(player, chosen.box);
  if (!entry) return complain(gettext("That entry has been taken back meanwhile."));
  const people = [...view.players.entries()].filter(([number]) => table.mayCorrect(number));
  const who = make("select", {}, ...people.map(([n, { name }]) => new Option(name, String(n))));
  const where = make(
    "select",
    {},
    ...view.scorecard.boxes.map(({ id, name }) => new Option(name, id)),
  );
  const what = make("select");
  const outcome = make("div", { class: "outcome", role: "status" });
  const saveButton = button("button large primary", save, gettext("Save correction"));
  who.value = String(seat);
  where.value = entry.box;
  /** @type {Claim[]} */
  let claims = [];
  /** @type {{move: Move, before: View, after: View} | null} the correction whose result is on show */
  let shown = null;
  let [asked, asking, refusal] = [0, false, gettext("Change something first.")];

  /** @returns {Move} */
  const target = () => ({
    type: "correct",
    seat,
    box: chosen.box,
    to_seat: Number(who.value),
    to_box: where.value,
  });

  /** @type {(withJokers: boolean) => void} */
  const offer = (withJokers) => {
    const kept = what.value;
    claims = claimsFor(view, entry, where.value, withJokers);
    const values = claims.map(({ claim }) => JSON.stringify(claim));
    const options = claims.map(
      ({ label }, n) => new Option(label, values[n], false, values[n] === kept),
    );
    if (values.join() !== [...what.options].map(({ value }) => value).join())
      fill(what, ...options);
  };

  /** @param {boolean} busy */
  function setAsking(busy) {
    asking = busy;
    set(saveButton, { "aria-disabled": busy });
    set(outcome, { "aria-busy": busy });
  }

  async function preview() {
    asked += 1;
    const mine = asked;
    shown = null;
    setAsking(true);
    complain("");
    offer(claims.some(({ claim }) => claim.dice));
    try {
      const withJokers = await couldBeJoker(table, target(), basis);
      if (mine !== asked) return;
      offer(withJokers);
      const move = { ...target(), ...claims[what.selectedIndex].claim };
      const untouched = move.to_seat === seat && move.to_box === chosen.box && !what.selectedIndex;
      const tried = untouched ? null : await tryMove(table, move, basis);
      if (mine !== asked) return;
      shown = tried && { move, ...tried };
      refusal = gettext("That is what the card already says. Change something first.");
      fill(outcome, tried ? outcomeOf(tried.before, tried.after) : NOTHING_YET);
    } catch (error) {
      if (mine !== asked) return;
      const { code, message } = asRefusal(error);
      refusal = code === "stale_version" ? STALE : message;
      const again = button("button quiet", preview, gettext("Try again"));
      fill(outcome, refusal, code === "unreachable" && again);
      const stillWanted = () => mine === asked && outcome.closest("dialog[open]");
      if (code === "unreachable") setTimeout(() => stillWanted() && preview(), ASK_AGAIN_MS);
    }
    setAsking(false);
  }

  function save() {
    if (asking) return;
    if (!shown) return complain(refusal);
    closeDialog();
    table.send(shown.move, basis, changedCards(shown.before, shown.after));
  }

  /** @type {(name: string, select: HTMLElement) => HTMLElement} */
  const field = (name, select) => make("label", { class: "field" }, name, select);
  for (const select of [who, where, what]) select.addEventListener("change", preview);
  openDialog({
    title: gettext("Correct an entry"),
    text: gettext(
      "Round %(round)s has %(points)s in %(box)s for %(name)s. What should it say? The change stays marked on the card.",
      { round: player.entries.indexOf(entry) + 1, name: player.name, ...factsOf(view, entry) },
    ),
    body: [
      people.length > 1 && field(gettext("Player"), who),
      field(gettext("Box"), where),
      field(gettext("Points"), what),
      outcome,
      make(
        "div",
        { class: "actions" },
        button("button large", closeDialog, gettext("Cancel")),
        saveButton,
      ),
    ],
  });
  preview();
}
