// Looking after the phone app: installing it, updating it, and asking the browser to keep its games.

import { openDialog } from "../shared/dialog.js";
import { byId, fill, icon, make, set } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { complain } from "../shared/notices.js";
import { hasGamesWithoutBackup } from "./backup.js";

const installed =
  matchMedia("(display-mode: standalone)").matches ||
  /** @type {any} */ (navigator).standalone === true;
// Only Safari on an iPhone or iPad has this property together with a touch screen.
const onIphone = "standalone" in navigator && navigator.maxTouchPoints > 0;

/** @type {{prompt: () => unknown} | null} the browser's own offer, if it has made one */
let offer = null;

function explainInstalling() {
  const steps = onIphone
    ? [
        gettext("Tap Share, the square with an arrow. It may be in the ••• menu."),
        gettext("Choose “Add to Home Screen”."),
        gettext("Open fivedice from there once, while you still have a network."),
      ]
    : [
        gettext("Open the browser’s menu."),
        gettext("Choose “Install” or “Add to Home screen”, if it has one."),
      ];
  const note = onIphone
    ? gettext(
        "The installed app has its own games. To bring these along, back up here and restore there.",
      )
    : gettext("Without that, a bookmark works offline just as well.");
  openDialog({
    title: gettext("Put fivedice on the home screen"),
    body: [
      make("ol", { class: "install-steps" }, ...steps.map((step) => make("li", {}, step))),
      make("p", { class: "aside" }, note),
    ],
  });
}

function offerInstalling() {
  byId("install").hidden = installed;
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer = /** @type {any} */ (event);
  });
  addEventListener("appinstalled", () => byId("install").remove());
  byId("install").addEventListener("click", () => {
    if (offer) offer.prompt();
    else explainInstalling();
    offer = null;
  });
}

async function offerUpdate() {
  const registration = await navigator.serviceWorker.ready;

  function look() {
    registration.installing?.addEventListener("statechange", look, { once: true });
    if (!registration.waiting) return;
    fill(byId("app-status"), gettext("A new version is ready."));
    byId("update").hidden = false;
  }

  registration.addEventListener("updatefound", look);
  look();
  registration.update().catch(() => {}); // With no network there is nothing to find.
  byId("update").addEventListener("click", () => {
    if (registration.waiting) registration.waiting.postMessage({ takeOver: true });
    else location.reload();
  });
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
}

/** @param {{othersAreOpen?: boolean, offline?: "ready" | "fetching" | "partly"}} news */
function hear({ othersAreOpen, offline }) {
  if (othersAreOpen) complain(gettext("Close fivedice’s other tabs and windows first."));
  if (!offline || !byId("update").hidden) return;
  const words = {
    ready: gettext("Ready to play offline"),
    fetching: gettext("Fetching the rest, to play offline…"),
    partly: gettext("Not ready offline yet. It needs a network."),
  };
  if (byId("app-status").textContent === words[offline]) return;
  fill(byId("app-status"), offline === "ready" && icon("check"), words[offline]);
  set(byId("app-status"), { "data-ready": offline === "ready" });
}

/** Firefox asks its user, so this waits until there is a game to keep. */
async function askToKeepGames() {
  const line = document.getElementById("persistence");
  const areAtRisk = await hasGamesWithoutBackup();
  if (!(line || areAtRisk || document.querySelector("[data-game]"))) return;
  const kept = await navigator.storage?.persist?.().catch(() => false);
  byId("no-backup").hidden = Boolean(kept) || !areAtRisk;
  if (!line) return;
  line.textContent = kept
    ? gettext("This browser has promised not to erase them by itself.")
    : gettext(
        "This browser may also erase them by itself, if space runs short or after a week without a visit. Installing the app makes that less likely.",
      );
}

navigator.serviceWorker.onmessage = ({ data }) => hear(data);
offerInstalling();
offerUpdate();
askToKeepGames();
