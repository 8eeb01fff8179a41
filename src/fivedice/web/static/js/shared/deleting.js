// Deleting a game.

import { addressOf, asRefusal, change } from "./api.js";
import { ask, openDialog } from "./dialog.js";
import { byId, make } from "./dom.js";
import { gettext } from "./messages.js";
import { complain } from "./notices.js";

// Once a game is deleted, the server no longer knows its creator either.
const GONE = ["no_such_game", "no_key", "not_invited"];

/** True while this page deletes its game, so that the game's going is no surprise. */
export let deleting = false;

/** @param {string} gameId */
export function askToDelete(gameId, thenTo = "/") {
  const question = {
    title: gettext("Delete this game?"),
    // Translators: the scorecards of a game that is deleted.
    text: gettext("Its cards are erased for everyone. This cannot be undone."),
    yes: gettext("Delete"),
    // Translators: declines to delete a game, and also to replace the house key.
    no: gettext("Keep it"),
    danger: true,
  };
  ask(question, async () => {
    deleting = true;
    try {
      await change("DELETE", `/games/${gameId}`);
      location.replace(addressOf(thenTo));
    } catch (error) {
      const { code, message, followsLostAnswer } = asRefusal(error);
      if (followsLostAnswer && GONE.includes(code)) return location.replace(addressOf(thenTo));
      deleting = false;
      complain(message);
    }
  });
}

/** For a page whose game was deleted elsewhere. */
export function sayDeleted() {
  if (deleting) return;
  const home = make(
    "a",
    { class: "button primary large", href: addressOf("/") },
    gettext("Go to the home page"),
  );
  openDialog({ title: gettext("This game was deleted"), body: [home] });
  byId("dialog").addEventListener("close", () => location.replace(addressOf("/")));
}
