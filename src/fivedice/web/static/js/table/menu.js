// The game menu: everything that is not a turn.

import { addressOf } from "../shared/api.js";
import { askToDelete } from "../shared/deleting.js";
import { ask, closing, menuOf, openDialog } from "../shared/dialog.js";
import { byId, make } from "../shared/dom.js";
import { chooseLanguage } from "../shared/languages.js";
import { gettext } from "../shared/messages.js";
import { chancesShown, hasChances, toggleChances } from "./coach/chances.js";
import { soundLabel, switchSound } from "./pulse/events.js";
import { showDiceCheck } from "./result/dice-check.js";
import { askWhoWasForgotten } from "./seats/arrivals.js";
import { chooseSeat } from "./seats/seats.js";
import { rulesName } from "./sentences.js";
import { chooseEntry, correctable } from "./turn/correction.js";
import { showShortcuts } from "./turn/keyboard.js";
import { botsAreSlow, hasBotsToPace, togglePace } from "./turn/pace.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
function chooseLeaver(table) {
  const { players, scorecard } = table.view;
  const items = players.map(({ name, left, entries }, seat) => {
    const question = {
      title: gettext("Is %(name)s leaving?", { name }),
      // Translators: about one player, who is leaving the game.
      text: gettext("Their card stays on show but is not ranked, and they cannot come back in."),
      yes: gettext("Leave the game"),
      no: gettext("Stay"),
      danger: true,
    };
    const act = () => ask(question, () => table.send({ type: "leave", seat }));
    return (
      !left &&
      table.pass.seats.includes(seat) &&
      entries.length < scorecard.boxes.length && { label: name, act }
    );
  });
  openDialog({
    title: gettext("Who is leaving?"),
    text: gettext("The others play on."),
    body: [menuOf(items)],
  });
}

/** @param {Table} table */
function abandon(table) {
  // Translators: "it" is the game.
  const endsForGood = gettext(
    "It ends for good, with no winner. To finish it another day, just close the page.",
  );
  const usesTheTry = gettext(
    "You get no result, and no other try at this day’s dice. To finish later, just close the page.",
  );
  const question = {
    title: gettext("Abandon this game?"),
    text: table.view.daily ? usesTheTry : endsForGood,
    yes: gettext("Abandon"),
    no: gettext("Keep playing"),
    danger: true,
  };
  ask(question, () => table.send({ type: "abandon" }));
}

/** @param {Table} table */
export function mountMenu(table) {
  byId("menu").addEventListener("click", () => {
    const { view, pass } = table;
    const canLeave =
      !view.finished &&
      pass.seats.length > 0 &&
      view.players.filter(({ left }) => !left).length > 1;
    const hasKeyboard = matchMedia("(any-pointer: fine)").matches;
    const menu = menuOf([
      correctable(table).length > 0 && {
        icon: "pencil",
        label: gettext("Correct an entry"),
        act: () => chooseEntry(table),
      },
      pass.creator &&
        view.can_add && {
          icon: "plus",
          label: gettext("Add a player"),
          act: () => askWhoWasForgotten(table),
        },
      canLeave && {
        icon: "leave",
        label: gettext("A player is leaving"),
        act: () => chooseLeaver(table),
      },
      hasBotsToPace(table) && {
        icon: "bot",
        label: botsAreSlow()
          ? gettext("Let the bots play quickly")
          : gettext("Watch the bots slowly"),
        act: closing(() => togglePace(table)),
      },
      byId("sound").hidden && { icon: "sound", label: soundLabel(), act: closing(switchSound) },
      hasKeyboard && {
        icon: "keys",
        label: gettext("Keyboard shortcuts"),
        act: () => showShortcuts(table),
      },
      view.seed_hash !== null && {
        icon: "shield",
        label: gettext("Check the dice"),
        act: () => showDiceCheck(table),
      },
      hasChances(view) && {
        icon: "chart",
        label: chancesShown ? gettext("Hide win chances") : gettext("Show win chances"),
        act: closing(() => toggleChances(table)),
      },
      {
        icon: "print",
        label: gettext("Print the card"),
        act: () => location.assign(addressOf(`/games/${view.id}/print`)),
      },
      view.series.games > (view.winners.length ? 1 : 0) && {
        icon: "list",
        label: gettext("The series"),
        act: () => location.assign(addressOf(`/games/${view.id}/series`)),
      },
      {
        icon: "tv",
        label: gettext("TV view"),
        act: () => location.assign(addressOf(`/games/${view.id}/tv`)),
      },
      { icon: "globe", label: gettext("Language"), act: chooseLanguage },
      pass.house &&
        !pass.creator && {
          icon: "key",
          label: gettext("Take a seat, or run the game"),
          act: () => chooseSeat(table),
        },
      pass.creator &&
        !view.finished && {
          icon: "flag",
          label: gettext("Abandon the game"),
          act: () => abandon(table),
        },
      pass.creator && {
        icon: "bin",
        label: gettext("Delete the game"),
        act: () => askToDelete(view.id),
      },
    ]);
    const rules = make(
      "p",
      { class: "aside" },
      make("b", {}, `${rulesName()}. `),
      view.scorecard.summary,
    );
    openDialog({ title: gettext("This game"), body: [menu, rules] });
  });
}
