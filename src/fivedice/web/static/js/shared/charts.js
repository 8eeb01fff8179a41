// Charts, drawn for the width that they have, so that their words stay readable.

import { fill, makeSvg, set } from "./dom.js";

/** @typedef {[number, number]} Point */
/** @typedef {{name: string, points: Point[], chosen: boolean}} Line */
/** @typedef {{at: Point, kind: string, words: string, link: string}} Mark */
/** @typedef {{across: string, lines: Line[], marks?: Mark[], levels?: [number, string][]}} Lines */
/** @typedef {{across: string, bars: Point[], width: number, from?: number}} Bars */
/** @typedef {(value: number) => number} Scale */

const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];
const HUES = 3;
const LINE_HEIGHT = 13;
const LEAST_WIDTH = 260;
const LONGEST_NAME = 12;
/** @type {Record<string, string>} */
const SHAPES = {
  lucky: "m0-7 6 11h-12z",
  unlucky: "m0 7 6-11h-12z",
  mistake: "m-5-5 10 10m0-10-10 10",
};

/**
 * Round values that cover a range.
 * @param {number[]} values
 * @param {number} most how many steps there is room for
 */
function ticksFor(values, most) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const least = Math.max((high - low) / most, 1);
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= least) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, n) => (first + n) * step);
}

/** @type {(values: number[], from: number, to: number) => Scale} */
function scaleOf(values, from, to) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value) => from + ((value - low) / (high - low || 1)) * (to - from);
}

/** @type {(words: string | number, x: number, y: number, kind: string) => SVGElement} */
const label = (words, x, y, kind) => makeSvg("text", { x, y, class: kind }, String(words));

/**
 * A rival's line and name share a colour, and its dashes tell it apart without colour.
 * @type {(line: Line, n: number) => string}
 */
const lookOf = ({ chosen }, n) => (chosen ? "chosen" : `hue-${n % HUES}`);

/**
 * Names at the ends of their lines, pushed apart where they would overlap.
 * @type {(lines: (Line & {look: string})[], right: number, y: Scale, bottom: number) => SVGElement[]}
 */
function namesOf(lines, right, y, bottom) {
  const ends = lines
    .map((line) => ({ line, at: y(line.points[line.points.length - 1][1]) }))
    .sort((a, b) => a.at - b.at);
  let above = Number.NEGATIVE_INFINITY;
  return ends.map(({ line: { name, look }, at }, n) => {
    above = Math.min(
      Math.max(at, above + LINE_HEIGHT),
      bottom - (ends.length - 1 - n) * LINE_HEIGHT,
    );
    const letters = [...name];
    const short =
      letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
    return label(short, right + 9, above, `name ${look}`);
  });
}

/**
 * The grid and the numbers on both sides, and the scales that go with them.
 * @param {{across: string, xs: number[], ys: number[], width: number, margin: number, tick?: number}} extent
 */
function axesFor({ across, xs, ys, width, margin, tick }) {
  const height = width < 500 ? 220 : 280;
  const [left, right, top, bottom] = [36, width - margin, 10, height - 36];
  const levels = ticksFor(ys, 6);
  const [x, y] = [scaleOf(xs, left, right), scaleOf(levels, bottom, top)];
  const [first, last] = [Math.min(...xs), Math.max(...xs)];
  const room = Math.min(16, (right - left) / (9 * String(Math.round(last)).length));
  const steps = ticksFor(xs, tick ? Math.min(room, (last - first) / tick) : room).filter(
    (at) => at > 0 && at >= first && at <= last,
  );
  /** @type {(value: number, kind: string) => SVGElement} */
  const rule = (value, kind) =>
    makeSvg("path", { d: `M${left} ${y(value)}H${right}`, class: kind });
  const parts = [
    ...levels.flatMap((value) => [rule(value, "grid"), label(value, left - 6, y(value), "up")]),
    ...steps.map((value) => label(value, x(value), bottom + 12, "across")),
    label(across, (left + right) / 2, height - 7, "across"),
  ];
  return { x, y, right, bottom, height, rule, parts };
}

