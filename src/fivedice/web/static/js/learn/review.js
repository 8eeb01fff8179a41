// The review page: its charts, and the puzzles from the game.

import "../shared/charts.js";
import { byId, dataIn } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { announce } from "../shared/notices.js";
import { follow } from "../shared/stream.js";
import { showInTurn } from "./puzzle.js";

const puzzles = dataIn("puzzles");

if (puzzles.length)
  showInTurn(byId("puzzle"), dataIn("scorecard"), puzzles, gettext("Next choice"));

// The takeaway and the marks on the chart each lead to a turn, which is folded.
const unfold = () => document.getElementById(location.hash.slice(1))?.setAttribute("open", "");
addEventListener("hashchange", unfold);
unfold();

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
