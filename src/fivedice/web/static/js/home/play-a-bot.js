// Straight into a game against a bot. Someone who has played one chooses from the ladder.

import { addressOf, asRefusal, change, newId, request } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { button, byId, dataIn, icon, make, set } from "../shared/dom.js";
import { me, STAND_IN, unnamedGames } from "../shared/me.js";
import { recall, remember } from "../shared/memory.js";
import { gettext } from "../shared/messages.js";
import { complain } from "../shared/notices.js";
import { adoptUnnamedGames } from "../shared/stand-in.js";

/** @import { Ladder, Rung, View } from "../shared/types.js" */

export function mountPlayABot() {
  /** @type {{names: string[], rules: string}} */
  const { names, rules } = dataIn("friends");
  /** @param {unknown} error */
  const refused = (error) => complain(asRefusal(error).message);

  /**
   * The same start gives the same game, so one that is unfinished is taken up again.
   * @param {Rung} bot
   * @returns {Promise<void>}
   */
  async function start(bot) {
    const players = [{ name: me(names) ?? STAND_IN }, { name: bot.name, bot: bot.level }];
    const wish = `bot-game/${bot.level}/${rules}/${players[0].name}`;
    const startId = recall(wish) ?? newId();
    remember(wish, startId);
    /** @type {View} */
    const { id, finished } = await change("POST", "/games", { id: startId, players, rules });
    if (finished) {
      if (recall(wish) === startId) remember(wish, newId());
      return start(bot);
    }
    if (!me(names)) {
      remember("stand-in", STAND_IN);
      unnamedGames.add({ id });
    }
    location.assign(addressOf(`/games/${id}`));
  }

  /** @type {(rung: Rung, isNext: boolean) => HTMLElement} */
  function rungButton(rung, isNext) {
    const { name, summary, wins, losses } = rung;
    const record = wins + losses > 0 && gettext("Won %(wins)s, lost %(losses)s", { wins, losses });
    const element = button(
      `rung ${isNext ? "felt" : ""}`,
      () => start(rung).catch(refused),
      icon(wins ? "crown" : "bot"),
      make("b", {}, name),
      make("small", {}, record),
      make("span", { class: "aside" }, summary),
    );
    set(element, { autofocus: isNext ? "" : null });
    return element;
  }

  async function choose() {
    const query = new URLSearchParams({ player: me(names) ?? STAND_IN, rules });
    /** @type {Ladder} */
    const { rungs, next } = await request("GET", `/ladder?${query}`);
    if (!rungs.some(({ wins, losses }) => wins + losses)) return start(rungs[next]);
    const ladder = rungs.map((rung, at) => rungButton(rung, at === next)).reverse();
    openDialog({
      title: gettext("Play a bot"),
      body: [make("div", { class: "ladder" }, ...ladder)],
    });
  }

  byId("play-a-bot").addEventListener("click", () => choose().catch(refused));
  if (recall("first-wish", "sessionStorage") === "bot") choose().catch(refused);
  remember("first-wish", null, "sessionStorage");
  adoptUnnamedGames().then((wereAny) => wereAny && location.reload(), asRefusal);
}
