// Telling the player something, on the screen or through a screen reader.

import { byId, make } from "./dom.js";
import { sheetIsOpen } from "./sheet.js";

const TOAST_MS = 5000;
let toastTimer = 0;

/** @param {string} message */
export function complain(message) {
  clearComplaint();
  if (sheetIsOpen()) {
    byId("sheet-problem").textContent = message;
    return;
  }
  byId("toast").textContent = message;
  toastTimer = setTimeout(clearComplaint, TOAST_MS);
}

export function clearComplaint() {
  clearTimeout(toastTimer);
  byId("toast").textContent = "";
}

/**
 * A new element each time, so that the same words are read again.
 * @param {string} message
 */
export function announce(message) {
  byId("announcer").replaceChildren(make("p", {}, message));
}
