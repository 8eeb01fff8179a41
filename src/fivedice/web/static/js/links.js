// Passing a link on: as a QR code, or by copying it.

import { button, make, set } from "./dom.js";

/** @import { Link } from "./types.js" */

/** @param {Link} link */
export function qrCode({ qr_svg }) {
  const [picture] = new DOMParser().parseFromString(qr_svg, "text/html").body.children;
  set(picture, { role: "img", "aria-label": "QR code of the link" });
  return picture;
}

/** @param {string} link */
export function linkRow(link) {
  const field = make("input", { type: "text", readonly: "", "aria-label": "Link" });
  const copy = button("button", copyLink, "Copy");
  field.value = link;

  async function copyLink() {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      // Plain HTTP has no clipboard object, but the old command still works there.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  }

  return make("div", { class: "link-row" }, field, copy);
}
