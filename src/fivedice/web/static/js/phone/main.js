// On every page of the phone app.

import { addressOf, asRefusal, change } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { make } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { gettext } from "../shared/messages.js";
import { keepWorkerAwake } from "../shared/worker-link.js";

/** @param {string} names as they were typed during the first download */
async function startFirstGame(names) {
  const players = (names.match(/[^,;\s][^,;]*/g) ?? []).map((name) => ({ name }));
  try {
    /** @type {{id: string}} */
    const { id } = await change("POST", "/games", { players, dice: "real" });
    location.assign(addressOf(`/games/${id}`));
  } catch (error) {
    const again = make(
      "a",
      { class: "button primary large", href: addressOf("/new") },
      gettext("New game"),
    );
    openDialog({ title: asRefusal(error).message, text: names, body: [again] });
  }
}

keepWorkerAwake();
navigator.serviceWorker.addEventListener("message", ({ data: { offline } }) => {
  if (offline) document.documentElement.dataset.offline = offline;
});
navigator.serviceWorker.startMessages();

const names = recall("first-names", "sessionStorage");
remember("first-names", null, "sessionStorage");
if (names) startFirstGame(names);
