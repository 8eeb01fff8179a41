// After a solo game: sending its dice to a friend, and how all who have played them compare.

import { noteRepliesSeen, plannedChallenge } from "../../friends/replies.js";
import { challengeWords, readyToSend } from "../../friends/sending.js";
import { asRefusal, keepAsking } from "../../shared/api.js";
import { namedFaces } from "../../shared/die.js";
import { byId, fill, icon, make, set } from "../../shared/dom.js";
import { decimal } from "../../shared/formats.js";
import { isSameName, me, setMeIfUnknown } from "../../shared/me.js";
import { gettext, ngettext } from "../../shared/messages.js";
import { celebrate } from "../pulse/events.js";

/** @import { Place, SameDice, SameTurn } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const ASK_AGAIN_MS = 1000;
const WORTH_MENTIONING = 0.5;

/** @type {(place: Place, ownGame: string) => HTMLElement} */
function placeRow({ game, name, total, rank, lost, skill_rank, hints }, ownGame) {
  /** @type {(first: boolean, symbol: string, label: string) => HTMLElement | false} */
  const mark = (first, symbol, label) =>
    first && make("span", { role: "img", "aria-label": label }, icon(symbol));
  return make(
    "tr",
    { "data-own": game === ownGame },
    make("td", {}, mark(rank === 1, "crown", gettext("Winner")) || String(rank)),
    make(
      "th",
      { scope: "row" },
      make("bdi", {}, name),
      hints > 0 && make("small", {}, ngettext("%(count)s hint", "%(count)s hints", hints)),
    ),
    make("td", {}, make("b", {}, String(total))),
    lost !== null && make("td", {}, decimal(lost), make("small", {}, `#${skill_rank}`)),
  );
}

/** @type {(result: SameDice, ownGame: string) => HTMLElement} */
function rankingTable({ ranking }, ownGame) {
  const isJudged = ranking.some(({ lost }) => lost !== null);
  const heads = [gettext("Score"), isJudged && gettext("Points lost")];
  const head = make(
    "tr",
    {},
    make("th", { scope: "col", colspan: 2 }, gettext("The same dice")),
    ...heads.map((words) => words && make("th", { scope: "col" }, words)),
  );
  const rows = ranking.map((place) => placeRow(place, ownGame));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
}

/** @param {SameTurn} turn */
const turnCell = ({ dice, box, points, total, lost }) =>
  make(
    "td",
    {},
    make("div", {}, namedFaces(dice), make("b", {}, String(total))),
    gettext("%(points)s in %(box)s", { points, box }),
    lost !== null &&
      lost >= WORTH_MENTIONING &&
      make("small", {}, gettext("%(points)s lost", { points: decimal(lost) })),
  );

/** @type {(result: SameDice, ownGame: string, compare: (game: string) => void) => HTMLElement[]} */
function turnByTurn({ ranking, against, turns, deciding_round }, ownGame, compare) {
  const others = ranking.filter(({ game }) => game !== ownGame);
  const options = others.map(({ game, name }) =>
    make("option", { value: game, selected: game === against ? "" : null }, name),
  );
  const choice = make("select", { "aria-label": gettext("Compare with") }, ...options);
  choice.addEventListener("change", () => compare(choice.value));
  const own = ranking.find(({ game }) => game === ownGame)?.name;
  const head = make(
    "tr",
    {},
    make("th", { scope: "col" }, make("span", { class: "unseen" }, gettext("Round"))),
    make("th", { scope: "col" }, make("bdi", {}, own)),
    make("th", { scope: "col" }, others.length > 1 ? choice : make("bdi", {}, others[0].name)),
  );
  const rows = turns.map((both, at) =>
    make(
      "tr",
      { "data-decided": at + 1 === deciding_round },
      make("th", { scope: "row" }, String(at + 1)),
      ...both.map(turnCell),
    ),
  );
  return [
    make("h2", {}, gettext("Turn by turn")),
    make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows)),
  ];
}

/** @param {Table} table */
export function mountSameDice(table) {
  const { id, dice, players, origin } = table.view;
  if (dice !== "virtual" || players.length > 1 || players[0].bot) return;
  const mayBeSent = table.plays(0) && (origin !== "link" || isSameName(players[0].name, me()));
  /** @type {SameDice | null} */
  let result = null;
  let asked = 0;
  const wasInPlay = !table.view.finished;

  function drawButton() {
    const isReply = result?.answers && !table.view.daily;
    const hasRivals = Boolean(result?.against);
    const [planned, name] = plannedChallenge();
    const isPlanned = planned === id && !hasRivals;
    const challenge =
      isPlanned && name ? gettext("Challenge %(name)s", { name }) : gettext("Challenge a friend");
    const label = isReply ? gettext("Send your reply") : challenge;
    const friends = result?.ranking.filter(({ game }) => game !== id) ?? [];
    fill(byId("send"), icon("link"), table.view.daily ? gettext("Share") : label);
    byId("send").hidden = !mayBeSent;
    const comesFirst = isReply || table.view.daily || isPlanned;
    set(byId("result"), {
      "data-first": comesFirst ? "send" : null,
      "data-rivals": hasRivals,
      "data-friend": friends.length === 1 ? friends[0].name : null,
      "data-title": result?.result ?? null,
    });
    byId("send").classList.toggle("primary", Boolean(comesFirst));
    byId("result").dispatchEvent(new Event("rivals"));
  }

  function wordsToSend() {
    const { total } = table.view.players[0];
    const rival = result?.ranking.find(({ game }) => game === result?.answers);
    if (!rival) return challengeWords(total);
    const scores = { total, name: rival.name, other: rival.total };
    return gettext("I scored %(total)s to %(name)s’s %(other)s on the same dice", scores);
  }

  /** @param {string} against */
  async function compare(against = "") {
    asked += 1;
    const mine = asked;
    /** @type {SameDice | null} */
    const fresh = await keepAsking(
      `/games/${id}/same-dice?against=${against}`,
      () => mine === asked,
    ).catch((error) => asRefusal(error) && null); // The result stands without it.
    if (!fresh) return;
    result = fresh;
    drawButton();
    if (!fresh.against) return;
    fill(byId("same-dice"), rankingTable(fresh, id), make("p", {}, fresh.decided));
    fill(byId("turn-by-turn"), ...turnByTurn(fresh, id, compare));
    if (against) byId("turn-by-turn").querySelector("select")?.focus({ preventScroll: true });
    if (wasInPlay && asked === 1 && fresh.ranking[0].game === id) celebrate();
    noteRepliesSeen(id, fresh.ranking.length - 1);
    if (fresh.waiting) setTimeout(() => mine === asked && compare(against), ASK_AGAIN_MS);
  }

  table.onChange(() => {
    if (asked || !table.saved.winners.length) return;
    const send = mayBeSent && readyToSend(id);
    byId("send").addEventListener("click", () => {
      setMeIfUnknown(table.view.players[0].name);
      const words = byId("daily-result").dataset.words ?? wordsToSend();
      if (send) send(byId("send").textContent ?? "", words);
    });
    drawButton();
    compare(new URLSearchParams(location.search).get("against") ?? "");
    // A reply may have been opened in another tab.
    document.addEventListener("visibilitychange", () => compare(result?.against ?? ""));
  });
}
