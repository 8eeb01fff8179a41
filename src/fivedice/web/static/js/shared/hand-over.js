// Getting files out of the page. An iPhone's installed app may save nothing from a link, and Safari
// shares only straight from a tap, so the files are made first and then shared from a tap of their own.

import { closeDialog, openDialog } from "./dialog.js";
import { button, icon, make, saveFile } from "./dom.js";
import { gettext } from "./messages.js";

const linksMayFail = /** @type {any} */ (navigator).standalone === true;

/**
 * @param {ShareData} data
 * @param {() => unknown} otherwise for when the device turns out not to share it
 * @returns {Promise<boolean>} whether it was shared
 */
export async function share(data, otherwise) {
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    // The first is a change of mind, and the second a tap while the device's own sheet is open.
    const harmless = ["AbortError", "InvalidStateError"];
    if (!(error instanceof DOMException && harmless.includes(error.name))) otherwise();
    return false;
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 */
export function pictureFile(canvas, name) {
  // toBlob waits until the browser is idle, which can take a second.
  const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (at) => at.charCodeAt(0));
  return new File([bytes], name, { type: "image/png" });
}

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

  async function send() {
    if (!(await share({ files }, download))) return;
    closeDialog();
    onHandedOver("shared");
  }

  if (!(prefersSharing || linksMayFail) || !navigator.canShare?.({ files })) return download();
  const buttons = [
    button("button primary large", send, gettext("Save or send it")),
    !linksMayFail && button("button large", download, icon("save"), gettext("Download")),
  ];
  openDialog({
    title: gettext("The file is ready"),
    text: files[0].name,
    body: [make("div", { class: "fields" }, ...buttons)],
  });
}
