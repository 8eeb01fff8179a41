// The bar of win chances. Each device chooses whether to show it.

import { percentOf } from "../../learn/advice.js";
import { asRefusal, keepAsking } from "../../shared/api.js";
import { byId, fill, make, set } from "../../shared/dom.js";
import { commaList } from "../../shared/formats.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext } from "../../shared/messages.js";

/** @import { View, WinChances } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

export let chancesShown = recall("chances") === "on";
/** The cards that the bar is for, or is being fetched for. */
let drawnFor = "";
let asked = 0;
/** @type {(figures: (string | null)[]) => void} */
let tell = () => {};

/** @param {typeof tell} listener is given each seat's chance, and none while they are not known */
export function onChances(listener) {
  tell = listener;
  tell([]);
}

/** @param {View} view */
export const hasChances = ({ can, finished, players }) =>
  can.has_win_chances && !finished && players.filter(({ left }) => !left).length > 1;

/**
 * The width that a share needs for its name and figure. It is still growing, so this is a guess.
 * @param {HTMLElement} share
 */
const roomFor = (share) =>
  ((share.textContent ?? "").length + 2) *
  0.56 *
  Number.parseFloat(getComputedStyle(share).fontSize);

/**
 * @param {View} view
 * @param {WinChances} chances
 */
function draw({ players }, { chances: wins, decided }) {
  const most = Math.max(...wins.map(Number));
  const shares = [...byId("chance-bar").children];
  /** @type {string[]} those whose share is too narrow for their name */
  const beneath = [];
  const spoken = players.flatMap(({ name }, seat) => {
    const [share, win] = [/** @type {HTMLElement} */ (shares[seat]), wins[seat]];
    const figure = percentOf(win ?? 0, decided);
    share.style.flexGrow = String(win ?? 0);
    set(share, { "data-leads": win === most, title: `${name} ${figure}` });
    fill(share, make("bdi", {}, name), make("b", {}, figure));
    if (win !== null && win * byId("chance-bar").clientWidth < roomFor(share)) {
      beneath.push(`${name}\u00a0${figure}`);
    }
    return win === null ? [] : [`${name} ${figure}`];
  });
  tell(wins.map((win) => (win === null ? null : percentOf(win, decided))));
  // Translators: as in "Chances of winning: Ann 68 %, Bo 32 %".
  const label = gettext("Chances of winning: %(chances)s", { chances: commaList(spoken) });
  set(byId("chance-bar"), { "aria-label": label });
  const note = gettext("Chance of winning, if everyone plays well");
  fill(byId("chance-note"), beneath.length > 0 && make("b", {}, `${beneath.join(" · ")}. `), note);
}

/**
 * Old chances would be wrong ones, so the bar is empty until there are new ones.
 * @param {string} why
 */
function drawNothing(why) {
  for (const share of byId("chance-bar").querySelectorAll("span")) {
    share.style.flexGrow = "0";
    set(share, { title: null });
    fill(share);
  }
  set(byId("chance-bar"), { "aria-label": gettext("Chances of winning") });
  fill(byId("chance-note"), why);
  tell([]);
}

/** @param {Table} table */
async function update({ saved }) {
  const shown = chancesShown && hasChances(saved);
  const cards = saved.players.map(({ boxes, total, left }) => [boxes, total, left]);
  const wanted = shown ? JSON.stringify(cards) : "";
  byId("chances").hidden = !shown;
  set(byId("show-chances"), { "aria-pressed": chancesShown });
  if (wanted === drawnFor) return;
  drawnFor = wanted;
  asked += 1;
  if (!shown) return drawNothing("");
  const mine = asked;
  try {
    /** @type {WinChances | null} */
    const chances = await keepAsking(`/games/${saved.id}/odds`, () => mine === asked, drawNothing);
    if (chances) draw(saved, chances);
  } catch (error) {
    drawnFor = "refused";
    drawNothing(asRefusal(error).message);
  }
}

/** @param {Table} table */
export function toggleChances(table) {
  chancesShown = !chancesShown;
  remember("chances", chancesShown ? "on" : "off");
  update(table);
}

/** @param {Table} table */
export function mountChances(table) {
  fill(byId("chance-bar"), ...table.view.players.map(() => make("span")));
  byId("show-chances").hidden = !table.tv || !hasChances(table.view);
  byId("show-chances").addEventListener("click", () => toggleChances(table));
  table.onChange(() => update(table));
}
