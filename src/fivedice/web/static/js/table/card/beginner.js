// The beginner's card: the same scorecard, in large type, with an aim under each box.

import { asRefusal, keepAsking } from "../../shared/api.js";
import { byId, make, set } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext } from "../../shared/messages.js";

/** @import { Aims, Box } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

export let beginnersCard = recall("card") === "beginner";
/** @type {Promise<Aims | null> | null} */
let aims = null;

/**
 * Null if the server refuses. The card is of use without its aims.
 * @param {Table} table
 * @param {Box} box
 */
export async function aimOf(table, box) {
  if (table.view.can.no_coach) return null;
  aims ??= keepAsking(`/aims?rules=${table.view.rules}`, () => true);
  try {
    return (await aims)?.aims[box.id] ?? null;
  } catch (error) {
    asRefusal(error);
    aims = null;
    return null;
  }
}

/**
 * What a row shows only on the beginner's card.
 * @param {Box} box
 */
export const aimNote = (box) => make("span", { class: "aim", "data-aim": box.id });

/**
 * @param {Table} table
 * @param {boolean} on
 */
export function setBeginnersCard(table, on) {
  beginnersCard = on;
  remember("card", on ? "beginner" : "classic");
  mountBeginnersCard(table);
}

/** @param {Table} table */
export function mountBeginnersCard(table) {
  const on = beginnersCard && !table.tv;
  set(byId("table"), { "data-beginner": on });
  for (const box of on ? table.view.scorecard.boxes : []) {
    aimOf(table, box).then((points) => {
      if (!points) return;
      // Translators: under a box's name: try for this many points or more.
      const atLeast = gettext("Aim %(points)s+", { points });
      // Translators: under the name of a box that always pays the same: try for these points.
      const words = box.values.length > 2 ? atLeast : gettext("Aim %(points)s", { points });
      byId("paper").querySelector(`[data-aim="${box.id}"]`)?.replaceChildren(words);
    });
  }
}
