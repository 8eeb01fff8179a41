// A game's state and changes, in words.

/** @import { Box, Entry, Player, View } from "../types.js" */

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/**
 * @param {View} view
 * @param {string} id
 */
export const boxOf = (view, id) =>
  /** @type {Box} */ (view.scorecard.boxes.find((b) => b.id === id));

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
export const takenBackSentence = (view, { name }, { points, box }) =>
  `${name}’s ${points} in ${boxOf(view, box).name} was taken back.`;

/** @param {View} view */
export function turnSentence(view) {
  if (view.turn.seat === null) return view.finished ? "Game over" : "Saving the last turn";
  return `${view.players[view.turn.seat].name}’s turn`;
}

/**
 * Why a seat that is not due cannot score.
 * @param {View} view
 * @param {number} seat
 */
export function waitSentence(view, seat) {
  const { name, left, bot } = view.players[seat];
  if (view.finished) return "The game is over.";
  if (view.turn.seat === null) return "The result comes once every move is saved.";
  if (left) return `${name} has left the game.`;
  if (view.dice === "virtual" || bot) return `It is ${turnSentence(view)}.`;
  return `${name} has already scored in round ${view.round}.`;
}

/**
 * What a bot or someone on another phone is doing.
 * @param {View} view
 * @param {Player} player
 */
export function rollSentence({ players }, { name, bot, turn }) {
  if (turn.words) return turn.words;
  if (bot) return `${name} is about to roll.`;
  return `Waiting for ${listed(players.filter(({ due }) => due).map((due) => due.name))}.`;
}

/** @param {number} count */
const rollsLeft = (count) => `${count || "No"} ${count === 1 ? "roll" : "rolls"} left.`;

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
  if (marks(now) > marks(was)) news.push(`${now.name}’s card was corrected.`);
  else if (now.entries.length < was.entries.length)
    news.push(`${now.name}’s entry was taken back.`);
  if (now.taken_back && now.taken_back.version > since) {
    const { points, box } = now.taken_back.entry;
    news.push(`It was ${points} in ${boxOf(view, box).name}.`);
  }
  if (now.upper_bonus > was.upper_bonus) news.push(`That earns the ${now.upper_bonus} bonus.`);
  if (news.length) news.push(`Total ${now.total}.`);
  if (now.left && !was.left) news.push(`${now.name} left the game.`);
  return news;
}

/**
 * What a screen reader says after a change.
 * @param {View} before
 * @param {View} view
 */
export function news(before, view) {
  const { seat, dice, rolls_left, joker } = view.turn;
  const parts = view.players.flatMap((now, number) =>
    playerNews(view, before.players[number], now, before.version),
  );
  const sameDice = JSON.stringify(view.turn) === JSON.stringify(before.turn);
  if (sameDice && !parts.length && view.finished === before.finished) return "";
  if (seat === null) parts.push(view.result ?? "");
  else if (!dice.length) parts.push(`${turnSentence(view)}.`);
  else if (view.players[seat].bot) parts.push(rollSentence(view, view.players[seat]));
  else {
    parts.push(`${view.players[seat].name} rolled ${dice.join(", ")}.`);
    if (view.dice === "virtual") parts.push(rollsLeft(rolls_left));
    if (joker) parts.push(joker);
  }
  return parts.join(" ");
}
