// The game page: puts its parts together.

import { sayDeleted } from "../deleting.js";
import { byId, dataIn } from "../dom.js";
import { gettext } from "../messages.js";
import { announce } from "../notices.js";
import { follow } from "../stream.js";
import { mountArrivals } from "./arrivals.js";
import { mountAwake } from "./awake.js";
import { mountBeginnersCard } from "./beginner.js";
import { mountChances } from "./chances.js";
import { Coach } from "./coach.js";
import { mountConfetti } from "./confetti.js";
import { mountDailyResult } from "./daily-result.js";
import { play } from "./entry.js";
import { showEntry } from "./filled-box.js";
import { offerGuidedGame } from "./guided.js";
import { mountKeyboard } from "./keyboard.js";
import { mountLayout } from "./layout.js";
import { mountLog } from "./log.js";
import { mountLostRights } from "./lost-rights.js";
import { mountMenu } from "./menu.js";
import { mountPlayers } from "./players.js";
import { askToMend, mountRefused } from "./refused.js";
import { mountResult } from "./result.js";
import { mountSaving } from "./saving.js";
import { mountScorecard } from "./scorecard.js";
import { mountSeal } from "./seal.js";
import { mountSeatNews } from "./seat-news.js";
import { mountSeats } from "./seats.js";
import { news } from "./sentences.js";
import { Table } from "./table.js";
import { mountTips } from "./tips.js";
import { mountTray } from "./tray.js";

const tv = byId("table").dataset.tv === "true";
const table = new Table(dataIn("first-view"), dataIn("first-pass"), tv);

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
mountBeginnersCard(table);
mountTips(table);
offerGuidedGame(table);
mountChances(table);
mountLog(table);
mountResult(table);
mountDailyResult(table);
mountConfetti(table);
mountSeal(table);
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
    // What this device may do can have changed while the link was down.
    if (first && table.pass.shared) table.refreshPass();
  },
  onDown: () => {
    byId("offline").textContent = gettext("Reconnecting…");
  },
  onRefused: () => table.refresh(),
  onDeleted: sayDeleted,
});
