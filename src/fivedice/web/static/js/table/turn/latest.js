// The tray's line about the latest entry, with Undo, and the line that puts an undone one back.

import { byId, fill, make, set } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { history, pointsInBox, takenBackSentence } from "../sentences.js";

/** @import { Table } from "../table.js" */

/**
 * The entry that the Undo button names. One tap must not reopen a game that a friend sent.
 * @param {Table} table
 */
const latestUndoable = (table) =>
  table.view.finished && table.view.origin === "link"
    ? undefined
    : history(table.view).find(
        ({ player, seat }) => player.can_undo && table.mayCorrect(seat) && table.isHere(seat),
      );

/** @param {Table} table */
function latestTakenBack(table) {
  return table.view.players
    .flatMap((player, seat) =>
      table.mayCorrect(seat)
        ? player.undone.slice(-1).map((last) => ({ seat, player, ...last }))
        : [],
    )
    .sort((a, b) => b.version - a.version)
    .at(0);
}

/** @type {(table: Table, seat: number) => string} */
function undoLabel({ view, pass }, seat) {
  // Translators: a small button: undo my latest entry.
  if (seat === pass.seat) return gettext("Undo mine");
  // Translators: a small button: undo that player's latest entry.
  return gettext("Undo %(name)s’s", view.players[seat]);
}

const unsavedNote = () => make("span", { class: "if-unsaved" }, " ", gettext("Not saved yet."));

/** @param {Table} table */
export function mountLatest(table) {
  function undo() {
    const latest = latestUndoable(table);
    if (latest) table.send({ type: "undo", seat: latest.seat, box: latest.entry.box });
  }

  function putBack() {
    const latest = latestTakenBack(table);
    if (latest) table.send({ type: "redo", seat: latest.seat, box: latest.entry.box });
  }

  /**
   * @param {number} since
   * @returns {boolean} whether the line is on show
   */
  function drawLatest(since) {
    const { view, turn, watching } = table;
    const [latest, undoable] = [history(view).at(0), latestUndoable(table)];
    const room = watching || !turn.dice.length;
    const shown = latest && room && (undoable || !view.finished);
    byId("latest").hidden = !shown;
    if (!shown) return false;
    const { entry } = latest;
    fill(byId("latest-text"), entry.words, entry.pending && unsavedNote());
    set(byId("latest"), { "data-fresh": entry.version > since });
    byId("undo").hidden = !undoable;
    // After another player's turn, the line is not about the entry that would go, so name it.
    const other = undoable && undoable.entry !== entry ? undoable : null;
    fill(byId("undo-label"), other ? undoLabel(table, other.seat) : gettext("Undo"));
    fill(byId("undo-entry"), other && pointsInBox(view, other.entry));
    return true;
  }

  /** @returns {boolean} whether the line is on show */
  function drawTakenBack() {
    const latest = table.view.finished ? undefined : latestTakenBack(table);
    byId("taken-back").hidden = !latest;
    if (!latest) return false;
    const { player, entry, version } = latest;
    const unsaved = version > table.saved.version;
    fill(
      byId("taken-back-text"),
      takenBackSentence(table.view, player, entry),
      unsaved && unsavedNote(),
    );
    return true;
  }

  byId("undo").addEventListener("click", undo);
  byId("put-back").addEventListener("click", putBack);
  table.onChange((before) => {
    const { view, turn, watching } = table;
    const [latestShown, takenBackShown] = [drawLatest(before.version), drawTakenBack()];
    const needless = view.dice === "virtual" ? latestShown : watching;
    // That line replaces the prompt, so that Undo stays where it is. A Joker's ruling must show.
    byId("prompt").hidden = needless || (takenBackShown && !turn.joker);
  });
  return { undo };
}
