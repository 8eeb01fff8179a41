// Python takes seconds to start. The home page and the game in play are kept ready for that time.

import { afterEachJob, run } from "./jobs.js";
import { bestLanguage } from "./language.js";
import { release } from "./release.js";
import { readNote, writeNote } from "./storage.js";

/** @import { Answer } from "./answers.js" */
/** @import { Python } from "./python.js" */

/**
 * @typedef {object} KeptPages
 * @property {string} version
 * @property {string} language
 * @property {string} opening the address with which the installed app opens
 * @property {Record<string, Answer>} pages
 */

const QUIET_MS = 400;

let timer = 0;
let checked = false;

/**
 * @param {Python} python
 * @param {string} language
 */
function render(python, language) {
  python.call("speak", language);
  const game = python.call("game_in_play");
  const opening = game ? `/games/${game}` : "/";
  const pages = [...new Set(["/", "/new", opening])].map((address) => [
    address,
    python.call("answer", "GET", address, {}, new Uint8Array()),
  ]);
  const kept = { version: release.version, language, opening, pages: Object.fromEntries(pages) };
  return { kept, generation: python.database.generation };
}

/** @returns {Promise<KeptPages | null>} null unless they show the games as they are now */
export async function keptPages() {
  const kept = await readNote("pages");
  return kept?.version === release.version && kept.language === (await bestLanguage())
    ? kept
    : null;
}

/** @returns {Promise<KeptPages>} */
export async function currentPages() {
  const earlier = await keptPages();
  if (earlier) return earlier;
  const language = await bestLanguage();
  const { kept, generation } = await run((python) => render(python, language));
  await writeNote("pages", generation, kept).catch(console.error);
  return kept;
}

afterEachJob((_, changed) => {
  if (checked && !changed) return;
  checked = true;
  clearTimeout(timer);
  timer = setTimeout(() => currentPages().catch(console.error), QUIET_MS);
});
