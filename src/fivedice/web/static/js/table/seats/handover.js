// Moving a seat to another phone, with a link that works once.

import { asRefusal, keepAsking, request } from "../../shared/api.js";
import { closeDialog, dialogIsOpen, openDialog } from "../../shared/dialog.js";
import { button } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { closeNotice } from "../../shared/notices.js";
import { linkRow, qrCode } from "../../shared/qr-links.js";

/** @import { Handovers, Link } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/**
 * Only the server knows whether a new phone in the seat came through this link.
 * @param {Table} table
 * @param {number} seat
 * @param {() => boolean} onShow whether the link is still on the screen
 */
async function followUp(table, seat, onShow) {
  const { id, players } = table.view;
  const { name } = players[seat];
  /** @type {Handovers | null} */
  const answer = await keepAsking(`/games/${id}/handovers`, onShow);
  const state = answer?.handovers[seat];
  if (state === "used") {
    closeNotice(`seat ${seat}`);
    const done = button("button primary large", closeDialog, gettext("Done"));
    openDialog({ title: gettext("%(name)s is on the new phone", { name }), body: [done] });
  } else if (state === "ended") {
    openDialog({
      title: gettext("That link has stopped working"),
      // Translators: "it" is a link.
      text: gettext(
        "Nobody used it. %(name)s’s seat changed hands some other way, or the house key changed.",
        { name },
      ),
      body: [
        button("button primary large", () => handOver(table, seat), gettext("Make a new link")),
      ],
    });
  }
}

/**
 * @param {Table} table
 * @param {number} seat
 */
export async function handOver(table, seat) {
  const { id, players } = table.view;
  try {
    /** @type {Link} */
    const link = await request("POST", `/games/${id}/seats/${seat}/handover`);
    const code = qrCode(link);
    const onShow = () => code.isConnected && dialogIsOpen();
    openDialog({
      title: gettext("%(name)s’s new phone", players[seat]),
      text: gettext("The first phone to scan this gets the seat, and any other phone loses it."),
      body: [code, linkRow(link.link)],
    });
    table.onChange((before) => {
      if (onShow() && table.view.revision !== before.revision)
        followUp(table, seat, onShow).catch(asRefusal);
    });
  } catch (error) {
    await table.refused(error);
  }
}
