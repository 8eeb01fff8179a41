// Checkable dice: the seed's hash before the game, and every roll worked out again after it.
// The sums are done here, in the browser, so that the server is not judging itself.

import { request } from "../api.js";
import { openDialog } from "../dialog.js";
import { byId, icon, make } from "../dom.js";
import { recall, remember } from "../memory.js";
import { sha256 } from "../sha256.js";

/** @import { Roll, Rolls, View } from "../types.js" */
/** @import { Table } from "./table.js" */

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
 * @param {Roll[]} rolls
 * @returns {[boolean, string][]}
 */
function findings(view, seed, rolls) {
  const [noted, when] = recall(`seal/${view.id}`)?.split("/") ?? [];
  const sealed = hashOf(seed) === (noted ?? view.seed_hash);
  const which = noted ? `that this device noted ${when}` : "that the server gives";
  const wrong = wrongRolls(seed, rolls).map(
    ({ seat, round, roll }) => `${view.players[seat].name}’s roll ${roll} in round ${round}`,
  );
  const onCards = view.players.every(({ entries }, seat) =>
    entries.every(({ dice }, done) => {
      const last = rolls.filter((roll) => roll.seat === seat && roll.round === done + 1).at(-1);
      return String(last?.dice) === String(dice);
    }),
  );
  return [
    [sealed, `The seed ${sealed ? "has" : "does not have"} the hash ${which}.`],
    wrong.length
      ? [false, `Not from the seed: ${wrong.join(", ")}.`]
      : [true, `All ${rolls.length} rolls follow from the seed.`],
    [onCards, `The dice on the cards ${onCards ? "are" : "are not"} those rolls.`],
  ];
}

/** @type {(name: string, value: string | null) => HTMLElement} */
const labelled = (name, value) =>
  make("p", { class: "aside" }, name, make("code", { class: "hash" }, value));

/** @param {Table} table */
export async function showSeal(table) {
  const { view } = table;
  const hash = labelled("SHA-256 hash of the seed", view.seed_hash);
  if (view.seed === null) {
    const text =
      "Every die of this game already follows from a secret seed. The seed is shown when the " +
      "game ends, and this page then checks every roll against it.";
    return openDialog({ title: "The dice are sealed", text, body: [hash] });
  }
  try {
    /** @type {Rolls} */
    const { rolls } = await request("GET", `/games/${view.id}/rolls`);
    const found = findings(view, view.seed, rolls);
    const rows = found.map(([ok, words]) =>
      make("li", { "data-ok": ok }, icon(ok ? "check" : "close"), words),
    );
    const proves =
      "This check shows whether any die was changed once the hash was out. It cannot show that " +
      "whoever runs the server did not look at the seed, or choose it.";
    openDialog({
      title: found.every(([ok]) => ok) ? "The dice check out" : "The dice do not check out",
      body: [
        make("ul", { class: "findings" }, ...rows),
        labelled("Seed", view.seed),
        hash,
        make("p", { class: "aside" }, proves),
      ],
    });
  } catch (error) {
    table.refused(error);
  }
}

/** @param {Table} table */
export function mountSeal(table) {
  const { id, seed, seed_hash: hash, version, round } = table.view;
  const when = version ? `in round ${round}` : "before the first roll";
  if (hash === null) return;
  if (seed === null && !recall(`seal/${id}`)) remember(`seal/${id}`, `${hash}/${when}`);
  byId("seal").addEventListener("click", () => showSeal(table));
  table.onChange(() => {
    const { finished, version } = table.view;
    byId("seal").hidden = version > 0 && !finished;
    byId("seal-label").textContent = finished
      ? "Check the dice"
      : `Dice sealed: ${hash.slice(0, 12)}…`;
  });
}
