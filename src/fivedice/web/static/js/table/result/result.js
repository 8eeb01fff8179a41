// The end: the ranking, the records that fell, the series, and the way to the next game.

import { addressOf, asRefusal, keepAsking, request } from "../../shared/api.js";
import { dialogIsOpen } from "../../shared/dialog.js";
import { byId, fill, icon, make, set } from "../../shared/dom.js";
import { isSameName, me } from "../../shared/me.js";
import { gettext } from "../../shared/messages.js";
import { celebrate } from "../pulse/events.js";
import { ranking } from "../sentences.js";
import { drawPad, padTitle } from "./evening.js";
import { changePlayers, noteNextGame, startRematch } from "./rematch.js";
import { showSharing } from "./share.js";

/** @import { Evening, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const TV_RESULT_MS = 10000;

/** @param {View} view */
function rankingRows(view) {
  return ranking(view).map(({ place, name, total, won, note }) => {
    const standing = won
      ? make("span", { role: "img", "aria-label": gettext("Winner") }, icon("crown"))
      : make("span", {}, place);
    const who = make(
      "span",
      { class: "ranking-name" },
      make("bdi", {}, name),
      note && make("small", {}, note),
    );
    return make("li", { "data-winner": won }, standing, who, make("b", {}, String(total)));
  });
}

/** @param {Evening | null} evening */
function drawEvening(evening) {
  const games = evening?.pad[0]?.scores.length ?? 0;
  const brokenRecords = (evening?.feats ?? []).map((record) =>
    make("li", {}, icon("flag"), record),
  );
  fill(byId("broken-records"), ...brokenRecords);
  // After one game the pad would only repeat the ranking.
  byId("evening").hidden = games < (evening?.column === null ? 1 : 2);
  if (!evening || !games) return;
  byId("evening-title").textContent = padTitle(games);
  drawPad(byId("pad"), evening.pad);
}

/** @param {Table} table */
const mayStartRematch = ({ view, pass }) =>
  (pass.creator || (pass.member && pass.seat !== null)) &&
  !view.rematch &&
  !view.daily &&
  !isFriends(view);

/** @param {View} view */
const isFriends = ({ origin, players }) =>
  origin === "link" && players.length === 1 && !isSameName(players[0].name, me());

const isReturnMatch = () => byId("result").dataset.rivals === "true";

/** @type {(table: Table, evening: Evening | null) => void} */
function drawButtons(table, evening) {
  const { view } = table;
  const mayStart = mayStartRematch(table);
  const [starter, second] = evening?.next.filter(({ plays }) => plays) ?? [];
  const starts = mayStart && second && gettext("%(name)s starts", starter);
  const another = isReturnMatch() ? gettext("Return match") : gettext("Rematch");
  const label = mayStart ? another : gettext("Go to the rematch");
  fill(byId("rematch"), label, starts && make("small", { id: "starter" }, starts));
  set(byId("rematch"), { "aria-label": label, "aria-describedby": starts ? "starter" : null });
  byId("rematch").hidden = !mayStart && !view.rematch;
  byId("await-rematch").hidden =
    mayStart || Boolean(view.rematch || view.daily) || table.tv || isFriends(view);
  byId("change-players").hidden = !mayStart || isReturnMatch();
  byId("result-title").textContent = byId("result").dataset.title ?? view.result;
  const nextBot = mayStart && evening?.next_bot;
  byId("next-bot").hidden = !nextBot;
  fill(byId("next-bot"), nextBot && gettext("Next: %(name)s", nextBot));
  const comesSecond = Boolean(nextBot) || byId("result").dataset.first === "send";
  byId("rematch").classList.toggle("primary", !comesSecond);
  byId("share").hidden = view.abandoned || Boolean(view.daily);
  // The title says all that there is to a solo game's ranking.
  byId("ranking").hidden = view.players.length === 1 && !view.abandoned;
  byId("review").hidden =
    view.can.no_coach !== null || !view.players.some(({ entries }) => entries.length);
}

/** @param {Table} table */
export function mountResult(table) {
  const path = `/games/${table.view.id}/evening`;
  const goToRematch = () =>
    location.assign(addressOf(`/games/${table.view.id}/latest${table.tv ? "?tv=true" : ""}`));
  let tvWillFollow = false;
  /** @type {Evening | null} */
  let evening = null;
  let askedAt = -1;
  let hasJustEnded = false;

  /** A correction, here or in another game of the series, may change all of it. */
  async function refreshEvening() {
    const changes = table.saved.version + table.saved.revision;
    if (changes === askedAt) return;
    askedAt = changes;
    try {
      /** @type {Evening | null} */
      const fresh = await keepAsking(path, () => changes === askedAt);
      if (!fresh) return;
      evening = fresh;
      drawEvening(evening);
      drawButtons(table, evening);
      if (hasJustEnded && fresh.feats.length && table.view.players.length === 1) celebrate();
      hasJustEnded = false;
    } catch (error) {
      asRefusal(error); // The result stands without it, and the stream reports a lost game.
    }
  }

  byId("rematch").addEventListener("click", () =>
    mayStartRematch(table) ? startRematch(table) : goToRematch(),
  );
  byId("next-bot").addEventListener("click", () => {
    const { name = "", level = null } = evening?.next_bot ?? {};
    startRematch(table, [
      { name: table.view.players[table.view.winners[0]].name, bot: null },
      { name, bot: level },
    ]);
  });
  byId("change-players").addEventListener("click", async () => {
    try {
      /** @type {Evening} */
      const { next } = evening ?? (await request("GET", path));
      changePlayers(table, next);
    } catch (error) {
      await table.refused(error);
    }
  });
  // A frame later, because another number of columns can itself change the size.
  new ResizeObserver(() =>
    requestAnimationFrame(() => evening?.pad.length && drawPad(byId("pad"), evening.pad)),
  ).observe(byId("evening"));
  byId("result").addEventListener("rivals", () => drawButtons(table, evening));
  byId("share").addEventListener("click", () => showSharing(table.view, evening));

  table.onChange((before) => {
    const { view } = table;
    // A phone that slept through the end is shown the result first, and offered the rematch.
    const isAllSaved = !table.queue.moves.length;
    if (view.rematch && view.rematch !== before.rematch && before.finished && isAllSaved) {
      noteNextGame(view.id, view.rematch);
      if (dialogIsOpen()) byId("dialog").addEventListener("close", goToRematch, { once: true });
      else goToRematch();
    } else if (table.tv && view.finished && view.rematch && !tvWillFollow) {
      // Nobody stands at a TV to press its button.
      tvWillFollow = true;
      setTimeout(goToRematch, TV_RESULT_MS);
    }
    byId("result").hidden = !view.finished;
    if (!view.finished) {
      [evening, askedAt] = [null, -1];
      if (before.finished) drawEvening(null);
      return;
    }
    drawButtons(table, evening);
    fill(byId("ranking"), ...rankingRows(view));
    refreshEvening();
    if (before.finished) return;
    hasJustEnded = !table.view.players[0].bot;
    byId("result-title").focus();
    scrollTo(0, 0);
  });
}
