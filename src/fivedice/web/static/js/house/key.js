// The page that shows the house key, and replaces it.

import { asRefusal, change, forgetUnanswered, request, wentUnanswered } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { linkRow, qrCode } from "../shared/qr-links.js";

/** @import { Link } from "../shared/types.js" */

const REPLACED = gettext(
  "The house key has been replaced. This is the new one, and the old one opens nothing.",
);
const MAYBE_REPLACED = gettext("The key may or may not have been replaced.");

/** @param {boolean} replacing */
async function showKey(replacing) {
  try {
    /** @type {Link} */
    const link = await (replacing ? change("POST", "/house") : request("GET", "/house"));
    forgetUnanswered("POST", "/house");
    fill(byId("house-link"), qrCode(link), linkRow(link.link));
    fill(byId("house-news"), replacing && REPLACED);
  } catch (error) {
    const doubt = wentUnanswered("POST", "/house") && ` ${MAYBE_REPLACED}`;
    const problem = make("p", { class: "problem", role: "alert" }, asRefusal(error).message, doubt);
    // The key that was on show may be dead by now, so it goes.
    fill(
      byId("house-link"),
      problem,
      button("button primary", () => showKey(replacing), gettext("Try again")),
    );
    fill(byId("house-news"));
  }
  if (replacing) byId("house-key").scrollIntoView();
}

byId("replace").addEventListener("click", () => {
  const question = {
    title: gettext("Replace the house key?"),
    text: gettext(
      "This device keeps working. All others, and the link in the terminal, will need the new key.",
    ),
    yes: gettext("Replace"),
    no: gettext("Keep it"),
    danger: true,
  };
  ask(question, () => showKey(true));
});
// Not at once, since a new member may be looking at this page to scan their own code.
byId("show-key").addEventListener("click", () => showKey(false));
if (wentUnanswered("POST", "/house")) showKey(false);
