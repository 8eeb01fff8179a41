// The end: the ranking, a shower of dice, and the rematch.

import { asRefusal, request } from "../api.js";
import { byId, face, fill, icon, make, prefersStillness } from "../dom.js";
import { complain } from "../notices.js";
import { resultSentence } from "./sentences.js";

/** @import { View } from "../types.js" */
/** @import { Table } from "./table.js" */

const SHOWER = 36;

/** @param {View} view */
function ranking(view) {
  const order = [...view.players.entries()].sort(
    ([, a], [, b]) => Number(a.left) - Number(b.left) || b.total - a.total,
  );
  return order.map(([seat, { name, total, rank, left }]) => {
    const won = view.winners.includes(seat);
    const place = won
      ? make("span", { role: "img", "aria-label": "Winner" }, icon("crown"))
      : make("span", {}, rank && !view.abandoned ? String(rank) : "–");
    const who = make("span", { class: "ranking-name" }, make("bdi", {}, name), left && " (left)");
    return make("li", { "data-winner": won }, place, who, make("b", {}, String(total)));
  });
}

function celebrate() {
  if (prefersStillness()) return;
  const stage = byId("confetti");
  for (let count = 0; count < SHOWER; count += 1) {
    const die = face(1 + (count % 6));
    die.style.left = `${Math.random() * 96}%`;
    stage.append(die);
    const landing = `translateY(${stage.clientHeight + 48}px) rotate(${Math.random() * 900 - 450}deg)`;
    const timing = { duration: 1300 + Math.random() * 900, delay: count * 35, easing: "ease-in" };
    die.animate({ transform: landing }, timing).addEventListener("finish", () => die.remove());
  }
}

/** @param {Table} table */
export function mountResult(table) {
  byId("rematch").addEventListener("click", async () => {
    try {
      /** @type {View} */
      const rematch = await request("POST", `/games/${table.view.id}/rematch`);
      location.assign(`/games/${rematch.id}`);
    } catch (error) {
      complain(asRefusal(error).message);
    }
  });

  table.onChange((before) => {
    const { view } = table;
    byId("result").hidden = !view.finished;
    if (!view.finished) return;
    byId("result-title").textContent = resultSentence(view);
    fill(byId("ranking"), ...ranking(view));
    if (before.finished) return;
    byId("result-title").focus();
    scrollTo(0, 0);
    if (!view.abandoned) celebrate();
  });
}
