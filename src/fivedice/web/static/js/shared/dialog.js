// The page's one dialog.

import { button, byId, fill, icon, make } from "./dom.js";

/** @import { Child } from "./dom.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** @type {((key: string) => unknown) | undefined} */
let onKey;

/**
 * Focus goes to the element marked `autofocus`, or else to the title, where Enter is harmless.
 * @param {{title: string, text?: string, body: Child[], onKey?: (key: string) => unknown}} content
 */
export function openDialog(content) {
  byId("dialog-title").textContent = content.title;
  byId("dialog-text").textContent = content.text ?? "";
  byId("dialog-problem").textContent = "";
  fill(byId("dialog-body"), ...content.body);
  onKey = content.onKey;
  if (!dialog.open) dialog.showModal();
  const first = dialog.querySelector("[autofocus]") ?? byId("dialog-title");
  if (first instanceof HTMLElement) first.focus();
}

export const closeDialog = () => dialog.close();
export const dialogIsOpen = () => dialog.open;

/**
 * Asks before something that is hard to take back.
 * @param {{title: string, text: string, yes: string, no: string, danger?: boolean}} question
 * @param {() => unknown} act
 */
export function ask({ title, text, yes, no, danger }, act) {
  const agree = button(`button large ${danger ? "danger" : "primary"}`, closing(act), yes);
  const decline = button("button large", closeDialog, no);
  (danger ? decline : agree).autofocus = true;
  openDialog({ title, text, body: [make("div", { class: "actions" }, decline, agree)] });
}

/** @param {() => unknown} act */
export const closing = (act) => () => {
  closeDialog();
  act();
};

/** @param {({icon?: string, label: string, act: () => unknown} | false)[]} items */
export function menuOf(items) {
  const buttons = items.map(
    (item) =>
      item &&
      button(
        "",
        item.act,
        item.icon && icon(item.icon),
        make("span", {}, item.label),
        icon("next"),
      ),
  );
  return make("div", { class: "menu" }, ...buttons);
}

byId("dialog-close").addEventListener("click", closeDialog);

dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());

dialog.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A key that closes the dialog must not go on to act as a shortcut on the page behind it.
  event.stopPropagation();
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (
    step &&
    !(event.target instanceof HTMLSelectElement || event.target instanceof HTMLInputElement)
  ) {
    event.preventDefault();
    const buttons = [...dialog.querySelectorAll("button")];
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons.at((at + step) % buttons.length)?.focus();
  } else {
    onKey?.(event.key);
  }
});
