// Importing a file: a preview, settling its problems, and taking an import back.
// The server keeps nothing between previews, so the file is sent with each.

import { addressOf, asRefusal, change, LONG_TIMEOUT_MS, request } from "../api.js";
import { ask } from "../dialog.js";
import { button, byId, fill, make } from "../dom.js";
import { dayInWords } from "../formats.js";
import { complain } from "../notices.js";
import { problemsOf } from "./problems.js";
import { counted } from "./words.js";

/** @import { Child } from "../dom.js" */
/** @import { ImportReport } from "../types.js" */

const FIRST_SHOWN = 5;

const input = /** @type {HTMLInputElement} */ (byId("file"));
const rules = /** @type {HTMLSelectElement} */ (byId("rules"));
/** @type {File | undefined} */
let file;
let settings = new URLSearchParams();
let sent = 0;

/** @param {Child[]} parts */
function show(...parts) {
  byId("preview").hidden = false;
  fill(byId("preview"), ...parts);
  byId("preview").focus();
}

/** @type {(message: string, remedy?: Child) => void} */
const showRefusal = (message, remedy) =>
  show(make("p", { class: "problem", role: "alert" }, message), remedy);

/** @param {Record<string, string>} options */
async function send(options) {
  if (!file) return;
  sent += 1;
  const [mine, query] = [sent, new URLSearchParams([...settings, ...Object.entries(options)])];
  query.set("name", file.name);
  if (rules.value) query.set("rules", rules.value);
  show(make("p", { role: "status" }, `${options.dry_run ? "Reading" : "Importing"} ${file.name}…`));
  try {
    /** @type {ImportReport} */
    const report = await (options.dry_run ? request : change)(
      "POST",
      `/imports?${query}`,
      file,
      LONG_TIMEOUT_MS,
    );
    if (mine === sent) (report.id ? showDone : showPreview)(report);
  } catch (error) {
    const { code, message } = asRefusal(error);
    const again = code === "unreachable" && button("button", () => send(options), "Try again");
    if (mine === sent) showRefusal(message, again);
  }
}

const preview = () => send({ dry_run: "true" });

/** @param {[string, string][]} answers */
function settle(answers) {
  for (const [name, value] of answers) settings.append(name, value);
  preview();
}

/** @param {ImportReport} report */
function summaryOf({ players, first_date: first, last_date: last }) {
  const names = Object.entries(players).map(([name, games]) => `${name} (${games})`);
  const days =
    first && last && [...new Set([first, last])].map((day) => dayInWords(day)).join(" to ");
  return names.length > 0 && make("p", {}, `${names.join(", ")}. ${days || "No dates"}.`);
}

/** @param {HTMLElement[]} rows */
const tableOf = (rows) => make("table", { class: "figures" }, make("tbody", {}, ...rows));

/** @param {ImportReport} report */
function showPreview(report) {
  const { games, duplicates, troubled } = report;
  const rows = report.preview.map(({ date, players }) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, players.map((p) => `${p.name} ${p.total}`).join(", ")),
      make("td", {}, date ? dayInWords(date) : "No date"),
    ),
  );
  const rest = games - rows.length;
  const under = [...rules.options].filter(({ value }) => report.rules.includes(value));
  const facts = [
    `Read ${file?.name} as ${report.layouts.join(" and ")}.`,
    ...under.map(({ text }) => `${text}.`),
  ];
  const label = `Import ${counted(games, "game")}${troubled ? `, and skip ${troubled}` : ""}`;
  const anyway = button("button quiet", () => settle([["duplicates", "true"]]), "Add those anyway");
  const neverTwice = make("p", { class: "aside" }, "A game from an export is never added twice.");
  show(
    make("h2", {}, troubled ? "Please take a look" : `${counted(games, "new game")} found`),
    ...problemsOf(report, settle),
    troubled > 0 && games > 0 && make("h3", {}, `${counted(games, "game")} without problems`),
    summaryOf(report),
    rows.length > 0 && tableOf(rows.slice(0, FIRST_SHOWN)),
    rows.length > FIRST_SHOWN &&
      make("details", {}, make("summary", {}, "Show more games"), tableOf(rows.slice(FIRST_SHOWN))),
    rest > 0 && make("p", { class: "aside" }, `And ${rest.toLocaleString()} more.`),
    duplicates > 0 && make("p", {}, `Already in the record book: ${counted(duplicates, "game")}.`),
    duplicates > 0 && (settings.has("duplicates") ? neverTwice : anyway),
    make("p", { class: "aside" }, [...facts, ...report.notes].join(" ")),
    games > 0 &&
      button(`button large ${troubled ? "" : "primary"}`, () => send({ skip: "true" }), label),
  );
}

/** @param {ImportReport} report */
function showDone(report) {
  const { id, games, duplicates, troubled } = report;
  byId("rules-field").hidden = true;
  show(
    make("h2", {}, `Imported ${counted(games, "game")}`),
    summaryOf(report),
    duplicates > 0 && make("p", {}, `Left out as duplicates: ${counted(duplicates, "game")}.`),
    troubled > 0 && make("p", {}, `Skipped for problems: ${counted(troubled, "game")}.`),
    make("a", { class: "button primary large", href: addressOf("/stats") }, "See the statistics"),
    button("button", () => askToTakeBack(String(id), counted(games, "game")), "Take it back"),
  );
}

/** @type {(id: string, games: string) => void} */
function askToTakeBack(id, games) {
  const text = `That removes ${games} from the record book. You can import the file again.`;
  const question = { title: "Take this import back?", text, yes: "Take back", no: "Keep it" };
  ask({ ...question, danger: true }, async () => {
    try {
      await change("DELETE", `/imports/${id}`, undefined, LONG_TIMEOUT_MS);
      location.reload();
    } catch (error) {
      const { code, message, followsLostAnswer } = asRefusal(error);
      if (code === "no_such_import" && followsLostAnswer) location.reload();
      else complain(message);
    }
  });
}

input.addEventListener("change", async () => {
  const [chosen] = input.files ?? [];
  if (!chosen) return;
  if (chosen.size > Number(input.dataset.largest)) return showRefusal(input.dataset.tooLarge ?? "");
  // A copy, since the file may be saved again before the last click, and to let it be chosen again.
  file = new File([await chosen.arrayBuffer()], chosen.name);
  input.value = "";
  settings = new URLSearchParams();
  byId("rules-field").hidden = false;
  input.parentElement?.classList.remove("primary");
  preview();
});
rules.addEventListener("change", preview);
for (const past of document.querySelectorAll("button")) {
  const { games } = past.dataset;
  if (games) past.addEventListener("click", () => askToTakeBack(past.value, games));
}
