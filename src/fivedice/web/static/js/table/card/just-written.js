// A new entry stays in sight for a moment. Only the picture waits: the turn has moved on, and the
// next player's boxes, unseen beneath it, take the next tap.

import { byId, set } from "../../shared/dom.js";

/** @import { Table } from "../table.js" */

const MOMENT_MS = 1300;

/**
 * @param {Table} table
 * @param {HTMLElement[][]} columns by seat, every part of that player's column
 */
export function mountJustWritten(table, columns) {
  const paper = byId("paper");
  /** @type {{seat: number, box: string, front: number} | null} `front` is the card that is next */
  let written = null;
  let wasViewed = table.viewed;
  let timer = 0;

  function draw() {
    const single = byId("table").dataset.layout === "one";
    const lingering = single && written && written.seat !== written.front ? written.seat : null;
    set(paper, { "data-lingering": lingering !== null });
    columns.forEach((parts, seat) => {
      for (const part of parts) {
        const isNew = seat === written?.seat && part.querySelector(`[data-box="${written.box}"]`);
        set(part, { inert: seat === lingering ? "" : null, "data-written": isNew ? "" : null });
        for (const cell of part.querySelectorAll(".cell"))
          cell.classList.toggle("just-written", cell === isNew);
      }
    });
  }

  function moveOn() {
    clearTimeout(timer);
    if (!written) return;
    written = null;
    draw();
  }

  /** With large text the page scrolls, and the next thing to do is at its top. */
  function moveOnToDice() {
    if (table.view.dice === "virtual" && table.plays(written?.seat ?? null)) scrollTo(0, 0);
    moveOn();
  }

  table.onChange((before, savedBefore) => {
    const { view, viewed } = table;
    // Virtual dice pass to the next player only when the entry is saved.
    const [was, now] = view.dice === "real" ? [before, view] : [savedBefore, table.saved];
    const seat = wasViewed;
    const entry = now.players[seat].entries[was.players[seat].entries.length];
    wasViewed = viewed;
    if (entry && !view.finished) {
      written = { seat, box: entry.box, front: viewed };
      clearTimeout(timer);
      timer = setTimeout(moveOnToDice, MOMENT_MS);
      draw();
    }
    if (!written) return;
    const undone = !view.players[written.seat].entries.some(({ box }) => box === written?.box);
    // With dice on the table one tap scores, so the card that takes it must be the one in sight.
    const oneTapScores = table.plays(viewed) && view.players[viewed].turn.dice.length > 0;
    if (undone || oneTapScores || viewed !== written.front) moveOn();
  });

  addEventListener("keydown", moveOn);
  addEventListener("pointerdown", ({ target }) => {
    // The second half of a double tap is no sign of hurry.
    if (!(target instanceof Element && target.matches(".shield"))) moveOn();
  });
}