/** @type {(chart: Bars, width: number) => SVGElement} */
function barChart({ across, bars, width: step, from }, width) {
  const xs = bars.flatMap(([start]) => [start, start + step]);
  const ys = [0, ...bars.map(([, height]) => height)];
  const { x, y, height, parts } = axesFor({ across, xs, ys, width, margin: 14, tick: step });
  const shapes = bars.map(([start, up]) =>
    makeSvg("rect", {
      class: start < (from ?? 0) ? "bar-shape short" : "bar-shape",
      x: x(start) + 0.5,
      y: y(up),
      width: Math.max(x(start + step) - x(start) - 1, 1),
      height: y(0) - y(up),
    }),
  );
  return makeSvg("svg", { width, height, "aria-hidden": true }, ...parts, ...shapes);
}

/** @type {(chart: Lines, width: number) => SVGElement} */
function lineChart({ across, lines, marks = [], levels = [] }, width) {
  const drawn = lines
    .slice()
    .sort((a, b) => Number(a.chosen) - Number(b.chosen))
    .map((line, n) => ({ ...line, look: lookOf(line, n) }));
  // Among several levels, a line's name would push theirs off their lines.
  const hasKey = lines.length > 1 && levels.length > 1;
  const named = lines.length > 1 && !hasKey ? [...drawn] : [];
  for (const [at, name] of levels) named.push({ name, points: [[0, at]], chosen: false, look: "" });
  const letters = Math.min(LONGEST_NAME, Math.max(0, ...named.map(({ name }) => name.length)));
  const points = lines.flatMap((line) => line.points);
  const { x, y, right, bottom, height, rule, parts } = axesFor({
    across,
    xs: points.map(([value]) => value),
    ys: [...points.map(([, value]) => value), ...levels.map(([at]) => at)],
    width,
    margin: 18 + 6 * letters,
  });
  const paths = drawn.map((line, n) =>
    makeSvg("polyline", {
      points: line.points.map(([across, up]) => `${x(across)},${y(up)}`).join(" "),
      class: `line ${line.look}`,
      "stroke-dasharray": line.chosen ? null : DASHES[n % DASHES.length],
    }),
  );
  const links = marks.map(({ at: [across, up], kind, words, link }) =>
    makeSvg(
      "a",
      { href: link, class: `mark ${kind}`, "aria-label": words },
      makeSvg("title", {}, words),
      makeSvg("circle", { cx: x(across), cy: y(up), r: 13 }),
      makeSvg("path", { d: `M${x(across)} ${y(up)}${SHAPES[kind]}` }),
    ),
  );
  const frame = makeSvg(
    "g",
    { "aria-hidden": true },
    ...parts,
    ...levels.map(([at]) => rule(at, "level")),
    ...paths,
    ...namesOf(named, right, y, bottom),
    ...(hasKey ? drawn : []).map(({ name, look }, n) =>
      label(
        `— ${name}`,
        (right * (n + 1)) / (drawn.length + 1) + 18,
        height + 10,
        `across ${look}`,
      ),
    ),
  );
  return makeSvg("svg", { width, height: height + (hasKey ? 20 : 0) }, frame, ...links);
}

/** @param {HTMLElement} frame holds its figures in `data-chart` */
export function drawChart(frame) {
  const chart = JSON.parse(frame.dataset.chart ?? "");
  // Larger text enlarges the whole drawing, for as long as the lines keep some room.
  const textScale = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const zoom = Math.max(1, Math.min(textScale, frame.clientWidth / LEAST_WIDTH));
  const svg = (chart.bars ? barChart : lineChart)(chart, frame.clientWidth / zoom);
  const [width, height] = ["width", "height"].map((side) => Number(svg.getAttribute(side)));
  set(svg, { viewBox: `0 0 ${width} ${height}`, width: width * zoom, height: height * zoom });
  fill(frame, svg);
}

function drawAll() {
  for (const frame of document.querySelectorAll("div")) if (frame.dataset.chart) drawChart(frame);
}

let drawnAt = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnAt) drawAll();
  drawnAt = innerWidth;
});
drawAll();
