// The latest turns, beside the card on a wide screen.

import { byId, faces, fill, make } from "../../shared/dom.js";
import { boxOf, history } from "../sentences.js";

/** @import { Table } from "../table.js" */

const TURNS_SHOWN = 8;

/** @param {Table} table */
export function mountLog(table) {
  table.onChange(() => {
    const { view } = table;
    const turns = history(view).slice(0, TURNS_SHOWN);
    byId("log").hidden = view.finished;
    // It keeps its room from the start, so that the dice do not move when it fills.
    byId("log").style.visibility = turns.length ? "" : "hidden";
    fill(
      byId("log-list"),
      ...turns.map(({ player, entry }) =>
        make(
          "li",
          {},
          make("bdi", {}, player.name),
          make("span", {}, boxOf(view, entry.box).name),
          faces(entry.dice?.slice().sort() ?? []),
          make("b", {}, `${entry.points}${entry.yahtzee_bonus ? ` + ${entry.yahtzee_bonus}` : ""}`),
        ),
      ),
    );
  });
}
