// Passing a link on: as a QR code, or by copying it.

import { copyButton } from "./copying.js";
import { make, set } from "./dom.js";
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
  field.value = link;
  return make("div", { class: "link-row" }, field, copyButton("button", gettext("Copy"), field));
}
