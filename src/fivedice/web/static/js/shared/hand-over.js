// Getting files out of the page. An iPhone's installed app may save nothing from a link, and Safari
// shares only straight from a tap, so the files are made first and then shared from a tap of their own.

import { closeDialog, openDialog } from "./dialog.js";
import { button, icon, make, saveFile } from "./dom.js";
import { gettext } from "./messages.js";

const linksMayFail = /** @type {any} */ (navigator).standalone === true;

/**
 * @param {File[]} files
 * @param {object} [how]
 * @param {boolean} [how.prefersSharing] also where a link would do
 * @param {(way: "shared" | "downloaded") => void} [how.onHandedOver]
 */
export function handOver(files, { prefersSharing = false, onHandedOver = () => {} } = {}) {
  function download() {
    for (const file of files) saveFile(file.name, file);
    closeDialog();
    if (!linksMayFail) onHandedOver("downloaded");
  }

  async function share() {
    try {
      await navigator.share({ files });
      closeDialog();
      onHandedOver("shared");
    } catch (error) {
      // The first is a change of mind, and the second a tap while the device's own sheet is open.
      const harmless = ["AbortError", "InvalidStateError"];
      if (!(error instanceof DOMException && harmless.includes(error.name))) download();
    }
  }

  if (!(prefersSharing || linksMayFail) || !navigator.canShare?.({ files })) return download();
  const buttons = [
    button("button primary large", share, gettext("Save or send it")),
    !linksMayFail && button("button large", download, icon("save"), gettext("Download")),
  ];
  openDialog({
    title: gettext("The file is ready"),
    text: files[0].name,
    body: [make("div", { class: "fields" }, ...buttons)],
  });
}
