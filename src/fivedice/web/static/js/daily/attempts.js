// Those in this house who have played a day's dice.

import { make } from "../shared/dom.js";
import { decimal } from "../shared/formats.js";
import { gettext } from "../shared/messages.js";

/** @import { Attempt } from "../shared/types.js" */

/** @param {Attempt} attempt */
function cellsOf({ status, total, lost }) {
  if (total === null) {
    const words = status === "playing" ? gettext("In play") : gettext("Abandoned");
    return [make("td", { colspan: 2 }, words)];
  }
  return [make("td", {}, String(total)), make("td", {}, lost === null ? "…" : decimal(lost))];
}

/** @param {Attempt[]} attempts */
export function attemptsTable(attempts) {
  const heads = [gettext("Player"), gettext("Score"), gettext("Points lost")];
  const rows = attempts.map((attempt) => {
    const name = make("th", { scope: "row" }, make("bdi", {}, attempt.name));
    return make("tr", {}, name, ...cellsOf(attempt));
  });
  return make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...heads.map((head) => make("th", { scope: "col" }, head)))),
    make("tbody", {}, ...rows),
  );
}
