// A move that the server has refused: naming it, and letting a person mend or drop it.

import { asRefusal, newId, request } from "../../shared/api.js";
import { ask, closeDialog, closing, dialogIsOpen, openDialog } from "../../shared/dialog.js";
import { button, fill, make } from "../../shared/dom.js";
import { FACES } from "../../shared/keypad.js";
import { gettext, ngettext } from "../../shared/messages.js";
import { complain, showNotice, takeNoticeDown } from "../../shared/notices.js";
import { allAlike, allDice, boxOf, factsOf, isReadyForAnother, pointsInBox } from "../sentences.js";
import { entryIn, sameEntryIn, unsentOf } from "./pending.js";

/** @import { Refusal } from "../../shared/api.js" */
/** @import { Move, View } from "../../shared/types.js" */
/** @import { Unsent } from "./queue.js" */
/** @import { Table } from "../table.js" */

const JUST_TAPPED_MS = 1500;

/** @param {Move} move */
const fillsABox = ({ type }) => type === "enter" || type === "score";

/**
 * The dice of an entry, if they were tapped in or its points give them away.
 * @type {(view: View, unsent: Unsent) => number[] | undefined}
 */
function diceOf(view, { entry }) {
  const face = entry && boxOf(view, entry.box).five_alike[entry.points];
  return entry?.dice ?? (face ? allAlike(view, face) : undefined);
}

/**
 * The waiting moves that undo an entry which was never saved, or put it back.
 * @type {(table: Table, unsent: Unsent) => Unsent[]}
 */
function movesAbout({ queue }, { id, move }) {
  if (!fillsABox(move)) return [];
  const later = queue.moves.slice(queue.moves.findIndex((other) => other.id === id) + 1);
  const sameBox = later.filter(
    (next) => next.move.seat === move.seat && next.move.box === move.box,
  );
  const filledAgainAt = sameBox.findIndex((next) => fillsABox(next.move));
  return filledAgainAt < 0 ? sameBox : sameBox.slice(0, filledAgainAt);
}

/** @type {(table: Table, moves: Unsent[]) => void} */
function drop(table, moves) {
  table.queue.drop(moves.flatMap((unsent) => [unsent, ...movesAbout(table, unsent)]));
  table.redraw();
}

/**
 * Sends a move in the place of a refused one, as chosen on the game as it is now.
 * @type {(table: Table, unsent: Unsent, move: Move, points?: number) => void}
 */
function mend(table, unsent, move, points) {
  const { saved, queue } = table;
  const obsolete = movesAbout(table, unsent);
  const basis = { version: saved.version, after: [] };
  const mended = unsentOf(saved, { points, ...move, ...basis }, unsent.cards);
  queue.replace({ ...mended, id: unsent.id, at: unsent.at });
  drop(table, obsolete);
}

/**
 * A button for each box that the Joker may fill. The server says which, and what they pay.
 * @type {(table: Table, unsent: Unsent, dice: number[]) => Promise<HTMLElement[]>}
 */
async function jokerButtons(table, unsent, dice) {
  const { id, version } = table.saved;
  const { seat = 0 } = unsent.move;
  const shown = { id: newId(), version, type: "show", seat, dice };
  /** @type {View} */
  const tried = await request("POST", `/games/${id}/moves?dry_run=true`, shown);
  return Object.entries(tried.players[seat].turn.choices).map(([box, points]) =>
    button(
      "button large primary",
      closing(() => mend(table, unsent, { type: "enter", seat, box, dice }, points)),
      gettext("%(points)s in %(box)s", factsOf(tried, { points, box })),
    ),
  );
}

/**
 * Fields for any box and points, which start with what was entered.
 * @type {(table: Table, unsent: Unsent) => HTMLElement}
 */
