// Starting a day's game, or going on with it.

import { addressOf, change, request } from "../shared/api.js";
import { today } from "../shared/formats.js";
import { setMeIfUnknown } from "../shared/me.js";

/** @import { Calendar, View } from "../shared/types.js" */

/** @type {(player: string) => Promise<Calendar>} */
export const calendarOf = (player) =>
  request("GET", `/daily?${new URLSearchParams({ player, today: today() })}`);

/**
 * The server answers with the game that this player has, so a second tap starts no other.
 * @type {(name: string, day: string) => Promise<void>}
 */
export async function playDaily(name, day) {
  /** @type {View} */
  const view = await change("POST", "/games", { players: [{ name }], daily: day, today: today() });
  if (!view.finished) setMeIfUnknown(view.players[0].name);
  // Whoever goes on with a game as its player has said that it is theirs.
  location.assign(addressOf(`/games/${view.id}${view.finished ? "" : "?seen=true"}`));
}
