// The review page: its charts, and the puzzles from the game.

import "./charts.js";
import { byId, dataIn } from "./dom.js";
import { gettext } from "./messages.js";
import { announce } from "./notices.js";
import { showInTurn } from "./puzzle.js";
import { follow } from "./stream.js";

const puzzles = dataIn("puzzles");

if (puzzles.length)
  showInTurn(byId("puzzle"), dataIn("scorecard"), puzzles, gettext("Next choice"));

// A mark on the chart leads to its turn, which is folded.
addEventListener("hashchange", () => document.querySelector(":target")?.setAttribute("open", ""));

// The table may start again while someone is still reading.
const call = document.getElementById("rematch");
if (call instanceof HTMLAnchorElement) {
  follow(call.dataset.game ?? "", {
    onView({ rematch }) {
      if (rematch && call.hidden) announce(gettext("A rematch has started."));
      call.hidden = !rematch;
    },
  });
}
