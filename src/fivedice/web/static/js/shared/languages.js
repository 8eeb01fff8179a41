// Choosing this device's language.

import { addressOf, asRefusal, download } from "./api.js";
import { menuOf, openDialog } from "./dialog.js";
import { set } from "./dom.js";
import { gettext } from "./messages.js";
import { complain } from "./notices.js";

const PATIENCE_MS = 15000;
const { lang, dataset } = document.documentElement;

/** @param {string} language is named in itself, so that its readers can find it */
function nameOf(language) {
  const name = new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
  return name[0].toLocaleUpperCase(language) + name.slice(1);
}

/** @param {string} language */
async function readIn(language) {
  try {
    await download(addressOf(`/language/${language}`), { method: "POST" }, PATIENCE_MS);
    location.reload();
  } catch (error) {
    complain(asRefusal(error).message);
  }
}

export function chooseLanguage() {
  const languages = dataset.languages?.split(" ") ?? [];
  const menu = menuOf(languages.map((each) => ({ label: nameOf(each), act: () => readIn(each) })));
  for (const [at, each] of languages.entries()) {
    set(menu.children[at], { lang: each, "aria-current": each === lang });
  }
  openDialog({ title: gettext("Language"), body: [menu] });
}

document.getElementById("language")?.addEventListener("click", chooseLanguage);
