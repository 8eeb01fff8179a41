// Line charts, drawn for the width that they have, so that their words stay readable.

import { fill, makeSvg } from "./dom.js";

/** @typedef {[number, number]} Point */
/** @typedef {{name: string, points: Point[], chosen: boolean}} Line */
/** @typedef {{at: Point, kind: string, words: string, link: string}} Mark */
/** @typedef {{across: string, lines: Line[], marks?: Mark[], level?: [number, string]}} Chart */
/** @typedef {(value: number) => number} Scale */

const LINE_HEIGHT = 13;
const LONGEST_NAME = 11;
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
 * Names at the ends of their lines, pushed apart where they would overlap.
 * @type {(lines: Line[], right: number, y: Scale, bottom: number) => SVGElement[]}
 */
function namesOf(lines, right, y, bottom) {
  const ends = lines
    .map((line) => ({ line, at: y(line.points[line.points.length - 1][1]) }))
    .sort((a, b) => a.at - b.at);
  let above = Number.NEGATIVE_INFINITY;
  return ends.map(({ line: { name, chosen }, at }, n) => {
    above = Math.min(
      Math.max(at, above + LINE_HEIGHT),
      bottom - (ends.length - 1 - n) * LINE_HEIGHT,
    );
    const letters = [...name];
    const short =
      letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
    return label(short, right + 9, above, chosen ? "name chosen" : "name");
  });
}

/** @type {(chart: Chart, width: number) => SVGElement} */
function drawn({ across, lines, marks = [], level }, width) {
  const height = width < 500 ? 220 : 280;
  const named = lines.length > 1;
  const letters = Math.min(LONGEST_NAME, Math.max(...lines.map(({ name }) => name.length)));
  const [left, right, top, bottom] = [32, width - (named ? 16 + 6 * letters : 12), 10, height - 36];
  const points = lines.flatMap((line) => line.points);
  const xs = points.map(([value]) => value);
  const ys = ticksFor([...points.map(([, value]) => value), ...(level ? [level[0]] : [])], 6);
  const [x, y] = [scaleOf(xs, left, right), scaleOf(ys, bottom, top)];
  /** @type {(value: number, kind: string) => SVGElement} */
  const rule = (value, kind) =>
    makeSvg("path", { d: `M${left} ${y(value)}H${right}`, class: kind });

  const steps = ticksFor(xs, (right - left) / 18).filter((at) => at > 0 && at <= Math.max(...xs));
  const paths = lines
    .toSorted((a, b) => Number(a.chosen) - Number(b.chosen))
    .map((line) =>
      makeSvg("polyline", {
        points: line.points.map(([across, up]) => `${x(across)},${y(up)}`).join(" "),
        class: line.chosen ? "line chosen" : "line",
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
    ...ys.flatMap((value) => [rule(value, "grid"), label(value, left - 6, y(value), "up")]),
    ...steps.map((value) => label(value, x(value), bottom + 12, "across")),
    label(across, (left + right) / 2, height - 7, "across"),
    level && rule(level[0], "level"),
    level && label(level[1], right, y(level[0]) - 9, "up"),
    ...paths,
    ...(named ? namesOf(lines, right, y, bottom) : []),
  );
  return makeSvg("svg", { width, height }, frame, ...links);
}

export function mountCharts() {
  for (const frame of document.querySelectorAll("div")) {
    if (!frame.dataset.chart) continue;
    const chart = JSON.parse(frame.dataset.chart);
    let width = 0;
    const draw = () => {
      if (frame.clientWidth !== width) fill(frame, drawn(chart, frame.clientWidth));
      width = frame.clientWidth;
    };
    draw();
    addEventListener("resize", draw);
  }
}
