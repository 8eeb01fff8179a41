// The tray: what to do next, and the buttons to do it with.

import { byId, set } from "../dom.js";
import { Dice, PLACES } from "./dice.js";
import { askForDice, askForYahtzee } from "./entry.js";
import { entrySentence, history, waitSentence } from "./sentences.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
function promptFor(table) {
  const { view, viewed } = table;
  const { joker, yahtzee_bonus, rolls_left } = table.turn;
  const rolled = table.turn.dice.length > 0;
  if (view.dice === "real" && !view.players[viewed].due) return waitSentence(view, viewed);
  if (rolled && joker) return yahtzee_bonus ? `${yahtzee_bonus} bonus! ${joker}` : joker;
  if (view.dice === "real") {
    const { name } = view.players[viewed];
    return rolled ? `Choose a box for ${name}.` : `Tap the box that ${name} is filling.`;
  }
  if (!rolled) return "Roll the dice to begin.";
  return rolls_left ? "Tap the dice to keep, or choose a box." : "That was the last roll.";
}

/** @param {Table} table */
export function mountTray(table) {
  const dice = new Dice(table, drawRoll);
  const rollButton = byId("roll");
  const virtual = table.view.dice === "virtual";

  const spent = () => !table.view.turn.rolls_left || dice.kept.length === PLACES.length;
  const latestUndoable = () => history(table.view).find(({ player }) => player.can_undo);

  function roll() {
    if (virtual && !spent() && !dice.tumbling) table.send({ type: "roll", hold: dice.kept });
  }

  function undo() {
    const latest = latestUndoable();
    if (latest) table.send({ type: "undo", seat: latest.seat });
  }

  function drawRoll() {
    const { turn } = table.view;
    const label = turn.dice.length ? "Roll again" : "Roll";
    byId("roll-label").textContent = spent() ? "Choose a box" : label;
    byId("rolls-left").textContent = turn.dice.length && !spent() ? `${turn.rolls_left} left` : "";
    set(rollButton, { "aria-disabled": spent() || dice.tumbling, "data-spent": spent() });
  }

  /** @param {number} since */
  function drawLatest(since) {
    const latest = latestUndoable() ?? history(table.view).at(0);
    const rolled = table.turn.dice.length > 0;
    const shown = latest && !rolled && (latest.player.can_undo || !table.view.finished);
    byId("latest").hidden = !shown;
    byId("prompt").hidden = Boolean(shown) && virtual;
    if (!shown) return;
    byId("latest-text").textContent = entrySentence(table.view, latest.player, latest.entry);
    set(byId("latest"), { "data-fresh": latest.entry.version > since });
    byId("undo").hidden = !latest.player.can_undo;
  }

  function drawRealButtons() {
    const { view, viewed } = table;
    const { due, joker_ready } = view.players[viewed];
    const rolled = view.players[viewed].turn.dice.length > 0;
    byId("tap-in").hidden = !due;
    byId("tap-in").textContent = rolled ? "Change dice" : "Tap in the dice";
    byId("clear-dice").hidden = !rolled;
    byId("another-yahtzee").hidden = !due || rolled || !joker_ready;
    byId("back-to-turn").hidden = due;
    byId("back-to-turn").textContent = `Back to ${view.players[table.acting ?? 0].name}`;
  }

  set(byId("tray"), { "data-dice": table.view.dice });
  rollButton.hidden = !virtual;
  rollButton.addEventListener("click", roll);
  byId("undo").addEventListener("click", undo);
  byId("tap-in").addEventListener("click", () => askForDice(table, table.viewed));
  byId("another-yahtzee").addEventListener("click", () => askForYahtzee(table, table.viewed));
  byId("back-to-turn").addEventListener("click", () => table.look(table.acting ?? 0));
  byId("clear-dice").addEventListener("click", () =>
    table.send({ type: "show", seat: table.viewed, dice: [] }),
  );

  table.onChange((before) => {
    byId("play").hidden = table.view.finished;
    byId("prompt").textContent = promptFor(table);
    dice.update(before);
    drawLatest(before.version);
    if (virtual) drawRoll();
    else drawRealButtons();
  });

  return { roll, undo, dice };
}
