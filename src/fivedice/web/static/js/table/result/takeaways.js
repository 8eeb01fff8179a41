// The verdict on the result, with the way to the one turn that is worth another look.

import { asRefusal, keepAsking } from "../../shared/api.js";
import { byId, fill, make } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";

/** @import { Takeaways } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

const MOST_AT_ONCE = 2;

/** @param {Table} table */
export function mountTakeaways(table) {
  /** @type {Takeaways["players"]} */
  let verdicts = [];
  let askedAt = -1;

  /** @param {number} seat */
  function line(seat, isNamed = false) {
    const { words, round } = verdicts[seat] ?? {};
    if (!words) return false;
    const review = new URL(/** @type {HTMLAnchorElement} */ (byId("review")).href);
    review.searchParams.set("seat", String(seat));
    return make(
      "p",
      {},
      isNamed && make("b", {}, make("bdi", {}, table.view.players[seat].name), ": "),
      `${words} `,
      Boolean(round) && make("a", { href: `${review}#round-${round}` }, gettext("See why")),
    );
  }

  function draw() {
    const people = [...table.view.players.keys()].filter((seat) => table.isHere(seat));
    // At a large table, a tap on a name brings that player's.
    const seats = people.length && people.length <= MOST_AT_ONCE ? people : [table.viewed];
    const lines = seats.map((seat) => line(seat, people.length !== 1));
    const fresh = make("div", {}, ...(table.view.finished ? lines : []));
    if (fresh.textContent !== byId("takeaways").textContent) fill(byId("takeaways"), ...lines);
  }

  table.onChange(async () => {
    const { id, version, revision, winners, can } = table.saved;
    const changes = version + revision;
    if (!winners.length) verdicts = [];
    draw();
    if (!winners.length || can.no_coach || table.tv || askedAt === changes) return;
    askedAt = changes;
    try {
      /** @type {Takeaways | null} */
      const fresh = await keepAsking(`/games/${id}/takeaways`, () => askedAt === changes);
      verdicts = fresh?.players ?? verdicts;
      draw();
    } catch (error) {
      asRefusal(error); // The result stands without it.
    }
  });
}
