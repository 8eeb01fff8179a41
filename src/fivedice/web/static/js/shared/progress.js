// A bar at the foot of the page, for long work that can be cancelled.

import { button, make, set } from "./dom.js";
import { gettext } from "./messages.js";

/** @param {string} words */
export function showProgress(words) {
  const bar = make("progress");
  const cancel = button(
    "button",
    () => cancel.toggleAttribute("disabled", true),
    gettext("Cancel"),
  );
  const box = make("div", { class: "long-work paper" }, make("label", {}, words, bar), cancel);
  (document.querySelector("dialog[open] .dialog-inner") ?? document.body).append(box);
  return {
    /** @param {number} done from 0 to 1, where it is too late to cancel */
    show(done) {
      set(bar, { value: done < 1 ? done : null });
      cancel.hidden = done >= 1;
    },
    isCancelled: () => cancel.hasAttribute("disabled"),
    remove: () => box.remove(),
  };
}
