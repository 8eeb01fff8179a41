// The Advisor's chart of final scores. It asks for nothing until it is unfolded.

import { asRefusal, keepAsking } from "../shared/api.js";
import { drawChart } from "../shared/charts.js";
import { byId, fill } from "../shared/dom.js";
import { decimal } from "../shared/formats.js";
import { gettext } from "../shared/messages.js";
import { percentOf } from "./advice.js";

/** @import { Outlooks } from "../shared/types.js" */

const MOST_BARS = 40;
const FAINT = 0.0001;
let shownFor = "";

/** @param {number[]} chances by total */
function barsOf(chances) {
  const likely = [...chances.keys()].filter((total) => chances[total] > FAINT);
  const [low, high] = [likely[0], likely[likely.length - 1]];
  const width = [1, 2, 5, 10, 20].find((step) => (high - low) / step < MOST_BARS) ?? 50;
  const bars = [];
  for (let start = low - (low % width); start <= high; start += width) {
    bars.push([start, 100 * chances.slice(start, start + width).reduce((sum, p) => sum + p)]);
  }
  return { width, bars };
}

/** @param {URLSearchParams} position */
async function showOutlook(position) {
  const query = String(
    new URLSearchParams([...position].filter(([name]) => !/dice|rolls|rival/.test(name))),
  );
  const wanted = byId("outlook").hasAttribute("open") ? query : "";
  if (wanted === shownFor) return;
  shownFor = wanted;
  if (!wanted) return;
  const [words, chart, target] = [
    byId("outlook-words"),
    byId("outlook-chart"),
    position.get("target"),
  ];
  try {
    /** @type {Outlooks | null} */
    const answer = await keepAsking(
      `/odds?${query}`,
      () => query === shownFor,
      (message) => {
        fill(words, message);
        fill(chart);
      },
    );
    if (!answer) return;
    const [{ expected, median, at_least, chances }] = answer.players;
    const total = decimal(expected);
    // Translators: "it" is a scorecard.
    const average = gettext(
      "Before this turn’s dice, and playing for the average, it ends on %(total)s.",
      { total },
    );
    const spread =
      at_least === null
        ? gettext("Half of all games reach %(median)s.", { median })
        : gettext("Half of all games reach %(median)s, and %(percent)s reach %(target)s.", {
            median,
            percent: percentOf(at_least, false, 1),
            target: Number(target),
          });
    fill(words, `${average} ${spread}`);
    const figures = { across: gettext("Final score, and percent of games"), from: Number(target) };
    chart.dataset.chart = JSON.stringify({ ...figures, ...barsOf(chances) });
    drawChart(chart);
  } catch (error) {
    shownFor = "";
    fill(words, asRefusal(error).message);
    fill(chart);
  }
}

/**
 * @param {() => URLSearchParams} position
 * @returns {() => void} what to call when the position has changed
 */
export function mountOutlook(position) {
  const show = () => showOutlook(position());
  byId("outlook").addEventListener("toggle", show);
  return show;
}
