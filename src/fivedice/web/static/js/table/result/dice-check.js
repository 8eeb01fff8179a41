// Checkable dice: the seed's hash before the game, and every roll worked out again after it.
// The sums are done here, in the browser, so that the server is not judging itself.

import { request } from "../../shared/api.js";
import { openDialog } from "../../shared/dialog.js";
import { icon, make } from "../../shared/dom.js";
import { commaList } from "../../shared/formats.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext, ngettext } from "../../shared/messages.js";
import { sha256 } from "./sha256.js";

/** @import { Roll, Rolls, View } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const FAIR_BYTES = 252;

/** @param {string} text */
const hashOf = (text) =>
  sha256(text)
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** @param {string} label */
function faceFor(label) {
  for (let block = 0; ; block += 1) {
    const byte = sha256(`${label}:${block}`).find((candidate) => candidate < FAIR_BYTES);
    if (byte !== undefined) return (byte % 6) + 1;
  }
}

/**
 * The rolls that do not follow from the seed and from the roll before.
 * @param {string} seed
 * @param {Roll[]} rolls
 */
function wrongRolls(seed, rolls) {
  return rolls.filter(({ seat, round, roll, dice, held }, at) => {
    const before = rolls
      .slice(0, at)
      .reverse()
      .find((other) => other.seat === seat && other.round === round && other.roll === roll - 1);
    /** @type {(place: number) => number | undefined} */
    const due = (place) =>
      held.includes(place)
        ? before?.dice[place]
        : faceFor(`${seed}:${seat}:${round}:${roll}:${place}`);
    return dice.some((face, place) => face !== due(place));
  });
}

/**
 * @param {View} view
 * @param {string} seed
 * @returns {[boolean, string]}
 */
function hashFinding(view, seed) {
  const [noted, when] = recall(`seal/${view.id}`)?.split("/") ?? [];
  const ok = hashOf(seed) === (noted ?? view.seed_hash);
  // Earlier versions noted the round inside an English phrase.
  const round = Number(when?.replace(/\D/g, ""));
  /** @type {(yes: string, no: string) => [boolean, string]} */
  const finding = (yes, no) => [ok, ok ? yes : no];
  if (!noted) {
    return finding(
      gettext("The seed has the hash that came with the game."),
      gettext("The seed does not have the hash that came with the game."),
    );
  }
  if (!round) {
    return finding(
      gettext("The seed has the hash that this device noted before the first roll."),
      gettext("The seed does not have the hash that this device noted before the first roll."),
    );
  }
  return finding(
    gettext("The seed has the hash that this device noted in round %(round)s.", { round }),
    gettext("The seed does not have the hash that this device noted in round %(round)s.", {
      round,
    }),
  );
}

/**
 * @param {View} view
 * @param {string} seed
 * @param {Roll[]} rolls
 * @returns {[boolean, string][]}
 */
function findings(view, seed, rolls) {
  const wrong = wrongRolls(seed, rolls).map(({ seat, round, roll }) => {
    const { name } = view.players[seat];
    // Translators: an item of the list after "Not from the seed:". The roll is 1, 2 or 3.
    return gettext("%(name)s’s roll %(roll)s in round %(round)s", { name, roll, round });
  });
  const onCards = view.players.every(({ entries }, seat) =>
    entries.every(({ dice }, done) => {
      const last = rolls.filter((roll) => roll.seat === seat && roll.round === done + 1).at(-1);
      return String(last?.dice) === String(dice);
    }),
  );
  return [
    hashFinding(view, seed),
    wrong.length
      ? [false, gettext("Not from the seed: %(rolls)s.", { rolls: commaList(wrong) })]
      : [
          true,
          ngettext(
            "The %(count)s roll follows from the seed.",
            "All %(count)s rolls follow from the seed.",
            rolls.length,
          ),
        ],
    onCards
      ? [true, gettext("The dice on the cards are those rolls.")]
      : [false, gettext("The dice on the cards are not those rolls.")],
  ];
}

/** @type {(name: string, value: string | null) => HTMLElement} */
const labelled = (name, value) =>
  make("p", { class: "aside" }, name, make("code", { class: "hash" }, value));

/** @param {Table} table */
export async function showDiceCheck(table) {
  const { view } = table;
  const hash = labelled(gettext("SHA-256 hash of the seed"), view.seed_hash);
  if (view.seed === null && view.daily) {
    const text = gettext(
      "Every die of this game follows from its date, and so is the same for everyone. When the game ends, this page checks every roll.",
    );
    return openDialog({ title: gettext("Daily dice"), text, body: [hash] });
  }
  if (view.seed === null) {
    const text = gettext(
      "Every die of this game already follows from a secret seed. The seed is shown when the game ends, and this page then checks every roll against it.",
    );
    return openDialog({ title: gettext("The dice are sealed"), text, body: [hash] });
  }
  try {
    /** @type {Rolls} */
    const { rolls } = await request("GET", `/games/${view.id}/rolls`);
    const found = findings(view, view.seed, rolls);
    const rows = found.map(([ok, words]) =>
      make("li", { "data-ok": ok }, icon(ok ? "check" : "close"), words),
    );
    const proves = gettext(
      "This check shows whether any die was changed once the hash was out. It cannot show that whoever runs fivedice did not look at the seed, or choose it.",
    );
    openDialog({
      title: found.every(([ok]) => ok)
        ? gettext("The dice check out")
        : gettext("The dice do not check out"),
      body: [
        make("ul", { class: "findings" }, ...rows),
        // Translators: the secret number from which all of a game's dice follow.
        labelled(gettext("Seed"), view.seed),
        hash,
        make("p", { class: "aside" }, proves),
      ],
    });
  } catch (error) {
    table.refused(error);
  }
}

/** @param {string} hash */
export const seedHashLabel = (hash) =>
  gettext("Dice sealed: %(hash)s…", { hash: hash.slice(0, 12) });

/**
 * Notes the hash that this device saw first, to hold the seed against it at the end.
 * @param {Table} table
 */
export function mountDiceCheck(table) {
  const { id, seed, seed_hash: hash, version, round } = table.view;
  const when = version ? round : 0;
  if (hash === null) return;
  if (seed === null && !recall(`seal/${id}`)) remember(`seal/${id}`, `${hash}/${when}`);
}
