// The scorecard: a row for each box and a column for each player, built once and then updated.

import { closing } from "../../shared/dialog.js";
import { button, byId, face, fill, icon, make, set } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { explain, showHelp } from "../coach/help.js";
import { boxOf } from "../sentences.js";
import { anotherYahtzeeButton } from "../turn/entry.js";
import { aimNote } from "./beginner.js";
import { bonusBar } from "./bonus-bar.js";
import { drawCell, takesAnother } from "./cell.js";
import { mountJustWritten } from "./just-written.js";
import { hasLongSection } from "./layout.js";
import { hintAtMore } from "./more-boxes.js";
import { fitNames } from "./names.js";
import { mountStandings } from "./standings.js";

/** @import { Box, BoxRow, Section, Sum } from "../../shared/types.js" */
/** @import { Table } from "../table.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Sum} sum the bonus bar tells all that the upper sums would, and print has the rest */
const isShown = ({ id }) => !["upper_subtotal", "upper_bonus", "lower_subtotal"].includes(id);

/**
 * Roles are spelled out because both layouts restyle the table, which drops its own.
 * @param {string} className
 * @param {{name: string, note?: string | null, face?: number | null}} label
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
  /** @type {HTMLElement[][]} by box, then by seat */
  const cells = [];
  /** @type {((since: number) => void)[]} */
  const painters = [];
  /** @type {HTMLElement[][]} by seat, every part of that player's column */
  const parts = players.map(() => []);

  /**
   * @param {"td" | "th"} tag
   * @param {(element: HTMLElement, seat: number) => (since: number) => void} build
   */
  const columns = (tag, build) =>
    players.map((_, seat) => {
      const element = make(tag, { role: tag === "td" ? "cell" : "columnheader" });
      const paint = build(element, seat);
      parts[seat].push(element);
      painters.push((since) => {
        const acting = seat === table.acting && players.length > 1;
        set(element, { "data-viewed": seat === table.viewed, "data-acting": acting });
        paint(since);
      });
      return element;
    });

  /**
   * Someone who meant the box and tapped its name goes on from the explanation.
   * @param {HTMLElement} cell
   * @param {Box} box
   */
  function fillButton(cell, box) {
    const { state = "", seat } = cell.dataset;
    if (takesAnother(table, Number(seat), box.id)) return anotherYahtzeeButton(table, Number(seat));
    if (cell.getAttribute("aria-disabled") === "true") return undefined;
    if (!["open", "offer", "zero"].includes(state)) return undefined;
    const { name, turn } = table.view.players[Number(seat)];
    const points = turn.choices[box.id];
    const words =
      points === undefined
        ? gettext("Fill this box for %(name)s", { name })
        : gettext("Score %(points)s", { points });
    const fillIt = closing(() => onTap(Number(seat), box));
    return button(`button large ${state === "zero" ? "" : "primary"}`, fillIt, words);
  }

  /** @param {BoxRow} boxRow */
  function rowOfBoxes({ name, box_ids }) {
    const boxes = box_ids.map((id) => boxOf(table.view, id));
    /** @type {HTMLElement[][]} by the pad's column, then by seat */
    const buttons = boxes.map(() => []);
    cells.push(...buttons);
    const figures = columns("td", (element, seat) => {
      boxes.forEach((box, column) => {
        const cell = button("cell", () => onTap(seat, box));
        set(cell, { "data-seat": seat, "data-box": box.id });
        const weight = Math.max(...scorecard.weights) > 1 && `"×${scorecard.weights[column]}"`;
        if (weight) cell.style.setProperty("--weight", weight);
        buttons[column].push(cell);
        element.append(cell);
      });
      return (since) =>
        boxes.forEach((box, column) => {
          drawCell(buttons[column][seat], table, seat, box, since);
          buttons[column][seat].tabIndex = seat === table.viewed ? 0 : -1;
        });
    });
    const [first] = boxes;
    // With several columns, a row's name does not say which box is meant.
    const wayOn = () =>
      boxes.length > 1 ? undefined : fillButton(buttons[0][table.viewed], first);
    const label = button("label", () => explain(table, first, wayOn()), aimNote(first));
    // Tab goes from box to box. Help leads to the same explanations.
    set(label, { tabindex: -1 });
    return row("box", { name, face: first.face, note: first.pays }, figures, label);
  }

  /** @param {Sum} sum */
  function sumRow(sum) {
    const figures = columns("td", (element, seat) => {
      set(element, { "data-seat": seat, "data-sum": sum.id });
      return () => {
        const player = table.view.players[seat];
        const parts = player.sums[sum.id].map(({ text, tone }, column) =>
          sum.kind === "race"
            ? bonusBar(scorecard, player, column)
            : make("span", { "data-tone": tone }, text),
        );
        if (!parts.every((part, at) => part.isEqualNode(element.children[at])))
          fill(element, ...parts);
      };
    });
    const label = sum.kind === "race" ? { name: sum.name } : sum;
    const line = row(sum.kind === "total" ? "total" : "sum", label, figures);
    set(line, { "data-row": sum.id });
    return line;
  }

  const names = players.map(() => make("bdi"));
  const heads = columns("th", (element, seat) => {
    const head = button("column-head", () => table.showCard(seat), names[seat]);
    head.tabIndex = -1;
    const weights = scorecard.weights.map((weight) => make("span", {}, `×${weight}`));
    element.append(head);
    if (weights.length > 1)
      element.append(make("small", { class: "weights", "aria-hidden": true }, ...weights));
    return () => {
      const { name, left } = table.view.players[seat];
      set(head, { title: name, "aria-label": name });
      set(head, { "aria-current": seat === table.marked, "data-left": left });
    };
  });
  const corner = make(
    "th",
    { class: "corner", role: "columnheader" },
    // Translators: one of the scorecard's categories, such as Full House.
    make("span", { class: "unseen" }, gettext("Box")),
    button("help", () => showHelp(table), icon("help"), gettext("Help")),
  );
  const group = { role: "rowgroup" };
  /** @param {Section} section */
  function sectionOf({ box_rows, sums }) {
    const rows = [...box_rows.map(rowOfBoxes), ...sums.filter(isShown).map(sumRow)];
    const body = make("tbody", group, ...rows);
    body.style.setProperty("--boxes", String(box_rows.length));
    return body;
  }
  const foot = make("tfoot", group, sumRow(scorecard.total_row));
  const card = make(
    "table",
    { class: "scorecard", role: "table", "aria-label": gettext("Scores") },
    make("thead", group, make("tr", { role: "row" }, corner, ...heads)),
    ...scorecard.sections.map(sectionOf),
    foot,
  );
  const rows = scorecard.sections.map(
    ({ box_rows, sums }) => box_rows.length + sums.filter(({ kind }) => kind === "race").length,
  );
  card.style.setProperty("--tall-rows", String(Math.max(...rows)));
  const lanes = hasLongSection(scorecard) ? 2 : 1;
  set(card, { "data-long": lanes > 1 });
  card.style.setProperty("--lane-rows", String(Math.max(rows[0], Math.ceil(rows[1] / lanes))));
  byId("table").style.setProperty("--columns", String(scorecard.weights.length));
  set(byId("table"), { "data-columns": scorecard.weights.length > 1 });
  byId("paper").append(card);
  hintAtMore(byId("paper"), foot);
  fitNames(table.view, names, heads);
  if (table.tv && players.length > 1) {
    mountStandings(table, heads, (name) => {
      const figures = columns("td", () => () => {});
      foot.append(row("standing", { name }, figures));
      return figures;
    });
  }
  mountJustWritten(table, parts);

  const focusedRow = () => cells.findIndex((r) => r.some((c) => c === document.activeElement));

  table.onChange((before) => {
    const focused = focusedRow();
    const hasBonus = table.view.players.some(({ yahtzee_bonus }) => yahtzee_bonus > 0);
    card.querySelector('[data-row="yahtzee_bonus"]')?.toggleAttribute("hidden", !hasBonus);
    const { viewed, marked, ownSeat, view } = table;
    // The headline and the row of players have the name already.
    const isNamed = viewed === (ownSeat ?? marked) || (view.finished && players.length === 1);
    set(card, { "data-named": isNamed });
    for (const paint of painters) paint(before.version);
    if (focused >= 0) cells[focused][table.viewed].focus({ preventScroll: true });
    if (byId("table").dataset.layout === "one") return;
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
