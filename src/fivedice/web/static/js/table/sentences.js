// A game's state and changes, in words.

import { byId } from "../shared/dom.js";
import { andList, commaList } from "../shared/formats.js";
import { allOf } from "../shared/keypad.js";
import { gettext, ngettext } from "../shared/messages.js";

/** @import { Box, Entry, Player, Rival, View } from "../shared/types.js" */

const BOXES_READ_OUT = 3;

/**
 * @param {View} view
 * @param {string} id
 */
export const boxOf = (view, id) =>
  /** @type {Box} */ (view.scorecard.boxes.find((b) => b.id === id));

/**
 * The parameter that says how many dice there are, as in "Roll all %(all)s".
 * @param {View} view
 */
export const allDice = ({ scorecard }) => ({
  all: scorecard.dice_in_letters,
  yahtzee: scorecard.yahtzee_name,
});

/** @param {View} view */
export const anotherYahtzee = (view) => gettext("Another %(yahtzee)s!", allDice(view));

/**
 * Whether dice that are all alike would count for more than their points show.
 * @param {{joker_ready: boolean, next_yahtzee_bonus: number}} player
 */
export const isReadyForAnother = (player) => player.joker_ready || player.next_yahtzee_bonus > 0;

/** @type {(view: View, face: number) => number[]} */
export const allAlike = ({ scorecard }, face) => allOf(face, scorecard.dice_count);

/**
 * The parameters that name an entry in a sentence.
 * @param {View} view
 * @param {{points: number, box: string}} entry
 */
export const factsOf = (view, { points, box }) => ({ points, box: boxOf(view, box).name });

/** @type {(view: View, entry: {points: number, box: string}) => string} */
export const pointsInBox = (view, entry) =>
  // Translators: an entry, as in "25 in Full House".
  gettext("%(points)s in %(box)s", factsOf(view, entry));

/**
 * Every entry in the game, the latest first.
 * @param {View} view
 */
export function history(view) {
  return view.players
    .flatMap((player, seat) => player.entries.map((entry) => ({ seat, player, entry })))
    .sort((a, b) => b.entry.version - a.entry.version);
}

/**
 * @param {View} view
 * @param {Player} player
 * @param {Entry} entry
 */
export const takenBackSentence = (view, { name }, entry) =>
  gettext("%(name)s’s %(points)s in %(box)s was taken back.", { name, ...factsOf(view, entry) });

/** A family's name for its rules comes with the page, and is not in the view. */
export const rulesName = () => byId("table").dataset.rulesName ?? "";

/**
 * The players from first to last, and then those who left.
 * @param {View} view
 */
export function ranking(view) {
  const order = [...view.players.entries()].sort(
    ([, a], [, b]) => Number(a.left) - Number(b.left) || b.total - a.total,
  );
  return order.map(([seat, { name, total, rank, left, hints }]) => {
    const helped = hints ? ngettext("%(count)s hint", "%(count)s hints", hints) : "";
    // Translators: beside the name of a player who left the game.
    const note = left ? gettext("left") : helped;
    const place = rank && !view.abandoned ? String(rank) : "–";
    return { place, name, total, note, won: view.winners.includes(seat) };
  });
}

/** @param {View} view */
export function turnHeadline(view) {
  if (view.turn.seat === null)
    return view.finished ? gettext("Game over") : gettext("Saving the last turn");
  return gettext("%(name)s’s turn", view.players[view.turn.seat]);
}

/** @param {Player} player */
export const turnSentence = ({ name }) => gettext("%(name)s’s turn.", { name });

/**
 * Why a seat that is not due cannot score.
 * @param {View} view
 * @param {number} seat
 */
export function waitSentence(view, seat) {
  const { name, left, bot } = view.players[seat];
  if (view.finished) return gettext("The game is over.");
  if (view.turn.seat === null) return gettext("The result comes once every move is saved.");
  if (left) return gettext("%(name)s has left the game.", { name });
  if (view.dice === "virtual" || bot)
    return gettext("It is %(name)s’s turn.", view.players[view.turn.seat]);
  return gettext("%(name)s has already scored in round %(round)s.", { name, round: view.round });
}

/**
 * What a bot or someone on another phone is doing.
 * @param {View} view
 * @param {Player} player
 */
