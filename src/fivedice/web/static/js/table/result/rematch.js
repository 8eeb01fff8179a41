// Starting the next game, with the same people or with a change of players.

import { planToChallenge } from "../../friends/replies.js";
import { addressOf, asRefusal, request } from "../../shared/api.js";
import { openDialog } from "../../shared/dialog.js";
import { button, byId, fill, make } from "../../shared/dom.js";
import { isUnnamed, unnamedGames } from "../../shared/me.js";
import { gettext } from "../../shared/messages.js";
import { complain } from "../../shared/notices.js";
import { nameForm } from "../seats/arrivals.js";

/** @import { NextPlayer, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/** @param {{name: string}} player */
const keyOf = ({ name }) => name.normalize().replace(/\s+/g, " ").toLowerCase();

/**
 * What this device knows about a game holds for the next. News of that may come before the answer.
 * @param {string} game
 * @param {string} next
 */
export function noteNextGame(game, next) {
  const { rivals, friend } = byId("result").dataset;
  if (rivals === "true") planToChallenge(next, friend);
  if (isUnnamed(game) && !isUnnamed(next)) unnamedGames.add({ id: next });
}

/**
 * Asking twice is safe: the server answers with the rematch that is under way.
 * @param {Table} table
 * @param {{name: string, bot: string | null}[]} [players] without them, those who stayed
 */
export async function startRematch(table, players) {
  try {
    await table.allSaved();
    const body = players ? { players } : { rotate: true };
    /** @type {View} */
    const next = await request("POST", `/games/${table.view.id}/rematch`, body);
    noteNextGame(table.view.id, next.id);
    const go = () => location.assign(addressOf(`/games/${next.id}`));
    if (!players || String(players.map(keyOf)) === String(next.players.map(keyOf))) return go();
    openDialog({
      title: gettext("A rematch has started"),
      text: gettext(
        "It began before this change. Its game menu can add players or let them leave.",
      ),
      body: [button("button primary large", go, gettext("Go to the rematch"))],
    });
  } catch (error) {
    complain(asRefusal(error).message);
    byId("dialog-problem").scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Table} table
 * @param {NextPlayer[]} offered
 */
export function changePlayers(table, offered) {
  const players = offered.map((player) => ({ ...player }));
  const list = make("div", { class: "next-players" });
  const { form, field } = nameForm("button", addTyped);

  /** @param {NextPlayer} player */
  function row(player) {
    const tick = make("input", { type: "checkbox" });
    tick.checked = player.plays;
    tick.addEventListener("change", () => {
      player.plays = tick.checked;
      drawNotes();
    });
    const note = make("span", { class: "aside" });
    return make("label", { class: "tick" }, tick, make("bdi", {}, player.name), " ", note);
  }

  function drawNotes() {
    const starter = players.findIndex(({ plays }) => plays);
    list.querySelectorAll(".aside").forEach((note, at) => {
      // Translators: beside the name of the player who has the first turn.
      const starts = at === starter && gettext("starts");
      // Translators: beside the name of a player who is not in the next game.
      fill(note, players[at].plays ? starts : gettext("sits out"));
    });
  }

  function draw() {
    fill(list, ...players.map(row));
    drawNotes();
  }

  function addTyped() {
    const typed = { name: field.value.trim(), bot: null, plays: true };
    if (!typed.name) return;
    const known = players.find((player) => keyOf(player) === keyOf(typed));
    if (known) known.plays = true;
    else players.push(typed);
    field.value = "";
    draw();
  }

  function start() {
    addTyped();
    const playing = players.filter(({ plays }) => plays).map(({ name, bot }) => ({ name, bot }));
    startRematch(table, playing);
  }

  draw();
  const go = button("button primary large start-rematch", start, gettext("Start the rematch"));
  openDialog({ title: gettext("Who plays next?"), body: [list, form, go] });
}
