// The user's own cells, marked with how each row and column is read. A tap changes that.

import { closing, menuOf, openDialog } from "../shared/dialog.js";
import { button, icon, make, set } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/messages.js";
import { partsOf } from "./answers.js";
import { boxChooser } from "./questions.js";
import { FIELDS, LAYOUTS, placeInWords, ROLES } from "./words.js";

/** @import { Column, ImportReport, Row, Sheet, Table } from "../shared/types.js" */
/** @import { Settle } from "./questions.js" */

const COLUMN_ROLES = ["scores", "player", "date", "game", "box", "ignored"];
const ROW_ROLES = ["scores", "start", "player", "date", "game", "box", "heading", "ignored"];
const KEYS = ["player", "date", "game", "box"];

/** @type {Map<string, {open: boolean, scrolled: number[]}>} how each sheet was left on screen */
const asLeft = new Map();
export const forgetSheets = () => asLeft.clear();

/** @param {string} role */
const holdsScores = (role) =>
  role in FIELDS || ["scores", "start", "total", "subtotal", "bonus"].includes(role);

/** @type {(row: Row, column: Column) => string} what a cell is taken for */
function useOf(row, column) {
  if (row.role === "ignored" || column.role === "ignored") return "ignored";
  if (!holdsScores(row.role)) return holdsScores(column.role) ? row.role : "heading";
  return KEYS.includes(column.role) ? column.role : "scores";
}

/** @type {(line: Row | Column, roles: string[], settle: Settle) => void} */
function askForRole({ place, role: current }, roles, settle) {
  /** @param {string} role */
  const choose = (role) => closing(() => settle({ setting: "role", value: `${place}=${role}` }));
  const items = roles.map((role) => ({ label: ROLES[role], act: choose(role) }));
  openDialog({
    title: placeInWords(place),
    text: gettext("Now read as: %(role)s. What does it hold?", { role: ROLES[current] }),
    body: [menuOf(items), boxChooser((role) => choose(role)())],
  });
}

/** @type {(address: string, value: string, settle: Settle) => void} */
function askForCell(address, value, settle) {
  const field = make("input", { type: "text", value, "aria-label": address, autofocus: "" });
  const save = make("button", { class: "button primary large" }, gettext("Read it so"));
  const form = make("form", { class: "fields" }, field, save);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    closing(() => settle({ setting: "set", value: `${address}=${field.value}` }))();
  });
  openDialog({ title: address, text: gettext("Your file is never changed."), body: [form] });
  field.select();
}

/** @type {(table: Table, prefix: string, doubted: Set<string>, settle: Settle) => HTMLElement} */
function tableOf({ layout, columns, rows }, prefix, doubted, settle) {
  /** @type {(line: Row | Column, name: string, roles: string[], scope: string) => HTMLElement} */
  const header = (line, name, roles, scope) => {
    const words = [make("span", {}, name), ROLES[line.role]];
    const chooser = button("role", () => askForRole(line, roles, settle), ...words);
    set(chooser, { "aria-label": `${placeInWords(line.place)}: ${ROLES[line.role]}` });
    const use = holdsScores(line.role) ? "scores" : line.role;
    return make("th", { scope, "data-use": use, "data-doubted": doubted.has(line.place) }, chooser);
  };
  const lines = rows.flatMap((row) => {
    const cells = columns.map((column, n) => {
      const address = `${prefix}${column.name}${row.number}`;
      const marks = { "data-use": useOf(row, column), "data-doubted": doubted.has(address) };
      const cell = make("td", { ...marks, dir: "auto" }, row.cells[n]);
      cell.addEventListener("click", () => askForCell(address, row.cells[n], settle));
      return cell;
    });
    const line = make("tr", {}, header(row, String(row.number), ROW_ROLES, "row"), ...cells);
    if (!row.rows_after) return [line];
    const more = button(
      "button quiet",
      () => settle({ setting: "show", value: row.place }),
      ngettext("%(count)s more row", "%(count)s more rows", row.rows_after),
    );
    return [line, make("tr", {}, make("td", { colspan: columns.length + 1, class: "more" }, more))];
  });
  const heads = columns.map((column) => header(column, column.name, COLUMN_ROLES, "col"));
  return make(
    "div",
    { class: "cells", role: "group", "aria-label": LAYOUTS[layout] },
    make(
      "table",
      {},
      make("thead", {}, make("tr", {}, make("td"), ...heads)),
      make("tbody", {}, ...lines),
    ),
  );
}

/** @type {(sheet: Sheet, isFirst: boolean, doubted: Set<string>, settle: Settle) => HTMLElement} */
function sheetOf({ name, place, left_out, tables, more_tables }, isFirst, doubted, settle) {
  const prefix = place.slice(0, -1);
  const grids = tables.map((table) => tableOf(table, prefix, doubted, settle));
  const isDoubted = [...doubted].some((each) => each.startsWith(prefix));
  const state = asLeft.get(name) ?? { open: isFirst, scrolled: [] };
  asLeft.set(name, state);
  for (const [n, grid] of grids.entries()) {
    grid.addEventListener("scroll", () => {
      state.scrolled[n] = grid.scrollLeft;
    });
    requestAnimationFrame(() => grid.scrollTo({ left: state.scrolled[n] }));
  }
  const more =
    more_tables > 0 &&
    button(
      "button quiet",
      () => settle({ setting: "show", value: place }),
      ngettext("Show %(count)s more table", "Show %(count)s more tables", more_tables),
    );
  if (!name) return make("div", { class: "sheet-tables" }, ...grids, more);
  const toggle = button(
    "button",
    () => settle({ setting: "role", value: `${place}=${left_out ? "scores" : "ignored"}` }),
    left_out ? gettext("Use this sheet") : gettext("Leave this sheet out"),
  );
  const about = left_out ?? LAYOUTS[tables[0]?.layout];
  const title = make("span", {}, make("bdi", {}, name), make("span", { class: "aside" }, about));
  const fold = make(
    "details",
    { open: state.open || isDoubted ? "" : null, "data-left-out": Boolean(left_out) },
    make("summary", {}, title, icon("down")),
    make("div", { class: "sheet-tables" }, ...grids, more, toggle),
  );
  fold.addEventListener("toggle", () => {
    state.open = fold.open;
  });
  return fold;
}

/**
 * @param {ImportReport} report
 * @param {Settle} settle
 */
export function sheetsOf({ sheets, problems }, settle) {
  const places = problems.flatMap(({ cell, answers }) => [
    cell ?? "",
    ...answers.filter(({ setting }) => setting === "role").map((each) => partsOf(each).subject),
  ]);
  const doubted = new Set(places.filter(Boolean));
  const first = sheets.find(({ left_out }) => !left_out);
  const folds = sheets.map((sheet) => sheetOf(sheet, sheet === first, doubted, settle));
  return make("div", { class: "folds" }, ...folds);
}
