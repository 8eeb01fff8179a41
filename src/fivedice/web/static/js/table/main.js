// The game page: puts its parts together.

import { byId } from "../dom.js";
import { announce } from "../notices.js";
import { mountConfetti } from "./confetti.js";
import { showEntry } from "./correction.js";
import { play } from "./entry.js";
import { mountKeyboard } from "./keyboard.js";
import { mountLayout } from "./layout.js";
import { mountLog } from "./log.js";
import { mountMenu } from "./menu.js";
import { mountPlayers } from "./players.js";
import { mountResult } from "./result.js";
import { mountScorecard } from "./scorecard.js";
import { news } from "./sentences.js";
import { follow } from "./stream.js";
import { Table } from "./table.js";
import { mountTray } from "./tray.js";

const table = new Table(JSON.parse(byId("first-view").textContent ?? ""));

mountLayout(table);
mountPlayers(table);
const tray = mountTray(table);
const scorecard = mountScorecard(table, (seat, box) => {
  const entry = table.view.players[seat].entries.find((candidate) => candidate.box === box.id);
  if (entry) showEntry(table, seat, entry);
  else if (!tray.dice.tumbling) play(table, seat, box);
});
mountLog(table);
mountResult(table);
mountConfetti(table);
mountMenu(table);
mountKeyboard(table, tray, scorecard);

table.onChange((before) => {
  if (before.version !== table.view.version) announce(news(before, table.view));
});

follow(table.view.id, {
  onView: (view) => table.accept(view),
  onRefused: () => table.refresh(),
  onLink: (up) => {
    byId("offline").textContent = up ? "" : "Reconnecting…";
  },
});
