// Says which moves are still waiting, and which were refused.

import { dialogIsOpen } from "../dialog.js";
import { byId, fill, set } from "../dom.js";
import { RememberedList } from "../memory.js";
import { gettext, ngettext } from "../messages.js";
import { complain, showNotice, takeNoticeDown } from "../notices.js";

/** @import { Refusal } from "../api.js" */
/** @import { Unsent } from "./queue.js" */
/** @import { Table } from "./table.js" */

const SLOW_MS = 700;
const JUST_TAPPED_MS = 1500;

/** @param {Table} table */
export function mountSaving(table) {
  /** @type {RememberedList<{id: string, text: string}>} kept until someone has read them */
  const refused = new RememberedList(`refused/${table.view.id}`);
  let slow = 0;

  function drawRefused() {
    for (const { id, text } of refused.items)
      showNotice(id, text, { onClose: () => refused.remove(id) });
  }

  function drawWaiting() {
    const { moves, trouble } = table.queue;
    const untilSlow = moves.length ? moves[0].at + SLOW_MS - Date.now() : Infinity;
    const late = moves.length > 0 && (trouble !== null || untilSlow <= 0);
    const count = ngettext(
      "%(count)s move not saved yet",
      "%(count)s moves not saved yet",
      moves.length,
    );
    const words = late ? (trouble ? count : gettext("Saving…")) : "";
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

  /** @type {(unsent: Unsent, refusal: Refusal) => void} */
  table.onRefusedMove = ({ id, failure, at }, { message }) => {
    const text = `${failure} ${message}`;
    const movedOn = dialogIsOpen() || document.hidden || table.queue.moves.length > 0;
    // A toast is enough for someone who is still looking at what they tapped.
    if (!movedOn && Date.now() - at < JUST_TAPPED_MS) return complain(text);
    refused.add({ id, text });
    drawRefused();
  };
  refused.onChangeElsewhere(drawRefused);
  drawRefused();
  table.onChange(drawWaiting);
}
