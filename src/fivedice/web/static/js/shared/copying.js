// Putting text on the clipboard.

import { button } from "./dom.js";
import { gettext } from "./messages.js";

/**
 * @param {string} className
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copyButton(className, label, field) {
  async function copy() {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      element.textContent = gettext("Copied");
    } catch {
      // Plain HTTP has no clipboard object, but the old command still works there.
      if (document.execCommand("copy")) element.textContent = gettext("Copied");
      // Translators: the link could not be copied, but it is highlighted for copying by hand.
      else element.textContent = gettext("Selected");
    }
  }
  const element = button(className, copy, label);
  return element;
}
