// The dice in the tray, and which of them the player has chosen to keep.

import { dieLabel, makeDie, TUMBLE_MS } from "../../shared/die.js";
import { byId, set } from "../../shared/dom.js";
import { commaList } from "../../shared/formats.js";
import { placesOf } from "../../shared/keypad.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext } from "../../shared/messages.js";
import { announce } from "../../shared/notices.js";
import { tick } from "../pulse/sounds.js";
import { botsAreSlow } from "./pace.js";

/** @import { View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const QUICK_TUMBLE_MS = 260;

/**
 * Names the roll on the table. A hint changes the game's version, but not this.
 * @param {View} view
 */
const rollOf = ({ round, turn }) => `${round}/${turn.seat}/${turn.rolls_left}`;

/**
 * The server learns of a keep only with the next roll, so until then the browser remembers it.
 * @param {View} view
 * @param {number[]} [kept] what to remember
 * @returns {number[]}
 */
function remembered(view, kept) {
  const at = `${view.id}/${rollOf(view)}`;
  if (kept) remember("kept", JSON.stringify({ at, kept }));
  const saved = JSON.parse(recall("kept") ?? "{}");
  return kept ?? (saved.at === at ? saved.kept : view.turn.held);
}

/**
 * @param {View} before
 * @param {Table} table
 */
export function justRolled(before, { view, turn, botActing }) {
  if (turn.seat === null || (view.dice === "real" && !botActing)) return false;
  const was = before.players[turn.seat];
  const sameTurn = was.entries.length === view.players[turn.seat].entries.length;
  return sameTurn && turn.dice.length > 0 && (!was.due || turn.rolls_left < was.turn.rolls_left);
}

export class Dice {
  #table;
  #places;
  #dice;
  #onChange;
  #landing = 0;
  /** @type {number[]} the places of the kept dice */
  kept;
  /** True for a moment after a roll, even without motion, so that a double click rolls once. */
  tumbling = false;

  /**
   * @param {Table} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    this.#table = table;
    this.#onChange = onChange;
    this.kept = remembered(table.view);
    this.#places = placesOf(table.view.scorecard.dice_count);
    this.#dice = this.#places.map((place) => makeDie(() => this.toggle(place)));
    byId("dice").append(...this.#dice.map((die) => die.element));
  }

  get #canKeep() {
    const { dice, turn } = this.#table.view;
    return (
      dice === "virtual" && !this.#table.watching && turn.dice.length > 0 && turn.rolls_left > 0
    );
  }

  /** @param {number} place */
  toggle(place) {
    if (!this.#canKeep || !this.#table.checkNotBlocked()) return;
    const { dice } = this.#table.turn;
    this.keep(this.#places.filter((other) => this.kept.includes(other) !== (other === place)));
    tick(this.kept.includes(place));
    const kept = commaList(this.kept.map((other) => dice[other]));
    announce(kept ? gettext("Keeping %(dice)s.", { dice: kept }) : gettext("Keeping nothing."));
  }

  /** @param {number[]} places */
  keep(places) {
    this.kept = remembered(this.#table.view, places);
    this.#draw();
    this.#onChange();
  }

  /** @param {View} before */
  update(before) {
    const { view } = this.#table;
    if (rollOf(view) !== rollOf(before)) this.kept = view.turn.held;
    this.#draw();
    if (justRolled(before, this.#table)) this.#tumble();
  }

  #tumble() {
    const length = this.#table.botActing && !botsAreSlow() ? QUICK_TUMBLE_MS : TUMBLE_MS;
    for (const place of this.#places) {
      if (!this.kept.includes(place)) this.#dice[place].tumble(length);
    }
    this.#setTumbling(true);
    clearTimeout(this.#landing);
    this.#landing = setTimeout(() => this.#setTumbling(false), length);
  }

  /** @param {boolean} tumbling */
  #setTumbling(tumbling) {
    this.tumbling = tumbling;
    set(byId("table"), { "data-tumbling": tumbling });
    this.#onChange();
  }

  #draw() {
    const { view, turn, botActing, watching } = this.#table;
    const faces = turn.dice;
    byId("dice").hidden = view.dice === "real" && !faces.length && !botActing;
    this.#dice.forEach((die, place) => {
      die.show(faces[place] ?? (place % 6) + 1);
      set(die.element, {
        "aria-label": dieLabel(place, faces[place]),
        "aria-pressed": this.#canKeep ? this.kept.includes(place) : null,
        "aria-disabled": !this.#canKeep,
        "data-kept": (this.#canKeep || watching) && this.kept.includes(place),
        tabindex: faces.length ? 0 : -1,
        "data-blank": !faces.length,
      });
    });
  }
}