function entryFields(table, unsent) {
  const { saved } = table;
  const { seat = 0, box, points: entered } = unsent.move;
  const player = saved.players[seat];
  const dice = unsent.entry?.dice;
  const open = saved.scorecard.boxes.filter(({ id }) => !(id in player.boxes));
  const where = make(
    "select",
    {},
    // No other box stands in for the one that was entered, until a person chooses it.
    !open.some(({ id }) => id === box) && new Option("", ""),
    ...open.map(({ id, name }) => new Option(name, id, false, id === box)),
  );
  const what = make("select");

  function offerPoints() {
    /** @type {(label: string, claim: Partial<Move>, chosen?: boolean) => HTMLOptionElement} */
    const option = (label, claim, chosen) =>
      new Option(label, JSON.stringify(claim), false, chosen);
    if (!where.value) return fill(what);
    const values = boxOf(saved, where.value).values.map((points) =>
      option(points ? String(points) : gettext("Scratch (0)"), { points }, points === entered),
    );
    const jokers = (isReadyForAnother(player) ? FACES : []).map((face) =>
      option(gettext("Another %(yahtzee)s: %(all)s %(face)ss", { face, ...allDice(saved) }), {
        dice: allAlike(saved, face),
      }),
    );
    const asTapped = dice && gettext("Dice %(dice)s (as entered)", { dice: dice.join(" ") });
    fill(what, asTapped && option(asTapped, { dice }, true), ...values, ...jokers);
  }

  const save = () =>
    mend(table, unsent, { type: "enter", seat, box: where.value, ...JSON.parse(what.value) });
  where.addEventListener("change", offerPoints);
  offerPoints();
  return make(
    "div",
    { class: "fields" },
    make("label", { class: "field" }, gettext("Box"), where),
    make("label", { class: "field" }, gettext("Points"), what),
    button(
      "button large primary",
      () => (where.value ? closing(save)() : where.focus()),
      gettext("Save this entry"),
    ),
  );
}

/**
 * For a turn that another device has entered differently.
 * @type {(table: Table, unsent: Unsent) => HTMLElement | false}
 */
function replacingButton(table, unsent) {
  const { saved, pass } = table;
  const { move, entry } = unsent;
  const player = saved.players[move.seat ?? 0];
  const theirs = entryIn(player, move.box) ?? player.entries.at(-1);
  if (!entry || !theirs || theirs.version <= move.version) return false;
  if (saved.finished && !pass.creator) return false;
  const claim = entry.dice ? { dice: entry.dice } : { points: entry.points };
  const correction = {
    type: "correct",
    seat: move.seat,
    box: theirs.box,
    to_box: entry.box,
    ...claim,
  };
  const label = gettext("Replace %(old)s with %(new)s", {
    old: pointsInBox(saved, theirs),
    new: pointsInBox(saved, entry),
  });
  return button(
    "button large primary",
    closing(() => mend(table, unsent, correction)),
    label,
  );
}

/** @type {(table: Table, unsent: Unsent, refusal: Refusal) => Promise<HTMLElement | false>} */
async function waysToMend(table, unsent, { code }) {
  const { saved } = table;
  const { move } = unsent;
  const mayMove = move.seat === undefined ? table.pass.creator : table.plays(move.seat);
  if (saved.dice === "virtual" || saved.abandoned || !mayMove) return false;
  if (!fillsABox(move)) {
    const again = closing(() => mend(table, unsent, move));
    return button("button large primary", again, gettext("Try again"));
  }
  const isFull = saved.players[move.seat ?? 0].entries.length === saved.scorecard.boxes.length;
  const replace = code === "stale_version" && replacingButton(table, unsent);
  if (isFull) return replace;
  const dice = code.startsWith("joker") && diceOf(saved, unsent);
  // Without an answer, any box can still be chosen.
  const boxes = dice && (await jokerButtons(table, unsent, dice).catch((e) => void asRefusal(e)));
  if (!boxes && !replace) return entryFields(table, unsent);
  const enterAnother = () => fill(ways, entryFields(table, unsent));
  const other = button(
    "button large",
    enterAnother,
    boxes ? gettext("It was something else") : gettext("It was another turn"),
  );
  const ways = make("div", { class: "fields" }, ...(boxes || [replace]), other);
  return ways;
}

/** @param {Table} table */
function askToDropAll(table) {
  const { moves } = table.queue;
  const question = {
    title: gettext("Drop every move that is waiting?"),
    text: moves.map(({ failure }) => failure).join(" "),
    yes: gettext("Drop them"),
    no: gettext("Keep them"),
    danger: true,
  };
  ask(question, () => drop(table, moves));
}

