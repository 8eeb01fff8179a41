// Passing a link on: as a QR code, or by copying it.

import { button, make, set } from "./dom.js";
import { gettext } from "./messages.js";

/** @import { Link } from "./types.js" */

/** @param {Link} link */
export function qrCode({ qr_svg }) {
  const [picture] = new DOMParser().parseFromString(qr_svg, "text/html").body.children;
  set(picture, { role: "img", "aria-label": gettext("QR code of the link") });
  return picture;
}

/** @param {string} link */
export function linkRow(link) {
  const field = make("input", { type: "text", readonly: "", "aria-label": gettext("Link") });
  const copy = button("button", copyLink, gettext("Copy"));
  field.value = link;

  async function copyLink() {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = gettext("Copied");
    } catch {
      // Plain HTTP has no clipboard object, but the old command still works there.
      if (document.execCommand("copy")) copy.textContent = gettext("Copied");
      // Translators: the link could not be copied, but it is highlighted for copying by hand.
      else copy.textContent = gettext("Selected");
    }
  }

  return make("div", { class: "link-row" }, field, copy);
}
