// A shower of little dice over the tray, for a win, a Yahtzee or a bonus.

import { byId, face, prefersReducedMotion } from "../dom.js";

/** @import { Player } from "../types.js" */
/** @import { Table } from "./table.js" */

/** @param {number} dice */
function shower(dice) {
  if (prefersReducedMotion()) return;
  const stage = byId("confetti");
  for (let count = 0; count < dice; count += 1) {
    const die = face(1 + (count % 6));
    die.style.left = `${Math.random() * 96}%`;
    stage.append(die);
    const spin = Math.random() * 900 - 450;
    const landing = `translateY(${stage.clientHeight + 48}px) rotate(${spin}deg)`;
    const timing = { duration: 1300 + Math.random() * 900, delay: count * 35, easing: "ease-in" };
    die.animate({ transform: landing }, timing).addEventListener("finish", () => die.remove());
  }
}

/** @param {Table} table */
export function mountConfetti(table) {
  /** @param {Player} player */
  const bonuses = ({ upper_bonus, yahtzee_bonus, boxes }) =>
    upper_bonus + yahtzee_bonus + (boxes[table.view.scorecard.yahtzee_box] ?? 0);

  table.onChange((_, before) => {
    const { winners, players } = table.saved;
    if (winners.length && !before.finished) shower(36);
    else if (players.some((now, seat) => bonuses(now) > bonuses(before.players[seat]))) shower(16);
  });
}
