// The scorecard: a row for each box and a column for each player, built once and then updated.

import { button, byId, face, icon, make, set } from "../dom.js";
import { gettext } from "../messages.js";
import { taskOf } from "./beginner.js";
import { drawCell } from "./cell.js";
import { explain, showHelp } from "./help.js";
import { sumsOf } from "./sums.js";

/** @import { Box } from "../types.js" */
/** @import { Sum } from "./sums.js" */
/** @import { Table } from "./table.js" */

const SLIVER = 16;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Roles are spelled out because the one-card layout restyles the table, which drops its own.
 * @param {string} className
 * @param {{name: string, note?: string, face?: number | null}} label
 * @param {HTMLElement[]} columns
 * @param {HTMLElement} [content] what holds the label
 */
function row(className, label, columns, content = make("span", { class: "label" })) {
  const words = make(
    "span",
    { class: "label-words" },
    make("span", { class: "label-name" }, label.name),
    " ",
    label.note && make("span", { class: "label-note" }, label.note),
  );
  content.prepend(...(label.face ? [face(label.face)] : []), words);
  const head = make("th", { scope: "row", role: "rowheader" }, content);
  return make("tr", { class: className, role: "row" }, head, ...columns);
}

/**
 * @param {Table} table
 * @param {(seat: number, box: Box) => void} onTap
 */
export function mountScorecard(table, onTap) {
  const { scorecard, players } = table.view;
  const sums = sumsOf(scorecard);
  /** @type {HTMLElement[][]} by box, then by seat */
  const cells = [];
  /** @type {((since: number) => void)[]} */
  const painters = [];

  /**
   * @param {"td" | "th"} tag
   * @param {(element: HTMLElement, seat: number) => (since: number) => void} build
   */
  const columns = (tag, build) =>
    players.map((_, seat) => {
      const element = make(tag, { role: tag === "td" ? "cell" : "columnheader" });
      const paint = build(element, seat);
      painters.push((since) => {
        const acting = seat === table.acting && players.length > 1;
        set(element, { "data-viewed": seat === table.viewed, "data-acting": acting });
        paint(since);
      });
      return element;
    });

  /** @param {Box} box */
  function boxRow(box) {
    /** @type {HTMLElement[]} */
    const buttons = [];
    cells.push(buttons);
    const boxes = columns("td", (element, seat) => {
      const cell = button("cell", () => onTap(seat, box));
      set(cell, { "data-seat": seat, "data-box": box.id });
      buttons.push(cell);
      element.append(cell);
      return (since) => {
        drawCell(cell, table, seat, box, since);
        cell.tabIndex = seat === table.viewed ? 0 : -1;
      };
    });
    const label = button("label", () => explain(table, box), taskOf(box));
    // Tab goes from box to box. Help leads to the same explanations.
    set(label, { tabindex: -1, "data-task": cells.length });
    return row("box", { ...box, note: box.pays }, boxes, label);
  }

  /** @param {Sum} sum */
  function sumRow(sum) {
    const figures = columns("td", (element, seat) => () => {
      const { text, tone } = sum.figure(table.view.players[seat]);
      if (element.textContent !== text) element.textContent = text;
      set(element, { "data-seat": seat, "data-sum": sum.id, "data-tone": tone ?? null });
    });
    return row(sum === sums.total ? "total" : "sum", sum, figures);
  }

  const heads = columns("th", (element, seat) => {
    const words = make("bdi");
    const head = button("column-head", () => table.showCard(seat), words);
    head.tabIndex = -1;
    element.append(head);
    return () => {
      const { name, left } = table.view.players[seat];
      if (words.textContent !== name) words.textContent = name;
      set(head, { title: name, "aria-current": seat === table.marked, "data-left": left });
    };
  });
  const corner = make(
    "th",
    { class: "corner", role: "columnheader" },
    // Translators: one of the scorecard's categories, such as Full House.
    make("span", { class: "unseen" }, gettext("Box")),
    button("help", () => showHelp(table), icon("help"), gettext("Help")),
  );
  const upper = scorecard.boxes.filter((box) => box.face);
  const lower = scorecard.boxes.filter((box) => !box.face);
  const group = { role: "rowgroup" };
  const card = make(
    "table",
    { class: "scorecard", role: "table", "aria-label": gettext("Scores") },
    make("thead", group, make("tr", { role: "row" }, corner, ...heads)),
    make("tbody", group, ...upper.map(boxRow), ...sums.upper.map(sumRow)),
    make("tbody", group, ...lower.map(boxRow), ...sums.lower.map(sumRow)),
    make("tfoot", group, sumRow(sums.total)),
  );
  // The race to the bonus is as tall as a box.
  const tall = Math.max(upper.length + (scorecard.upper_bonus ? 1 : 0), lower.length);
  const rows = Math.max(upper.length + sums.upper.length, lower.length + sums.lower.length);
  card.style.setProperty("--tall-rows", String(tall));
  card.style.setProperty("--short-rows", String(rows - tall));
  byId("paper").append(card);
  hintAtMore(byId("paper"), cells[cells.length - 1]);

  const focusedRow = () => cells.findIndex((r) => r.some((c) => c === document.activeElement));

  table.onChange((before) => {
    const focused = focusedRow();
    for (const paint of painters) paint(before.version);
    if (focused >= 0) cells[focused][table.viewed].focus({ preventScroll: true });
    heads[table.viewed].scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  return {
    /**
     * Moves about the card for an arrow key, entering it at the first box that can be played.
     * @param {string} key
     */
    step(key) {
      if (!(key in ARROWS)) return false;
      const [down, across] = ARROWS[key];
      const at = focusedRow();
      if (across) table.showCard((table.viewed + across + players.length) % players.length);
      const column = cells.map((buttons) => buttons[table.viewed]);
      const open = column.find(
        (cell) => !["filled", "pending", "barred"].includes(cell.dataset.state ?? ""),
      );
      (at < 0 ? (open ?? column[0]) : column.at((at + down) % column.length))?.focus();
      return true;
    },
  };
}

/**
 * A card that is cut off at the end of a row looks complete, so it says that it is not.
 * @param {HTMLElement} paper
 * @param {HTMLElement[]} lastRow
 */
function hintAtMore(paper, lastRow) {
  const down = () => paper.scrollTo(paper.scrollLeft, paper.scrollHeight);
  const more = button("more-boxes", down, gettext("More boxes"), icon("down"));
  const check = () => {
    const lowest = Math.max(...lastRow.map((cell) => cell.getBoundingClientRect().top));
    more.hidden = paper.scrollTop > 0 || lowest + SLIVER < paper.getBoundingClientRect().bottom;
  };
  const watcher = new ResizeObserver(check);
  paper.append(more);
  paper.addEventListener("scroll", check);
  for (const part of [paper, ...paper.getElementsByTagName("tbody")]) watcher.observe(part);
}