/** @type {{id: string, button: HTMLElement} | null} the move that the dialog was last opened for */
let onShow = null;

/** @type {(table: Table, refused: {unsent: Unsent, refusal: Refusal}) => Promise<void>} */
export async function askToMend(table, { unsent, refusal }) {
  const ways = await waysToMend(table, unsent, refusal);
  const dropIt = closing(() => drop(table, [unsent]));
  // Translators: "it" is a move that could not be saved.
  onShow = { id: unsent.id, button: button("button large", dropIt, gettext("Drop it")) };
  const all = button("button quiet", () => askToDropAll(table), gettext("Drop all that wait…"));
  openDialog({
    title: unsent.failure,
    text: reasonFor(table, unsent, refusal),
    body: [ways, onShow.button, table.queue.moves.length > 1 && all],
  });
}

/** @type {(table: Table, unsent: Unsent, refusal: Refusal) => string} */
function reasonFor({ saved }, { move }, { code, message }) {
  const latest = saved.players[move.seat ?? -1]?.entries.at(-1);
  if (code !== "stale_version" || !latest || latest.version <= move.version) return message;
  return `${gettext("That card has changed on another device.")} ${latest.words}`;
}

/**
 * A refused entry needs no fixing if a person has undone it, or written it on another device.
 * @type {(table: Table, refused: {unsent: Unsent, refusal: Refusal}) => boolean}
 */
function settleUnasked(table, { unsent, refusal }) {
  const { saved, queue } = table;
  const { seat } = unsent.move;
  const [about, dice] = [movesAbout(table, unsent), diceOf(saved, unsent)];
  const same = refusal.code === "stale_version" && sameEntryIn(saved, unsent);
  if (same) queue.settle(unsent, same.version);
  else if (about.at(-1)?.move.type !== "undo") return false;
  else if (dice && refusal.code.startsWith("joker"))
    mend(table, unsent, { type: "show", seat, dice });
  else drop(table, [unsent]);
  return true;
}

/**
 * A word is enough for someone who is still looking at what they tapped, if nothing is lost.
 * @type {(table: Table, unsent: Unsent, refusal: Refusal) => void}
 */
function settleAtOnce(table, unsent, { code, message }) {
  const { saved, queue } = table;
  const { move, failure, at } = unsent;
  const movedOn = dialogIsOpen() || document.hidden || queue.moves.length > 1;
  const isLooking = !movedOn && Date.now() - at < JUST_TAPPED_MS;
  const dice = code.startsWith("joker") && move.type === "enter" && diceOf(saved, unsent);
  const writesDown = saved.dice === "real" && (fillsABox(move) || move.type === "correct");
  // With the Joker on the table, the card shows the boxes that can take it.
  if (isLooking && dice) mend(table, unsent, { type: "show", seat: move.seat, dice });
  else if (move.type === "roll" || (isLooking && !writesDown)) drop(table, [unsent]);
  else return;
  complain(`${failure} ${message}`);
}

/** @param {Table} table */
export function mountRefused(table) {
  const { queue } = table;
  table.onRefusedMove = (unsent, refusal) => settleAtOnce(table, unsent, refusal);

  table.onChange(() => {
    if (queue.refused.some((refused) => settleUnasked(table, refused))) return table.redraw();
    const [first] = queue.refused;
    if (onShow?.button.isConnected && !queue.moves.some(({ id }) => id === onShow?.id)) {
      onShow = null;
      closeDialog();
    }
    if (!first) return takeNoticeDown("refused");
    const { unsent, refusal } = first;
    const others = queue.moves.length - 1;
    const kept = ngettext("%(count)s more move is kept.", "%(count)s more moves are kept.", others);
    const text = [unsent.failure, reasonFor(table, unsent, refusal), others ? kept : ""].join(" ");
    const fix = () => askToMend(table, queue.refused[0]);
    // Translators: a button beside a move that could not be saved.
    const action = button("button quiet", fix, gettext("Fix it"));
    showNotice("refused", text.trim(), { action, calm: first.waits });
  });
}
