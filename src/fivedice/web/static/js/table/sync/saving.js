// Says which moves are still waiting.

import { byId, fill, set } from "../../shared/dom.js";
import { gettext, ngettext } from "../../shared/messages.js";
import { showNotice, takeNoticeDown } from "../../shared/notices.js";

/** @import { Table } from "../table.js" */

const SLOW_MS = 700;

/** @param {Table} table */
export function mountSaving(table) {
  let slow = 0;

  function drawWaiting() {
    const { moves, trouble, refused } = table.queue;
    const stuck = trouble !== null || refused.length > 0;
    const untilSlow = moves.length ? moves[0].at + SLOW_MS - Date.now() : Infinity;
    const late = moves.length > 0 && (stuck || untilSlow <= 0);
    const count = ngettext(
      "%(count)s move not saved yet",
      "%(count)s moves not saved yet",
      moves.length,
    );
    const words = late ? (stuck ? count : gettext("Saving…")) : "";
    if (byId("saving").textContent !== words) fill(byId("saving"), words);
    // Most moves are saved before the eye could catch a mark, so they get none.
    set(byId("table"), { "data-unsaved": late });
    clearTimeout(slow);
    if (moves.length && !late) slow = setTimeout(drawWaiting, untilSlow);
    if (moves.length && trouble && !trouble.noAnswer) {
      const sentences = [moves[0].failure, trouble.message, gettext("This page will keep trying.")];
      showNotice("trouble", sentences.join(" "));
    } else takeNoticeDown("trouble");
  }

  table.onChange(drawWaiting);
}
