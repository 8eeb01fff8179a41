// Bringing a link to this fivedice from wherever it was opened.

import { addressOf } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { complain } from "../shared/notices.js";
import { linkRow } from "../shared/qr-links.js";

export const hasGameLink = () => location.hash.startsWith("#game=");

/** There a link opens in Safari, whose games are not those of the app on the home screen. */
export const isIphonesBrowser = /** @type {any} */ (navigator).standalone === false;

/** @param {string} why it may belong in another fivedice */
export const offerToCopy = (why) =>
  make("div", { class: "fields" }, make("p", {}, why), linkRow(location.href));

export const offerToCopyForApp = () =>
  offerToCopy(
    gettext(
      "Is fivedice on your home screen? Then copy this link, and choose Paste a link in the app.",
    ),
  );

export function askForLink() {
  const field = make("textarea", { class: "message", rows: 3, autofocus: "", spellcheck: false });
  field.setAttribute("aria-label", gettext("The message"));
  const open = make("button", { class: "button primary large" }, gettext("Open"));
  const form = make("form", { class: "fields" }, field, open);

  function go() {
    const found = field.value.trim().matchAll(/(?:^|#|%23)game(?:=|%3D)([0-9A-Za-z]*)/g);
    const links = [...found].map(([, code]) => `#game=${code}`).join("");
    if (links) location.assign(addressOf(`/link${links}`));
    else complain(gettext("There is no link to a game in that. Copy the whole message."));
  }
  field.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.inputType === "insertFromPaste") go();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go();
  });
  openDialog({
    title: gettext("Paste a link"),
    text: gettext("A challenge, a reply or a game from a friend. The whole message will do."),
    body: [form],
  });
}
