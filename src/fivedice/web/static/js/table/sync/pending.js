// How a move looks while it waits to be saved. Only the server scores, so totals stay as saved.

import { newId } from "../../shared/api.js";
import { gettext } from "../../shared/messages.js";
import { factsOf } from "../sentences.js";

/** @import { Basis, Entry, Move, Player, Turn, View } from "../../shared/types.js" */
/** @import { Unsent } from "./queue.js" */

/** @type {any} stands for points that the server has yet to work out */
const NOT_SCORED_YET = "…";

/** @type {(seat: number | null) => Turn} */
const noDice = (seat) => ({
  seat,
  dice: [],
  held: [],
  rolls_left: 3,
  choices: {},
  yahtzee_bonus: 0,
  joker: null,
  words: null,
  cheer: null,
});

/** @type {(player: Player, box: string | undefined) => Entry | undefined} */
export const entryIn = (player, box) => player.entries.find((entry) => entry.box === box);

/**
 * Whether the order of the boxes lets this open one be filled next.
 * @type {(view: View, seat: number, box: string) => boolean}
 */
export const isInTurn = ({ scorecard, players }, seat, box) =>
  !scorecard.in_order || scorecard.boxes[players[seat].entries.length]?.id === box;

/**
 * @param {View} view
 * @param {Player} player
 * @param {Move} move
 * @returns {Entry | undefined}
 */
function entryWrittenBy(view, { name, turn, undone }, { type, box, points: given, dice: tapped }) {
  if (type === "redo") return undone.at(-1)?.entry;
  if (!box || !["enter", "score"].includes(type)) return undefined;
  const dice = type === "score" ? turn.dice : (tapped ?? null);
  const points = given ?? (tapped ? undefined : turn.choices[box]) ?? NOT_SCORED_YET;
  // The server's commonest sentence, so that the line seldom changes when the answer comes.
  const facts = { name, ...factsOf(view, { points, box }) };
  const words = gettext("%(name)s scored %(points)s in %(box)s.", facts);
  return { box, points, dice, words, yahtzee_bonus: 0, version: 0, was: [] };
}

/**
 * @param {View} view
 * @param {Player} player
 * @param {Move} move
 * @param {Entry | undefined} entry the one that the move writes, or else the one that it is about
 */
function failureOf(view, { name }, { type }, entry) {
  if (type === "roll") return gettext("%(name)s’s dice were not rolled.", { name });
  if (type === "show") return gettext("%(name)s’s dice were not saved.", { name });
  if (type === "leave") return gettext("%(name)s was not taken out of the game.", { name });
  if (type === "abandon") return gettext("The game was not abandoned.");
  if (!entry) return gettext("The move was not saved.");
  const facts = { name, ...factsOf(view, entry) };
  switch (type) {
    case "undo":
      return gettext("%(name)s’s %(points)s in %(box)s was not taken back.", facts);
    case "redo":
      return gettext("%(name)s’s %(points)s in %(box)s was not put back.", facts);
    case "correct":
      return gettext("The correction of %(name)s’s %(points)s in %(box)s was not saved.", facts);
    default:
      return gettext("%(name)s’s %(points)s in %(box)s was not saved.", facts);
  }
}

/**
 * @param {View} view as the page shows it
 * @param {Move & Basis} move
 * @param {Unsent["cards"]} cards
 * @returns {Unsent}
 */
export function unsentOf(view, move, cards) {
  const player = view.players[move.seat ?? view.turn.seat ?? 0];
  const entry = entryWrittenBy(view, player, move);
  const failure = failureOf(view, player, move, entry ?? entryIn(player, move.box));
  const rollsLeft = move.type === "roll" ? view.turn.rolls_left : undefined;
  // Points that come with dice are only for showing. The server scores the dice itself.
  const sent = move.dice ? { ...move, points: undefined } : move;
  return { id: newId(), move: sent, failure, at: Date.now(), entry, cards, rollsLeft };
}

/**
 * @param {View} view
 * @param {Unsent} unsent
 */
export function waitingSentence(view, { entry }) {
  const waiting = entry
    ? gettext("%(points)s in %(box)s is waiting to be saved.", factsOf(view, entry))
    : gettext("The last move is waiting to be saved.");
  return `${waiting} ${gettext("Play goes on as soon as fivedice answers.")}`;
}

/**
 * Whether the saved game already has what this move would do.
 * @param {View} saved
 * @param {Unsent} unsent
 */
export function isShownIn(saved, unsent) {
  const { move, entry, rollsLeft } = unsent;
  if (entry) return sameEntryIn(saved, unsent) !== undefined;
  if (saved.version <= move.version + move.after.length) return false;
  if (rollsLeft !== undefined) return saved.turn.rolls_left < rollsLeft;
  // The box can also be empty because someone else has corrected its entry.
  const undone = move.type === "undo" ? saved.players[move.seat ?? 0].undone.at(-1) : undefined;
  return undone !== undefined && undone.entry.box === move.box && undone.version > move.version;
}