export function rollSentence({ players }, { name, bot, turn }) {
  if (turn.words) return turn.words;
  if (bot) return gettext("%(name)s is about to roll.", { name });
  const names = andList(players.filter(({ due }) => due).map((due) => due.name));
  return gettext("Waiting for %(names)s.", { names });
}

/** @param {number} count */
const rollsLeft = (count) =>
  count
    ? ngettext("%(count)s roll left.", "%(count)s rolls left.", count)
    : gettext("No rolls left.");

/**
 * @param {View} view
 * @param {Player} was
 * @param {Player} now
 * @param {number} since the version before the change
 */
function playerNews(view, was, now, since) {
  /** @type {(player: Player) => number} */
  const marks = (player) => player.entries.flatMap((entry) => entry.was).length;
  const news = now.entries.filter((entry) => entry.version > since).map((entry) => entry.words);
  if (marks(now) > marks(was)) news.push(gettext("%(name)s’s card was corrected.", now));
  else if (now.entries.length < was.entries.length)
    news.push(gettext("%(name)s’s entry was taken back.", now));
  const undone = now.undone.at(-1);
  if (undone && undone.version > since) {
    // Translators: "it" is an entry that was taken back.
    news.push(gettext("It was %(points)s in %(box)s.", factsOf(view, undone.entry)));
  }
  const bonus = now.upper_bonus;
  if (bonus > was.upper_bonus) news.push(gettext("That earns the %(bonus)s bonus.", { bonus }));
  if (news.length) news.push(gettext("Total %(total)s.", now));
  if (now.left && !was.left) news.push(gettext("%(name)s left the game.", now));
  return news;
}

/** @type {(view: View, rival: Player | Rival, other: Player) => string} */
function rivalsTurn(view, { name, total, entries }, other) {
  const entry = pointsInBox(view, entries[entries.length - 1]);
  const said = { name, entry, total, other: other.name, other_total: other.total };
  return gettext(
    "%(name)s wrote %(entry)s, and has %(total)s to %(other)s’s %(other_total)s.",
    said,
  );
}

/** @type {(view: View, was: Player, bot: Player) => string[]} against the best of the people */
function botNews(view, was, bot) {
  const [best = bot] = view.players
    .filter((other) => other !== bot && !other.left)
    .sort((a, b) => Number(Boolean(a.bot)) - Number(Boolean(b.bot)) || b.total - a.total);
  if (bot.left && !was.left) return [gettext("%(name)s left the game.", bot)];
  return bot.entries.length > was.entries.length ? [rivalsTurn(view, bot, best)] : [];
}

/** @param {View} view */
function bestBoxes(view) {
  const paying = Object.entries(view.turn.choices).filter(([, points]) => points > 0);
  const best = paying.sort(([, a], [, b]) => b - a).slice(0, BOXES_READ_OUT);
  const boxes = commaList(best.map(([box, points]) => pointsInBox(view, { box, points })));
  if (view.turn.pending) return "";
  return best.length
    ? gettext("That makes %(boxes)s.", { boxes })
    : gettext("No open box pays for that.");
}

/**
 * What a screen reader says after a change.
 * @param {View} before
 * @param {View} view
 */
export function news(before, view) {
  const { seat, dice, rolls_left, joker, cheer } = view.turn;
  const parts = view.players.flatMap((now, number) =>
    now.bot
      ? botNews(view, before.players[number], now)
      : playerNews(view, before.players[number], now, before.version),
  );
  const { rival } = view;
  if (rival && rival.entries.length > (before.rival?.entries.length ?? 0)) {
    parts.push(rivalsTurn(view, rival, view.players[0]));
  }
  const sameDice = JSON.stringify(view.turn) === JSON.stringify(before.turn);
  if (sameDice && !parts.length && view.finished === before.finished) return "";
  if (seat === null) return [...parts, view.result ?? ""].join(" ");
  const { name, bot } = view.players[seat];
  // A bot's rolls come too quickly to be read out.
  if (!dice.length && !bot) parts.push(turnSentence(view.players[seat]));
  else if (!bot) {
    parts.push(gettext("%(name)s rolled %(dice)s.", { name, dice: commaList(dice) }));
    parts.push(cheer ?? "", bestBoxes(view));
    if (view.dice === "virtual") parts.push(rollsLeft(rolls_left));
    if (joker) parts.push(joker);
  }
  return parts.filter(Boolean).join(" ");
}
