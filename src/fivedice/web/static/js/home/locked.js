// The page of a game that this device is locked out of. Its waiting moves are not lost by that.

import { byId } from "../shared/dom.js";
import { ngettext } from "../shared/messages.js";
import { unsentMoves } from "../table/sync/queue.js";

const [, gameId] = location.pathname.match(/\/games\/(\w+)/) ?? [];
const count = gameId ? unsentMoves(gameId).items.length : 0;
byId("kept-moves").hidden = !count;
byId("kept-moves").textContent = ngettext(
  "%(count)s move is kept on this device, and is saved once it is let in again.",
  "%(count)s moves are kept on this device, and are saved once it is let in again.",
  count,
);
