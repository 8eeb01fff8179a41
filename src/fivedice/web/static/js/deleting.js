// Deleting a game.

import { asRefusal, request } from "./api.js";
import { complain } from "./notices.js";
import { ask } from "./sheet.js";

/** True while this page deletes its game, so that the game's going is no surprise. */
export let deleting = false;

/** @param {string} gameId */
export function askToDelete(gameId) {
  const question = {
    title: "Delete this game?",
    text: "Its cards are erased for everyone. This cannot be undone.",
    yes: "Delete",
    no: "Keep it",
    danger: true,
  };
  ask(question, async () => {
    deleting = true;
    try {
      await request("DELETE", `/games/${gameId}`);
      location.replace("/");
    } catch (error) {
      deleting = false;
      complain(asRefusal(error).message);
    }
  });
}
