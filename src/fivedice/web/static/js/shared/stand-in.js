// Games that were begun under a stand-in's name go to the device's owner, once that is known.

import { asRefusal, request } from "./api.js";
import { me, STAND_IN, unnamedGames } from "./me.js";

/** @type {(game: string, name: string) => Promise<import("./types.js").View>} */
export const nameGame = (game, name) =>
  request("POST", `/games/${game}/name`, { name, was: STAND_IN });

/** Gives whether there were any. */
export async function adoptUnnamedGames() {
  const [name, games] = [me(), unnamedGames.items];
  if (!name) return false;
  for (const { id } of games) {
    await nameGame(id, name).catch((error) => {
      if (asRefusal(error).willPass) throw error; // Otherwise it is gone, or has others in it.
    });
    unnamedGames.remove(id);
  }
  return games.length > 0;
}
