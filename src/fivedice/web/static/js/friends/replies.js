// What this device remembers about its challenges.

import { recall, remember } from "../shared/memory.js";

const MOST_REMEMBERED = 60;

/** @returns {[game: string, replies: number][]} */
const allSeen = () => JSON.parse(recall("replies-seen") ?? "[]");

/** @param {string} game */
export const repliesSeen = (game) => new Map(allSeen()).get(game) ?? 0;

/** @type {(game: string, replies: number) => void} */
export function noteRepliesSeen(game, replies) {
  const others = allSeen().filter(([other]) => other !== game);
  remember("replies-seen", JSON.stringify([...others, [game, replies]].slice(-MOST_REMEMBERED)));
}

/**
 * @param {string} game is being played in order to be sent
 * @param {string} [friend] for whom, if it is a return match
 */
export const planToChallenge = (game, friend) =>
  remember("to-send", JSON.stringify([game, friend]));

/** @returns {[game?: string, friend?: string | null]} */
export const plannedChallenge = () => JSON.parse(recall("to-send") ?? "[]");
