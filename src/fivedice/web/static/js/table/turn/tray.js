// The tray: what to do next, and the buttons to do it with.

import { request, whenSolverReady } from "../../shared/api.js";
import { byId, fill, make, set } from "../../shared/dom.js";
import { gettext, ngettext } from "../../shared/messages.js";
import {
  allDice,
  anotherYahtzee,
  isReadyForAnother,
  rollSentence,
  turnSentence,
  waitSentence,
} from "../sentences.js";
import { Dice } from "./dice.js";
import { askForDice, askForYahtzee } from "./entry.js";
import { mountLatest } from "./latest.js";

/** @import { Coach } from "../coach/coach.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
function promptFor(table) {
  const { view, viewed } = table;
  const { joker, yahtzee_bonus: bonus, rolls_left } = table.turn;
  const rolled = table.turn.dice.length > 0;
  if (table.watching) return turnSentence(view.players[table.acting ?? 0]);
  if (view.dice === "real" && viewed !== table.acting) return waitSentence(view, viewed);
  const bonuses = view.scorecard.weights.map((weight) => weight * bonus).join(" / ");
  const earns = bonus ? gettext("%(bonus)s bonus!", { bonus: bonuses }) : "";
  if (rolled && (joker || bonus)) return `${earns} ${joker ?? gettext("Choose a box.")}`.trim();
  if (view.dice === "real") {
    return rolled ? gettext("Choose a box.") : gettext("Tap the box that you are filling.");
  }
  if (!rolled) return gettext("Roll the dice to begin.");
  return rolls_left ? gettext("Tap the dice to keep, or choose a box.") : gettext("No rolls left.");
}

/**
 * @param {Table} table
 * @param {Coach} coach
 */
export function mountTray(table, coach) {
  const dice = new Dice(table, drawRoll);
  const latest = mountLatest(table);
  const rollButton = byId("roll");
  const virtual = table.view.dice === "virtual";

  const cannotRoll = () =>
    !table.view.turn.rolls_left || dice.kept.length === table.view.scorecard.dice_count;

  function roll() {
    if (!virtual || cannotRoll() || dice.tumbling || table.watching) return;
    if (!table.checkNotBlocked()) return;
    const { kept } = dice;
    const faces = kept.map((place) => table.turn.dice[place]).sort();
    const send = () => table.send({ type: "roll", hold: kept });
    if (table.turn.dice.length) coach.before(`keep ${faces.join("") || "-"}`, send);
    else send();
  }

  async function skip() {
    if (!table.botActing || !table.pass.seats.length) return;
    const ask = () => request("POST", `/games/${table.view.id}/skip`);
    try {
      table.accept(await whenSolverReady(ask, (message) => fill(byId("goings-on"), message)));
    } catch (error) {
      table.refused(error);
    }
  }

  function tapIn() {
    const { dice: faces, rolls_left } = table.turn;
    const kept = coach.advisedKeep?.map((place) => faces[place]);
    coach.expectsNextRoll = kept !== undefined;
    askForDice(table, table.viewed, kept, kept && rolls_left - 1);
  }

  function drawRoll() {
    const { turn } = table.view;
    const label = dice.kept.length
      ? gettext("Roll again")
      : turn.dice.length
        ? gettext("Roll all %(all)s", allDice(table.view))
        : gettext("Roll");
    byId("roll-label").textContent = cannotRoll() ? gettext("Choose a box") : label;
    // Translators: on the Roll button: how many rolls are left.
    const left = ngettext("%(count)s left", "%(count)s left", turn.rolls_left);
    byId("rolls-left").textContent = turn.dice.length && !cannotRoll() ? left : "";
    set(rollButton, {
      "aria-disabled": cannotRoll() || dice.tumbling || table.blocked,
      "data-spent": cannotRoll(),
    });
  }

  function drawButtons() {
    const { view, viewed, acting, turn, botActing, watching, pass } = table;
    const due = viewed === acting;
    const rolled = turn.dice.length > 0;
    const entering = !virtual && due && !watching;
    const shown = {
      roll: virtual && !watching,
      "tap-in": entering,
      "clear-dice": entering && rolled,
      "another-yahtzee": entering && !rolled && isReadyForAnother(view.players[viewed]),
      "back-to-turn": !virtual && !due && !watching && acting !== null,
      hint: table.coach !== "off" && !watching && (virtual || (entering && rolled)),
      "goings-on": watching,
      skip: botActing && pass.seats.length > 0 && !view.waiting,
      sit: watching && pass.invited && !pass.seats.length && !pass.creator && !table.tv,
    };
    for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
    const player = view.players[acting ?? 0];
    set(byId("hint"), { "aria-disabled": !rolled });
    const change = coach.advisedKeep ? gettext("Next roll") : gettext("Change dice");
    byId("tap-in").textContent = rolled ? change : gettext("Tap in the dice");
    byId("back-to-turn").textContent = gettext("Back to %(name)s", player);
    const cutOff =
      botActing &&
      table.queue.trouble &&
      gettext("%(name)s will play as soon as the waiting moves are saved.", player);
    byId("goings-on").textContent = watching
      ? cutOff || (view.waiting ?? rollSentence(view, player))
      : "";
  }

  coach.onAdvice = () => {
    // Marked dice look kept, so they must be.
    if (virtual && coach.advisedKeep) dice.keep(coach.advisedKeep);
    drawButtons();
  };
  set(byId("tray"), { "data-dice": table.view.dice });
  byId("skip").addEventListener("click", skip);
  rollButton.addEventListener("click", roll);
  byId("tap-in").addEventListener("click", tapIn);
  byId("another-yahtzee").textContent = anotherYahtzee(table.view);
  byId("another-yahtzee").addEventListener("click", () => askForYahtzee(table, table.viewed));
  byId("back-to-turn").addEventListener("click", () => table.showCard(table.acting ?? 0));
  byId("clear-dice").addEventListener("click", () =>
    table.send({ type: "show", seat: table.viewed, dice: [] }),
  );

  table.onChange((before) => {
    byId("play").hidden = table.view.finished;
    const cheer = !table.watching && table.turn.cheer;
    const isLast = !table.turn.rolls_left && !table.turn.joker && virtual;
    // After the last roll the button says what to do.
    const words = cheer && isLast ? "" : promptFor(table);
    fill(
      byId("prompt"),
      make("span", {}, cheer && make("b", { class: "cheer" }, cheer, " "), words),
    );
    dice.update(before);
    drawRoll();
    drawButtons();
  });

  return { roll, undo: latest.undo, skip, hint: () => coach.hint(), dice };
}
