// Passing a link on: as a QR code, or by copying it.

import { button, make, makeSvg } from "./dom.js";

/** @import { Link } from "./types.js" */

// Cameras need this many blank modules around a code.
const MARGIN = 4;

/** @param {Link} link */
export function qrCode({ qr }) {
  const squares = qr.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = qr.length + 2 * MARGIN;
  const frame = { class: "qr", viewBox: `${-MARGIN} ${-MARGIN} ${size} ${size}` };
  const path = makeSvg("path", { d: squares.join("") });
  return makeSvg("svg", { ...frame, role: "img", "aria-label": "QR code of the link" }, path);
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
