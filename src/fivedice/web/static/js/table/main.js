// The game page: puts its parts together.

import { sayDeleted } from "../shared/deleting.js";
import { byId, dataIn } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { announce } from "../shared/notices.js";
import { follow } from "../shared/stream.js";
import { mountAwake } from "./awake.js";
import { mountBeginnersCard } from "./card/beginner.js";
import { mountLayout } from "./card/layout.js";
import { mountLog } from "./card/log.js";
import { mountPlayers } from "./card/players.js";
import { mountRival } from "./card/rival.js";
import { mountScorecard } from "./card/scorecard.js";
import { mountChances } from "./coach/chances.js";
import { Coach } from "./coach/coach.js";
import { offerGuidedGame } from "./coach/guided.js";
import { mountTips } from "./coach/tips.js";
import { mountMenu } from "./menu.js";
import { mountEvents } from "./pulse/events.js";
import { mountDailyResult } from "./result/daily-result.js";
import { mountDiceCheck } from "./result/dice-check.js";
import { mountNaming } from "./result/naming.js";
import { mountResult } from "./result/result.js";
import { mountSameDice } from "./result/same-dice.js";
import { mountTakeaways } from "./result/takeaways.js";
import { mountArrivals } from "./seats/arrivals.js";
import { mountLostRights } from "./seats/lost-rights.js";
import { mountSeatNews } from "./seats/seat-news.js";
import { mountSeats } from "./seats/seats.js";
import { news } from "./sentences.js";
import { askToMend, mountRefused } from "./sync/refused.js";
import { mountSaving } from "./sync/saving.js";
import { Table } from "./table.js";
import { play } from "./turn/entry.js";
import { showEntry } from "./turn/filled-box.js";
import { mountKeyboard } from "./turn/keyboard.js";
import { tellPace } from "./turn/pace.js";
import { mountTray } from "./turn/tray.js";

const tv = byId("table").dataset.tv === "true";
const table = new Table(dataIn("first-view"), dataIn("first-pass"), tv);

// Whoever has come this far may see the dice again after a reload.
const query = new URLSearchParams(location.search);
query.set("seen", "true");
if (table.view.daily) history.replaceState(history.state, "", `?${query}`);

mountSaving(table);
mountRefused(table);
mountLayout(table);
mountPlayers(table);
const coach = new Coach(table);
const tray = mountTray(table, coach);
const scorecard = mountScorecard(table, (seat, box) => {
  const entry = table.view.players[seat].entries.find((candidate) => candidate.box === box.id);
  const refused = table.refusedIn(seat, box.id);
  if (refused) askToMend(table, refused);
  else if (entry) showEntry(table, seat, entry);
  else if (!tray.dice.tumbling) play(table, coach, seat, box);
});
mountRival(table);
mountBeginnersCard(table);
mountTips(table);
offerGuidedGame(table);
mountChances(table);
mountLog(table);
mountResult(table);
mountDailyResult(table);
mountSameDice(table);
mountTakeaways(table);
mountNaming(table);
mountEvents(table);
mountDiceCheck(table);
mountSeats(table);
mountSeatNews(table);
mountLostRights(table);
mountArrivals(table);
mountMenu(table);
mountAwake(table);
mountKeyboard(table, tray, scorecard);

table.onChange((_, savedBefore) => {
  const words = news(savedBefore, table.saved);
  if (words) announce(words);
});

table.queue.flush();
follow(table.view.id, {
  onView: (latest, first) => {
    byId("offline").textContent = "";
    table.accept(latest);
    table.queue.flush();
    if (first) tellPace(table);
    // What this device may do can have changed while the link was down.
    if (first && table.pass.shared) table.refreshPass();
  },
  onDown: () => {
    byId("offline").textContent = gettext("Reconnecting…");
  },
  onRefused: () => table.refresh(),
  onDeleted: sayDeleted,
});
