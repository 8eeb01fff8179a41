// A double tap must count once. What a tap brings under the finger (a dialog, the next player's
// card, the entry before the undone one) is covered for a moment, and only at that spot.

import { make } from "./dom.js";

const DOUBLE_TAP_MS = 550;

/** @param {MouseEvent} event */
function cover(event) {
  const tapped = event.composedPath().find((target) => target instanceof HTMLButtonElement);
  const byKeyboard = event.detail === 0;
  if (!tapped || byKeyboard) return;
  if (tapped.closest("[data-repeatable]") && tapped.getClientRects().length) return;
  const shield = make("div", { class: "shield" });
  shield.style.left = `${event.clientX}px`;
  shield.style.top = `${event.clientY}px`;
  shield.addEventListener("mousedown", (press) => press.preventDefault());
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
  setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}

document.addEventListener("click", cover);

// A held Enter would press its button over and over: every roll used, or every entry undone.
document.addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  { capture: true },
);
