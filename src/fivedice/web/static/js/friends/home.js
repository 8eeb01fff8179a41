// The home page's ways to play a friend, and its news of replies.

import { addressOf, asRefusal, change, newId } from "../shared/api.js";
import { closing, openDialog } from "../shared/dialog.js";
import { button, byId, dataIn } from "../shared/dom.js";
import { asMe, isSameName, me, setMe } from "../shared/me.js";
import { recall, remember } from "../shared/memory.js";
import { gettext } from "../shared/messages.js";
import { complain } from "../shared/notices.js";
import { askForLink } from "./pasting.js";
import { noteRepliesSeen, planToChallenge, repliesSeen } from "./replies.js";
import { challengeWords, readyToSend } from "./sending.js";

/** @import { View } from "../shared/types.js" */

export function mountFriends() {
  /** @type {{names: string[], rules: string, to_send: Record<string, {game: string, total: number}>}} */
  const { names, rules, to_send } = dataIn("friends");
  const id = newId();

  /** @param {string} name */
  async function playFirst(name) {
    try {
      /** @type {View} */
      const view = await change("POST", "/games", { id, players: [{ name }], rules, coach: "off" });
      setMe(view.players[0].name);
      planToChallenge(view.id);
      location.assign(addressOf(`/games/${view.id}`));
    } catch (error) {
      complain(asRefusal(error).message);
    }
  }

  function challenge() {
    const [, latest] = Object.entries(to_send).find(([name]) => isSameName(name, me(names))) ?? [];
    const title = gettext("Challenge a friend");
    const play = () => asMe(names, playFirst);
    const send = latest && readyToSend(latest.game);
    const words = latest && challengeWords(latest.total);
    if (!send || !words) return play();
    openDialog({
      title,
      text: gettext("You play first. Your friend then gets the same dice, in a link."),
      body: [
        button("button primary large", play, gettext("Play a new game")),
        button(
          "button large",
          closing(() => send(title, words)),
          gettext("Send “%(words)s”", { words }),
        ),
      ],
    });
  }

  byId("challenge").addEventListener("click", challenge);
  byId("paste").addEventListener("click", askForLink);
  // The replies in a backup were seen on the old phone.
  const hasMovedIn = recall("moved-in", "sessionStorage") !== null;
  remember("moved-in", null, "sessionStorage");
  for (const reply of document.querySelectorAll("[data-replies]")) {
    if (!(reply instanceof HTMLElement)) continue;
    const { game = "", player = "", replies } = reply.dataset;
    if (hasMovedIn) noteRepliesSeen(game, Number(replies));
    const isOthers = me() !== null && !isSameName(player, me());
    reply.hidden = isOthers || Number(replies) <= repliesSeen(game);
  }
}
