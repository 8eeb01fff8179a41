// The phone app's first visit: has the worker store the app, shows how far it is, and then opens it.

import { hasGameLink, isIphonesBrowser, offerToCopyForApp } from "../friends/pasting.js";
import { button, byId, fill, make } from "../shared/dom.js";
import { remember } from "../shared/memory.js";
import { gettext } from "../shared/messages.js";
import { firstKnown } from "./known-language.js";

const RETRY_MS = 3000;

const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const storing = byId("step").textContent ?? "";
const form = byId("first-names");
const names = /** @type {HTMLInputElement} */ (form.querySelector("input"));
let stopped = false;
let isStored = false;

function open() {
  fill(byId("step"), gettext("Starting…"));
  location.reload();
}

/**
 * @param {string} why
 * @param {boolean} [mayHelpToRetry]
 */
function stop(why, mayHelpToRetry = true) {
  stopped = true;
  progress.hidden = true;
  form.hidden = true;
  byId("again").hidden = !mayHelpToRetry;
  fill(byId("step"), why);
}

const sayTooOld = () =>
  stop(gettext("This browser is too old for the app. Update it, or try another one."), false);

/** @param {string} cause */
function sayCannotStart(cause) {
  stop(gettext("fivedice could not start (%(cause)s). No saved game has been changed.", { cause }));
}

function sayRefused() {
  stop(
    gettext(
      "This browser does not let fivedice store itself. Leave any private window, and allow this site to store data.",
    ),
  );
}

function carryOnSoon() {
  if (stopped) return;
  fill(byId("step"), gettext("The download was interrupted. It will carry on by itself."));
  setTimeout(install, RETRY_MS);
}

async function install() {
  if (stopped) return;
  try {
    const { installing } = await navigator.serviceWorker.register("worker.js");
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") carryOnSoon();
    });
  } catch (error) {
    // A script that could not be fetched gives a TypeError.
    if (error instanceof TypeError) carryOnSoon();
    else sayRefused();
  }
}

/** @param {{progress?: number, failure?: string, cause?: string}} news */
function hear({ progress: share, failure, cause }) {
  if (share !== undefined && share > progress.value) {
    progress.value = share;
    if (byId("step").textContent !== storing) fill(byId("step"), storing);
  }
  if (cause) sayCannotStart(cause);
  if (failure === "CompileError") sayTooOld();
  if (failure === "SecurityError") sayRefused();
  if (failure === "QuotaExceededError") {
    stop(gettext("This device’s storage is full. Free about 100 MB, then try again."));
  }
}

/** @type {(key: string, value: string, tapped: HTMLElement) => void} Home acts on it */
function startWith(key, value, tapped) {
  remember(key, value, "sessionStorage");
  form.inert = true;
  fill(tapped, gettext("Starting…"));
  if (isStored) open();
}

/** The download would be wasted on someone who has the app already. */
function offerTheAppFirst() {
  const offer = make("section", { class: "paper fields first-names" }, offerToCopyForApp());
  /** @param {boolean} on */
  function showDownload(on) {
    for (const each of [progress, byId("step")]) each.hidden = !on;
  }
  function openHere() {
    offer.remove();
    showDownload(true);
    install();
  }
  offer.append(button("button primary large", openHere, gettext("Open it here")));
  showDownload(false);
  byId("start").append(offer);
}

if (hasGameLink())
  fill(byId("about"), gettext("A friend has sent you a game. It opens in a moment."));
const cause = decodeURIComponent(byId("start").dataset.cause ?? "");
byId("again").addEventListener("click", () => location.reload());
const { lang, dataset } = document.documentElement;
const language = firstKnown(navigator.languages, dataset.languages?.split(" ") ?? []);
if (cause) {
  sayCannotStart(cause);
} else if (language !== lang) {
  location.replace(`start-${language}.html${location.hash}`); // A static host has one first page for everyone.
} else if (!isSecureContext) {
  stop(gettext("The app needs an address that starts with https."), false);
} else if (!("DecompressionStream" in window)) {
  sayTooOld();
} else if (!navigator.serviceWorker) {
  sayRefused();
} else {
  navigator.serviceWorker.onmessage = ({ data }) => hear(data);
  navigator.serviceWorker.ready.then(() => {
    progress.value = 1;
    isStored = true;
    // Someone who is typing names goes on when they have finished.
    if (names.value && !form.inert) fill(byId("step"), gettext("Ready."));
    else open();
  });
  form.hidden = hasGameLink();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    startWith("first-names", names.value, form.querySelector("button") ?? form);
  });
  byId("first-bot").addEventListener("click", () =>
    startWith("first-wish", "bot", byId("first-bot")),
  );
  if (hasGameLink() && isIphonesBrowser) offerTheAppFirst();
  else install();
}
