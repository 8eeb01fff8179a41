// The guided game for someone who did not start it, and so never passed the guide: a guest.

import { button } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext } from "../../shared/messages.js";
import { showNotice, takeNoticeDown } from "../../shared/notices.js";
import { setBeginnersCard } from "../card/beginner.js";
import { setTips, tipsAreOn } from "./tips.js";

/** @import { Table } from "../table.js" */

const OFFER = "guided-game";

/** @param {Table} table */
export function startGuidedGame(table) {
  takeNoticeDown(OFFER);
  setBeginnersCard(table, true);
  setTips(table, true);
}

/**
 * It is offered to a guest who has taken a seat, until they answer or play on without it.
 * @param {Table} table
 */
export function offerGuidedGame(table) {
  const decline = () => remember(OFFER, "declined");
  const action = button("button quiet", () => startGuidedGame(table), gettext("Guide me"));
  let entriesAtOffer = Infinity;

  table.onChange(() => {
    const { pass, view } = table;
    const answered = recall(OFFER) || recall("card") || tipsAreOn();
    if (answered || pass.creator || pass.seat === null || view.finished) {
      return takeNoticeDown(OFFER);
    }
    const entries = view.players[pass.seat].entries.length;
    entriesAtOffer = Math.min(entriesAtOffer, entries);
    if (entries > entriesAtOffer) {
      decline();
      takeNoticeDown(OFFER);
    } else {
      showNotice(OFFER, gettext("New to the game?"), { calm: true, action, onClose: decline });
    }
  });
}
