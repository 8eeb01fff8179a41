// Tells a device why it can do less than it could, and the table when nobody runs its game.

import { button } from "../../shared/dom.js";
import { andList } from "../../shared/formats.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext } from "../../shared/messages.js";
import { showNotice, takeNoticeDown } from "../../shared/notices.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function mountLostRights(table) {
  if (!table.pass.shared || table.tv) return;
  const [ranName, readName] = [`ran/${table.view.id}`, `loss read/${table.view.id}`];

  function drawLoss() {
    const { pass, view, queue } = table;
    if (pass.creator) remember(ranName, "yes");
    const hasRun = !pass.creator && recall(ranName);
    const sentences = [hasRun && gettext("This device no longer runs the game."), pass.loss];
    const text = sentences.filter(Boolean).join(" ");
    if (!text) remember(readName, null);
    // A refused move's own notice gives the same reason.
    if (!text || view.finished || queue.refused.length || recall(readName) === text) {
      return takeNoticeDown("loss");
    }
    showNotice("loss", text, { onClose: () => remember(readName, text) });
  }

  function drawUnattended() {
    const { pass, view } = table;
    const stranded = view.players.filter(({ phone, bot, left }) => !phone && !bot && !left);
    const isNews = pass.unattended && !pass.loss && !view.finished && stranded.length > 0;
    if (!isNews) return takeNoticeDown("unattended");
    const text = gettext(
      "Nobody runs this game now, so no phone plays for %(names)s. They can scan its QR code, or the owner can run it.",
      { names: andList(stranded.map(({ name }) => name)) },
    );
    const run = () => table.changeSeating("POST", "creator");
    const action = pass.house ? button("button quiet", run, gettext("Run it here")) : undefined;
    showNotice("unattended", text, { calm: true, action });
  }

  table.onChange(() => {
    drawLoss();
    drawUnattended();
  });
}
