// Tells the table when a seat changes hands, and gives its creator the way to take it back.

import { button, set } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext } from "../../shared/messages.js";
import { closeNotice, showNotice, takeNoticeDown, toast } from "../../shared/notices.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function mountSeatNews(table) {
  if (!table.pass.shared) return;
  const name = `seats/${table.view.id}`;
  const devices = () => table.saved.players.map(({ device }) => device);
  /** @type {(string | null)[]} who held each seat when this device last knew, also before a reload */
  const known = JSON.parse(recall(name) ?? "null") ?? devices();

  /** @param {number} seat */
  function acknowledge(seat) {
    known[seat] = devices()[seat];
    if (!table.tv) remember(name, JSON.stringify(known));
    takeNoticeDown(`seat ${seat}`);
  }

  /** @param {number} seat */
  function tell(seat) {
    const { view, pass } = table;
    const player = view.players[seat];
    if (player.device === pass.device || view.finished) return acknowledge(seat);
    if (!player.device) {
      if (known[seat] !== pass.device) toast(gettext("%(name)s’s seat has no phone now.", player));
      return acknowledge(seat);
    }
    const text = known[seat]
      ? gettext("%(name)s’s seat has moved to another phone.", player)
      : gettext("A phone has taken %(name)s’s seat.", player);
    if (!pass.creator) toast(text);
    // The list of seats says the same, and has its own Take back.
    if (!pass.creator || document.querySelector("dialog[open] .seats")) return acknowledge(seat);
    // Before the first move everyone is sitting down, so only the latest notice stays.
    if (!view.version)
      for (const other of known.keys()) if (other !== seat) closeNotice(`seat ${other}`);
    const action = button(
      "button quiet",
      () => table.changeSeating("DELETE", `seats/${seat}?device=${player.device}`),
      // Translators: takes a seat away from the phone that holds it.
      gettext("Take back"),
    );
    set(action, { "aria-label": gettext("Take back %(name)s’s seat", player) });
    showNotice(`seat ${seat}`, text, { calm: true, action, onClose: () => acknowledge(seat) });
  }

  table.onChange(() => {
    for (const [seat, device] of devices().entries()) {
      if (device === (known[seat] ?? null)) acknowledge(seat);
      else tell(seat);
    }
  });
}
