// How quickly bots play. The device remembers it, and tells each game that has a bot.

import { asRefusal, request } from "../../shared/api.js";
import { recall, remember } from "../../shared/memory.js";

/** @import { Table } from "../table.js" */

export const botsAreSlow = () => recall("pace") === "slow";

/** @param {Table} table */
export const hasBotsToPace = ({ view, pass }) =>
  !view.finished && pass.seats.length > 0 && view.players.some(({ bot }) => bot);

/** @param {Table} table */
export function tellPace(table) {
  if (!hasBotsToPace(table) || recall("pace") === null) return;
  // Without it they only play at the other pace.
  request("POST", `/games/${table.view.id}/pace`, { slow: botsAreSlow() }).catch(asRefusal);
}

/** @param {Table} table */
export function togglePace(table) {
  remember("pace", botsAreSlow() ? "quick" : "slow");
  tellPace(table);
}
