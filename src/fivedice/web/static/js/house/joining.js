// Coming in: by what a link carries after its #, or by a short code. On every page.

import { hasGameLink } from "../friends/pasting.js";
import { addressOf, asRefusal, change, wentUnanswered } from "../shared/api.js";
import { ask, openDialog } from "../shared/dialog.js";
import { button, byId } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { gettext } from "../shared/messages.js";

/** @import { Joined } from "../shared/types.js" */
/** @typedef {Record<string, string | boolean>} Secret */

/** @param {Secret | null} secret of a link that has had no answer, kept for a reload */
const keepLink = (secret) => remember("link", secret && JSON.stringify(secret), "sessionStorage");

/**
 * The server answers with a cookie that scripts cannot read.
 * @param {Secret} secret
 */
async function join(secret) {
  /** @type {Joined} */
  const { game } = await change("POST", "/join", secret);
  keepLink(null);
  if (game) location.replace(addressOf(`/games/${game}/latest`));
  else location.reload();
}

async function followLink() {
  // The phone app's first page keeps a game's link until the app is there to open it.
  const canOpenGames = !document.querySelector("main#start, section#link");
  if (hasGameLink() && canOpenGames) return location.replace(addressOf(`/link${location.hash}`));
  const [, name, secret] = location.hash.match(/^#(key|invite|seat)=(.+)$/) ?? [];
  const unanswered = recall("link", "sessionStorage");
  if (secret) {
    history.replaceState(null, "", location.pathname + location.search);
    await tryLink(name === "seat" ? { seat: secret, keep_seat: true } : { [name]: secret });
  } else if (unanswered) {
    await tryLink(JSON.parse(unanswered));
  }
}

/**
 * @param {Secret} secret
 * @returns {Promise<void>}
 */
async function tryLink(secret) {
  keepLink(secret);
  document.body.inert = true;
  try {
    await join(secret);
  } catch (error) {
    const { code, message, willPass } = asRefusal(error);
    document.body.inert = false;
    if (!willPass) keepLink(null);
    if (code === "holds_a_seat") {
      const answers = { yes: gettext("Change seats"), no: gettext("Keep my seat"), danger: true };
      const question = { title: gettext("Give up your seat?"), text: message, ...answers };
      return ask(question, () => tryLink({ ...secret, keep_seat: false }));
    }
    const again = button("button primary large", () => tryLink(secret), gettext("Try again"));
    openDialog({
      title: gettext("That link did not work"),
      text: message,
      body: [willPass && again],
    });
  }
}

/** This device replaced the house key and never heard the new one, so it asks again. */
async function fetchOwnNewKey() {
  try {
    await change("POST", "/house");
    location.reload();
  } catch (error) {
    asRefusal(error); // The page already says that this device is locked out.
  }
}

document.getElementById("join")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await join({ code: /** @type {HTMLInputElement} */ (byId("code")).value });
  } catch (error) {
    byId("join-problem").textContent = asRefusal(error).message;
  }
});

addEventListener("hashchange", followLink);
followLink();
if (document.querySelector("[data-locked]") && wentUnanswered("POST", "/house")) fetchOwnNewKey();
