// The cards of the games in a link.

import { icon, make } from "../shared/dom.js";
import { dayInWords } from "../shared/formats.js";
import { gettext } from "../shared/messages.js";

/** @import { SentGame } from "../shared/types.js" */

/** @param {SentGame} game */
function cardsOf({ players, rows }) {
  const width = rows[0].figures[0].length;
  const heads = players.map(({ name }) =>
    make("th", { scope: "col", colspan: width }, make("bdi", {}, name)),
  );
  const lines = rows.map(({ name, kind, figures }) =>
    make(
      "tr",
      { "data-kind": kind },
      make("th", { scope: "row" }, name),
      ...figures.flatMap((own) => own.map((n) => make("td", { colspan: width / own.length }, n))),
    ),
  );
  const table = make(
    "table",
    { class: "figures past-card" },
    make("thead", {}, make("tr", {}, make("th", { scope: "col" }, gettext("Box")), ...heads)),
    make("tbody", {}, ...lines),
  );
  const about = { class: "sideways", tabindex: 0, role: "group", "aria-label": gettext("Scores") };
  return make("div", about, table);
}

/** @param {SentGame} game */
const playersOf = ({ players }) =>
  players.map(({ name, total, left, won }) =>
    make(
      "span",
      { class: "game-player" },
      won && make("span", { role: "img", "aria-label": gettext("Winner") }, icon("crown")),
      make("bdi", {}, name),
      make("span", { class: "game-total" }, left ? gettext("left") : String(total)),
    ),
  );

/** @param {SentGame} game */
const offerToPlay = ({ to_play }) =>
  to_play &&
  make(
    "p",
    { class: "aside" },
    `${gettext("Seeing this card spoils its dice.")} `,
    make("a", { href: to_play }, gettext("Play them first")),
  );

/**
 * @param {SentGame[]} games
 * @param {boolean} isAskedFor whether the reader has chosen the card over playing its dice
 */
export function sentCards(games, isAskedFor) {
  const [{ date, rules_name }] = games;
  const folds = games.flatMap((game) => [
    make(
      "details",
      { open: games.length === 1 && (isAskedFor || !game.to_play) ? "" : null },
      make(
        "summary",
        {},
        make("span", { class: "game-players" }, ...playersOf(game)),
        icon("down"),
      ),
      cardsOf(game),
    ),
    !isAskedFor && offerToPlay(game),
  ]);
  const about = [rules_name, date && dayInWords(date)].filter(Boolean).join(" · ");
  return [make("p", { class: "aside" }, about), make("div", { class: "folds" }, ...folds)];
}
