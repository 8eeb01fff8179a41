// The Advisor's chart of final scores. It asks for nothing until it is unfolded.

import { percentOf } from "./advice.js";
import { asRefusal, request, whenSolverReady } from "./api.js";
import { drawChart } from "./charts.js";
import { byId, fill } from "./dom.js";

/** @import { Outlook } from "./types.js" */

const MOST_BARS = 40;
const FAINT = 0.0001;
let shownFor = "";

/** @param {number[]} chances by total */
function barsOf(chances) {
  const [low, high] = [
    chances.findIndex((p) => p > FAINT),
    chances.findLastIndex((p) => p > FAINT),
  ];
  const width = [1, 2, 5, 10, 20].find((step) => (high - low) / step < MOST_BARS) ?? 50;
  const bars = [];
  for (let start = low - (low % width); start <= high; start += width) {
    bars.push([start, 100 * chances.slice(start, start + width).reduce((sum, p) => sum + p)]);
  }
  return { width, bars };
}

/** @param {URLSearchParams} position */
export async function showOutlook(position) {
  const query = String(
    new URLSearchParams([...position].filter(([name]) => !/dice|rolls/.test(name))),
  );
  if (!byId("outlook").hasAttribute("open") || query === shownFor) return;
  shownFor = query;
  const [words, chart, target] = [
    byId("outlook-words"),
    byId("outlook-chart"),
    position.get("target"),
  ];
  try {
    /** @type {{players: Outlook[]} | null} */
    const answer = await whenSolverReady(
      async () => (query === shownFor ? request("GET", `/odds?${query}`) : null),
      (message) => query === shownFor && fill(words, message),
    );
    if (!answer || query !== shownFor) return;
    const [{ expected, median, at_least, chances }] = answer.players;
    fill(
      words,
      `Before this turn’s dice, and playing for the average, it ends on ${expected.toFixed(1)}. `,
      `Half of all games reach ${median}`,
      at_least === null ? "." : `, and ${percentOf(at_least, false, 1)} reach ${target}.`,
    );
    const figures = { across: "Final score, and percent of games", from: Number(target) };
    chart.dataset.chart = JSON.stringify({ ...figures, ...barsOf(chances) });
    drawChart(chart);
  } catch (error) {
    shownFor = "";
    fill(words, asRefusal(error).message);
    fill(chart);
  }
}
