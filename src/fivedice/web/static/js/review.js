// The review page: its charts, and the puzzles from the game.

import "./charts.js";
import { byId, dataIn } from "./dom.js";
import { announce } from "./notices.js";
import { showInTurn } from "./puzzle.js";
import { follow } from "./stream.js";

const puzzles = dataIn("puzzles");

if (puzzles.length) showInTurn(byId("puzzle"), dataIn("scorecard"), puzzles, "Next choice");

// A mark on the chart leads to its turn, which is folded.
addEventListener("hashchange", () => document.querySelector(":target")?.setAttribute("open", ""));

// The table may start again while someone is still reading.
const call = document.getElementById("rematch");
if (call instanceof HTMLAnchorElement) {
  const { game = "", known } = call.dataset;
  follow(game, {
    onView({ rematch }) {
      call.href = `/games/${rematch}`;
      call.hidden = !rematch || rematch === known;
      if (!call.hidden) announce("A rematch has started.");
    },
  });
}
