// The device's language. A worker has no cookies, so it keeps the choice itself.

import { firstKnown } from "../../web/static/js/phone/known-language.js";
import { release, worker } from "./release.js";
import { readSetting, writeSetting } from "./storage.js";

/** @type {string | undefined} */
let chosen;

/** The one that was chosen, or else the first of the browser's that the app has. */
export async function bestLanguage() {
  chosen ??= await readSetting("language").then(
    (stored) => stored ?? "",
    () => undefined,
  );
  return firstKnown([chosen ?? "", ...worker.navigator.languages], release.languages);
}

/** @param {string} language */
export async function chooseLanguage(language) {
  chosen = language;
  await writeSetting("language", language).catch(console.error); // It then lasts for this visit.
  return new Response(null, { status: 204 });
}
