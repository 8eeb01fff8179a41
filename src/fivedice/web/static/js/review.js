// The review page: its charts, and the puzzles from the game.

import "./charts.js";
import { byId, dataIn } from "./dom.js";
import { showInTurn } from "./puzzle.js";

const puzzles = dataIn("puzzles");

if (puzzles.length) showInTurn(byId("puzzle"), dataIn("scorecard"), puzzles, "Next choice");

// A mark on the chart leads to its turn, which is folded.
addEventListener("hashchange", () => document.querySelector(":target")?.setAttribute("open", ""));
