// What the game makes a moment of: a roll, what it makes, a bonus and a win. Bots get no applause.

import { TUMBLE_MS } from "../../shared/die.js";
import { byId, fill, icon, make, set } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { justRolled } from "../turn/dice.js";
import { confetti } from "./confetti.js";
import { chime, fanfare, pencil, prepareSound, rattle, soundIsOn, toggleSound } from "./sounds.js";

/** @import { Player, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const BANNER_MS = 1900;

/** @type {(words: string, size: "large" | "small") => void} */
function banner(words, size) {
  const element = make("p", { class: "banner", "data-size": size, "aria-hidden": true }, words);
  byId("tray").querySelector(".banner")?.remove();
  byId("tray").append(element);
  setTimeout(() => element.remove(), BANNER_MS);
}

/** @param {number} count of confetti */
export function celebrate(count = 48) {
  fanfare();
  confetti(count);
}

export const soundLabel = () =>
  soundIsOn ? gettext("Turn the sound off") : gettext("Turn the sound on");

function drawSoundButton() {
  fill(byId("sound"), icon(soundIsOn ? "sound" : "mute"));
  set(byId("sound"), { "aria-label": soundLabel() });
}

export function switchSound() {
  toggleSound();
  drawSoundButton();
}

/** @type {(table: Table, before: View) => void} */
function greetRoll(table, before) {
  const { seat, dice, held, cheer } = table.turn;
  const isRolled = justRolled(before, table);
  if (isRolled) rattle(dice.length - held.length, table.isHere(seat));
  if (seat === null || !cheer || table.view.players[seat].bot) return;
  const was = before.players[seat].turn;
  if (!isRolled && was.cheer && String(was.dice) === String(dice)) return;
  const isAllAlike = new Set(dice).size === 1;
  const greet = () => {
    if (!isAllAlike) return chime();
    banner(cheer, "large");
    celebrate(36);
  };
  setTimeout(greet, isRolled ? TUMBLE_MS : 0);
}

/** @type {(view: View, was: Player, now: Player) => void} */
function greetEntry({ scorecard, winners }, was, now) {
  if (now.bot || now.entries.length <= was.entries.length || winners.length) return;
  const bonus = now.upper_bonus - was.upper_bonus;
  const { box, points, yahtzee_bonus } = now.entries[now.entries.length - 1];
  const isYahtzee = yahtzee_bonus > 0 || (points > 0 && scorecard.yahtzee_boxes.includes(box));
  // Dice that were on the table have had their moment.
  if (isYahtzee && !was.turn.dice.length) celebrate(36);
  else if (bonus > 0) {
    banner(gettext("%(bonus)s bonus!", { bonus }), "small");
    chime();
    confetti(16);
  } else pencil();
}

/** @param {Table} table */
export function mountEvents(table) {
  prepareSound(table.tv ? "tv" : table.view.dice);
  byId("sound").hidden = table.view.dice === "real" && !table.tv;
  byId("sound").addEventListener("click", switchSound);
  drawSoundButton();

  table.onChange((before, savedBefore) => {
    const { saved } = table;
    greetRoll(table, before);
    saved.players.forEach((now, seat) => {
      greetEntry(saved, savedBefore.players[seat], now);
    });
    const hasOwnWinner = saved.winners.some(
      (seat) => !saved.players[seat].bot && (table.isHere(seat) || table.pass.seat === null),
    );
    if (hasOwnWinner && saved.players.length > 1 && !savedBefore.finished) celebrate();
  });
}