/**
 * The entry that this move would write, if it has been saved since the move was chosen.
 * @param {View} saved
 * @param {Unsent} unsent
 */
export function sameEntryIn(saved, { move, entry }) {
  const there = entry && entryIn(saved.players[move.seat ?? 0], entry.box);
  if (!there || there.version <= move.version) return undefined;
  // Equal points are another entry if only one of the two is a Joker.
  const isSame = entry.dice
    ? String([...(there.dice ?? [])].sort()) === String([...entry.dice].sort())
    : there.points === entry.points;
  return isSame ? there : undefined;
}

/**
 * @param {Player} player
 * @param {number} seat
 * @param {Unsent} unsent
 * @param {number} version the one that the move is likely to make
 * @returns {Player}
 */
function playerAfter(player, seat, { move, entry, cards }, version) {
  if (cards?.[seat]) return { ...player, entries: cards[seat], undone: [] };
  if (seat !== move.seat) return player;
  const entries = [...player.entries];
  if (entry && !entryIn(player, entry.box)) {
    const putBack = move.type === "redo" ? player.undone.at(-1) : undefined;
    entries.splice(putBack ? putBack.in_round - 1 : entries.length, 0, {
      ...entry,
      version,
      pending: true,
    });
    const undone = putBack ? player.undone.slice(0, -1) : [];
    return { ...player, entries, undone, can_undo: true, turn: noDice(seat) };
  }
  const turn = move.type === "undo" ? entries.findIndex(({ box }) => box === move.box) : -1;
  if (turn >= 0) {
    const [taken] = entries.splice(turn, 1);
    const undone = [
      ...player.undone,
      { entry: { ...taken, pending: true }, in_round: turn + 1, version },
    ];
    // Its dice come back to the table, as they do on the server.
    const shown = { dice: taken.dice ?? [], rolls_left: 0, pending: true };
    return { ...player, entries, undone, turn: { ...noDice(seat), ...shown } };
  }
  if (move.type === "leave") return { ...player, left: true, undone: [] };
  if (move.type !== "show") return player;
  const shown = { dice: move.dice ?? [], rolls_left: move.rolls_left ?? 0, pending: true };
  return { ...player, turn: { ...noDice(seat), ...shown } };
}

/**
 * A second Yahtzee can come while the first one waits, and must not be entered as plain points.
 * @param {View["scorecard"]} scorecard
 * @param {Player} player
 */
function jokersOf({ yahtzee_boxes, yahtzee_bonus, has_joker, has_joker_after_a_zero }, player) {
  const entries = yahtzee_boxes.map((box) => entryIn(player, box));
  const arePaid = entries.every((entry) => entry?.points);
  return {
    joker_ready: has_joker && (has_joker_after_a_zero ? entries.every(Boolean) : arePaid),
    next_yahtzee_bonus: arePaid ? yahtzee_bonus : 0,
  };
}

/**
 * A table with real dice plays on without the server, so the turn moves on with its entries.
 * @param {View} saved
 * @param {Player[]} changed
 * @returns {View}
 */
function withNextTurn(saved, changed) {
  const rounds = saved.scorecard.boxes.length;
  const done = Math.min(...changed.filter(({ left }) => !left).map((p) => p.entries.length));
  const players = changed.map((player, seat) => {
    const due = !player.left && player.entries.length === done && done < rounds;
    return {
      ...player,
      ...jokersOf(saved.scorecard, player),
      due,
      turn: due && player.turn.dice.length ? player.turn : noDice(due ? seat : null),
    };
  });
  const due = players.filter((player) => player.due);
  const withDice = due.filter(({ turn }) => turn.dice.length);
  const next = withDice.find(({ turn }) => turn.seat === saved.turn.seat) ?? withDice[0] ?? due[0];
  const finished = saved.finished && !next;
  const end = { finished, winners: finished ? saved.winners : [] };
  const round = Math.min(done + 1, rounds);
  return { ...saved, ...end, players, round, turn: next?.turn ?? noDice(null) };
}

/**
 * The game as it will be once the waiting moves are saved.
 * @param {View} saved
 * @param {Unsent[]} waiting
 * @returns {View}
 */
export function withPending(saved, waiting) {
  if (!waiting.length || saved.abandoned) return saved;
  const players = saved.players.map((player, seat) =>
    waiting.reduce(
      (now, unsent, n) => playerAfter(now, seat, unsent, saved.version + n + 1),
      player,
    ),
  );
  if (saved.dice === "real") return withNextTurn(saved, players);
  // Virtual dice stay on the table until the server has spoken. Only the chosen box is marked.
  const marked = saved.players.map((player, seat) => {
    const { entries } = players[seat];
    return entries.length > player.entries.length ? { ...player, entries } : player;
  });
  return { ...saved, players: marked };
}
