// Coming in: by what a link carries after its #, or by a short code. On every page.

import { asRefusal, request } from "./api.js";
import { button, byId } from "./dom.js";
import { openSheet } from "./sheet.js";

/**
 * The server answers with a cookie that scripts cannot read.
 * @param {Record<string, string>} secret
 */
async function join(secret) {
  /** @type {{game: string | null}} */
  const { game } = await request("POST", "/join", secret);
  if (game) location.replace(`/games/${game}`);
  else location.reload();
}

async function followLink() {
  const [, name, secret] = location.hash.match(/^#(key|invite|seat)=(.+)$/) ?? [];
  if (!secret) return;
  history.replaceState(null, "", location.pathname + location.search);
  await tryLink({ [name]: secret });
}

/** @param {Record<string, string>} secret */
async function tryLink(secret) {
  document.body.inert = true;
  try {
    await join(secret);
  } catch (error) {
    const { code, message } = asRefusal(error);
    const again = button("button primary large", () => tryLink(secret), "Try again");
    document.body.inert = false;
    openSheet({
      title: "That link did not work",
      text: message,
      body: [code === "unreachable" && again],
    });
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
