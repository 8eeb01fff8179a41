// Telling the player something, on the screen or through a screen reader.

import { dialogIsOpen } from "./dialog.js";
import { button, byId, icon, make, set } from "./dom.js";
import { gettext } from "./messages.js";

const TOAST_MS = 5000;
let toastTimer = 0;

/** @param {string} message */
export function complain(message) {
  clearComplaint();
  if (dialogIsOpen()) {
    byId("dialog-problem").textContent = message;
    return;
  }
  toast(message);
}

/** @param {string} message */
export function toast(message) {
  clearTimeout(toastTimer);
  byId("toast").textContent = message;
  toastTimer = setTimeout(clearComplaint, TOAST_MS);
}

export function clearComplaint() {
  clearTimeout(toastTimer);
  byId("toast").textContent = "";
}

/** @type {Map<string, {element: HTMLElement, text: string, onClose?: () => void}>} */
const notices = new Map();

/**
 * For what must not be missed. It stays above the game, and covers nothing, until it is closed.
 * @param {string} name a later notice of the same name replaces it
 * @param {string} text
 * @param {object} more
 * @param {boolean} [more.calm] whether it is news rather than a fault
 * @param {HTMLElement} [more.action]
 * @param {() => void} [more.onClose] without it, the notice cannot be closed
 */
export function showNotice(name, text, { calm = false, action, onClose } = {}) {
  if (notices.get(name)?.text === text) return;
  takeNoticeDown(name);
  const close = button("icon-button", () => closeNotice(name), icon("close"));
  set(close, { "aria-label": gettext("Dismiss") });
  const words = make("p", { role: "alert" }, text);
  const element = make(
    "div",
    { class: "notice", "data-calm": calm },
    words,
    action,
    onClose && close,
  );
  notices.set(name, { element, text, onClose });
  byId("notices").append(element);
}

/**
 * As if its reader had closed it.
 * @param {string} name
 */
export function closeNotice(name) {
  notices.get(name)?.onClose?.();
  takeNoticeDown(name);
}

/** @param {string} name */
export function takeNoticeDown(name) {
  notices.get(name)?.element.remove();
  notices.delete(name);
}

/**
 * New elements each time, so that the same words are read again.
 * @param {string[]} lines
 */
export function announce(...lines) {
  byId("announcer").replaceChildren(...lines.map((line) => make("p", {}, line)));
}
