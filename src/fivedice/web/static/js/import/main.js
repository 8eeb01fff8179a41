// Importing a file: its reading, the questions, and the games that result.
// The server keeps nothing between previews, so the file and all answers are sent with each.

import { addressOf, asRefusal, change, LONG_TIMEOUT_MS, request } from "../shared/api.js";
import { button, byId, fill, icon, make, set } from "../shared/dom.js";
import { gettext, ngettext } from "../shared/messages.js";
import { Answers } from "./answers.js";
import { gamesOf, summaryOf } from "./games.js";
import { questionsOf } from "./questions.js";
import { forgetSheets, sheetsOf } from "./sheets.js";
import { askToTakeBack } from "./taking-back.js";
import { answerInWords } from "./words.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Answer } from "./answers.js" */
/** @import { ImportReport } from "../shared/types.js" */

const TELLING_BYTES = 1024;

const input = /** @type {HTMLInputElement} */ (byId("file"));
const options = [...byId("options").querySelectorAll("select")];
/** @type {{file: File, answers: Answers} | undefined} */
let chosen;
let sent = 0;

/** @type {(id: string, parts: Child[]) => void} hides the section if it has nothing to show */
function showIn(id, parts) {
  fill(byId(id), ...parts);
  byId(id).closest("section")?.toggleAttribute("hidden", !parts.some(Boolean));
}

/** @param {Child[]} parts are all that is shown of the file */
function showOnly(...parts) {
  for (const id of ["sheets", "games", "answers"]) showIn(id, []);
  showIn("preview", parts);
  byId("preview").focus();
}

/** @type {(text: string, remedy?: Child) => void} it stays in sight, wherever the page is */
function say(text, remedy) {
  fill(byId("news"), text && make("p", {}, text), remedy);
}

/** @param {Answer[]} answers */
function settle(...answers) {
  chosen?.answers.add(...answers);
  send({ dry_run: "true" });
}

/** @type {(how: Record<string, string>) => Promise<void>} */
async function send(how) {
  if (!chosen) return;
  sent += 1;
  const [mine, { file, answers }] = [sent, chosen];
  const query = answers.query();
  const all = { ...how, name: file.name.slice(0, 255) };
  // With any `show`, even an empty one, a sheet without games is shown and not refused.
  for (const [name, value] of Object.entries({ ...all, show: "" })) query.append(name, value);
  const { name } = file;
  say(
    how.dry_run ? gettext("Reading %(name)s…", { name }) : gettext("Importing %(name)s…", { name }),
  );
  showAnswers(answers);
  byId("found").inert = true;
  try {
    const ask = how.dry_run ? request : change;
    /** @type {ImportReport} */
    const report = await ask("POST", `/imports?${query}`, file, LONG_TIMEOUT_MS);
    if (mine !== sent) return;
    byId("found").inert = false;
    say("");
    if (how.dry_run || !report.ready) showPreview(report, answers);
    else showDone(report);
  } catch (error) {
    const { code, message } = asRefusal(error);
    if (mine !== sent) return;
    byId("found").inert = false;
    // What is on screen may no longer fit the answers, so it must not be imported unseen.
    document.getElementById("go")?.remove();
    const again = code === "unreachable" && button("button", () => send(how), gettext("Try again"));
    // A dropped connection leaves the reading in sight.
    if (again && byId("preview").querySelector("h2")) return say(message, again);
    say("");
    showOnly(make("p", { class: "problem", role: "alert" }, message), again);
    showAnswers(answers);
  }
}

/** @param {Answers} answers */
function showAnswers(answers) {
  const items = answers.given
    .filter(({ setting }) => setting !== "show")
    .map((answer) => {
      const words = answerInWords(answer);
      const takeBack = () => {
        answers.takeBack(answer);
        settle();
      };
      const undo = button("icon-button", takeBack, icon("undo"));
      set(undo, { "aria-label": gettext("Take back: %(answer)s", { answer: words }) });
      return make("li", {}, make("span", {}, words), undo);
    });
  showIn("answers", items);
  for (const option of options) option.value = answers.valueOf(option.name);
}

/** @param {ImportReport} report */
function importButton({ games, updated, continued, troubled, problems, sheets }) {
  // An export may also bring names, evenings and Practice.
  const addsNothing = games + updated + continued === 0 && (sheets.length > 0 || troubled > 0);
  if (addsNothing || problems.some(({ code }) => code === "unclear")) return false;
  let label = ngettext("Import %(count)s game", "Import %(count)s games", games);
  if (!games) label = gettext("Update the record book");
  if (troubled) {
    label = ngettext(
      "Import %(count)s game, and skip %(others)s",
      "Import %(count)s games, and skip %(others)s",
      games,
      { others: troubled },
    );
  }
  const go = () => send(troubled ? { skip: "true" } : {});
  const element = button(`button large ${troubled ? "" : "primary"}`, go, label);
  set(element, { id: "go" });
  return element;
}

/** @type {(report: ImportReport, answers: Answers) => void} */
function showPreview(report, answers) {
  const { games, duplicates, problems, sheets, notes, rules } = report;
  const found = ngettext("%(count)s new game found", "%(count)s new games found", games);
  const again = { setting: "duplicates", value: "true" };
  const stayDeleted = { setting: "without_deleted", value: "true" };
  // A game from an export has an id, and is never added twice.
  const canRepeat = duplicates > 0 && sheets.length > 0 && !answers.valueOf(again.setting);
  const under = rules.map((value) => `${answerInWords({ setting: "rules", value })}.`);
  showIn("preview", [
    make("h2", {}, problems.length ? gettext("Please take a look") : found),
    ...questionsOf(report, settle),
    ...(problems.length ? [] : summaryOf(report)),
    canRepeat && button("button quiet", () => settle(again), gettext("Add those anyway")),
    report.deleted_here > 0 &&
      button("button quiet", () => settle(stayDeleted), answerInWords(stayDeleted)),
    make("p", { class: "aside" }, [...under, ...notes].join(" ")),
    importButton(report),
  ]);
  showIn("sheets", [sheets.length > 0 && sheetsOf(report, settle)]);
  showIn("games", games ? gamesOf(report, settle) : []);
  // The control that had the focus is gone. The page stays where it is, unless a question is open.
  byId("preview").focus({ preventScroll: !problems.length && answers.given.length > 0 });
}

/** @param {ImportReport} report */
function showDone(report) {
  const { id, games, troubled } = report;
  const skipped = ngettext(
    "%(count)s game was skipped.",
    "%(count)s games were skipped.",
    troubled,
  );
  const imported = ngettext("Imported %(count)s game", "Imported %(count)s games", games);
  byId("options").hidden = true;
  showOnly(
    make("h2", {}, games ? imported : gettext("The record book is up to date")),
    ...summaryOf(report),
    troubled > 0 && make("p", {}, skipped),
    make(
      "a",
      { class: "button primary large", href: addressOf("/stats") },
      gettext("See the statistics"),
    ),
    id !== null && button("button", () => askToTakeBack(`${id}`, games), gettext("Take it back")),
  );
}

/** @param {File} file the server would refuse it before it has arrived, which hides the reason */
async function isTooLarge(file) {
  if (file.size <= Number(input.dataset.largest)) return false;
  const ends = await new Blob([file.slice(0, TELLING_BYTES), file.slice(-TELLING_BYTES)]).text();
  return !file.name.endsWith(".gz") && !new RegExp(input.dataset.exportMarks ?? "").test(ends);
}

input.addEventListener("change", async () => {
  const [file] = input.files ?? [];
  if (!file) return;
  [chosen, sent] = [undefined, sent + 1];
  say("");
  byId("found").inert = false;
  if (await isTooLarge(file)) {
    return showOnly(make("p", { class: "problem", role: "alert" }, input.dataset.tooLarge));
  }
  // A copy, since the file may be saved again before the last click, and to let it be chosen again.
  chosen = { file: new File([await file.arrayBuffer()], file.name), answers: new Answers(file) };
  input.value = "";
  forgetSheets();
  showOnly();
  byId("options").hidden = false;
  byId("chooser").dataset.chosen = "true";
  fill(byId("file-name"), file.name);
  input.parentElement?.classList.remove("primary", "large");
  settle();
});
for (const option of options) {
  option.addEventListener("change", () => settle({ setting: option.name, value: option.value }));
}
