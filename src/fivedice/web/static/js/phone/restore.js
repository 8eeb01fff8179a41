// Restoring a backup. Where the book already has games, it first says what would change.

import { change, LONG_TIMEOUT_MS, request } from "../shared/api.js";
import { closeDialog, openDialog } from "../shared/dialog.js";
import { button, byId, make } from "../shared/dom.js";
import { STAND_IN, setMeIfUnknown } from "../shared/me.js";
import { recall, remember } from "../shared/memory.js";
import { gettext, ngettext } from "../shared/messages.js";

/** @import { ImportReport } from "../shared/types.js" */

/**
 * @template Choice
 * @param {string} title
 * @param {(string | false)[]} sentences
 * @param {[words: string, choice: Choice][]} choices the first is the usual one
 * @returns {Promise<Choice | undefined>} undefined if the dialog is closed
 */
function choose(title, sentences, choices) {
  return new Promise((answer) => {
    /** @type {Choice | undefined} */
    let chosen;
    const buttons = choices.map(([words, choice], at) => {
      function take() {
        chosen = choice;
        closeDialog();
      }
      return button(`button large ${at ? "" : "primary"}`, take, words);
    });
    const lines = sentences.map((sentence) => sentence && make("p", {}, sentence));
    openDialog({ title, body: [make("div", { class: "fields" }, ...lines, ...buttons)] });
    byId("dialog").addEventListener("close", () => answer(chosen), { once: true });
  });
}

/** @param {ImportReport} report */
const whatIsKnown = ({ duplicates, notes }) => [
  duplicates > 0 &&
    ngettext("%(count)s was here already.", "%(count)s were here already.", duplicates),
  ...notes,
];

/**
 * Adds the person's answers to the query. False if they would rather not restore.
 * @param {ImportReport} report
 * @param {URLSearchParams} query
 */
async function agreeTo(report, query) {
  const conflicts = report.problems.filter(({ code }) => code === "conflict");
  let taken = 0;
  for (const [at, { message, answers }] of conflicts.entries()) {
    const [here, file] = answers.map(({ value }) => value);
    const whose = await choose(
      gettext("Two versions of one game") +
        (conflicts.length > 1 ? ` (${at + 1}/${conflicts.length})` : ""),
      [message],
      [
        [gettext("Keep the one here"), here],
        [gettext("Take the file’s"), file],
      ],
    );
    if (!whose) return false;
    query.append("conflict", whose);
    if (whose === file) taken += 1;
  }
  const { games, deleted_here: deleted } = report;
  const updated = report.updated + report.continued + taken;
  if (!games && !updated && !report.notes.length) return true;
  const sentences = [
    ngettext("%(count)s game is new.", "%(count)s games are new.", games),
    deleted > 0 &&
      ngettext(
        "%(count)s of them was deleted here.",
        "%(count)s of them were deleted here.",
        deleted,
      ),
    updated > 0 &&
      ngettext(
        "%(count)s game in the record book is updated.",
        "%(count)s games in the record book are updated.",
        updated,
      ),
    ...whatIsKnown({ ...report, duplicates: report.duplicates + conflicts.length - taken }),
  ];
  /** @type {[string, string][]} */
  const choices = [[gettext("Restore"), "false"]];
  if (deleted) choices.push([gettext("Restore without the deleted ones"), "true"]);
  const withoutDeleted = await choose(gettext("Restore this backup?"), sentences, choices);
  if (withoutDeleted) query.append("without_deleted", withoutDeleted);
  return Boolean(withoutDeleted);
}

async function hasGames() {
  /** @type {{count: number}} */
  const { count } = await request("GET", "/games");
  return count > 0 || document.querySelector("[data-game], [data-has-game]") !== null;
}

/** On a new phone, whoever played alone on the old one is its owner, and the file is its backup. */
async function moveIn() {
  /** @type {{count: number, games: {origin: string, players: {name: string, bot: string | null}[]}[]}} */
  const { count, games } = await request("GET", "/games");
  const people = games
    .filter(({ origin }) => origin === "played")
    .map(({ players }) => players.filter(({ bot }) => !bot));
  const [owner, other] = new Set(people.flatMap((all) => (all.length === 1 ? all[0].name : [])));
  if (owner && !other && owner !== STAND_IN) setMeIfUnknown(owner);
  remember("backed-up-at", new Date().toISOString());
  remember("backed-up-games", String(count));
  remember("moved-in", "yes", "sessionStorage");
}

/**
 * @param {File} file
 * @param {(...sentences: string[]) => void} say
 */
export async function restore(file, say) {
  const query = new URLSearchParams({ name: file.name.slice(0, 255) });
  const refused = gettext("Nothing was restored. To see why, import that file in the record book.");
  const wasEmpty = !(await hasGames());
  if (!wasEmpty) {
    say(gettext("Reading %(name)s…", { name: file.name }));
    /** @type {ImportReport} */
    const preview = await request("POST", `/imports?${query}&dry_run=true`, file, LONG_TIMEOUT_MS);
    if (preview.problems.some(({ code }) => code !== "conflict")) return say(refused);
    say();
    if (!(await agreeTo(preview, query))) return;
  }
  say(gettext("Restoring…"));
  /** @type {ImportReport} */
  const report = await change("POST", `/imports?${query}`, file, LONG_TIMEOUT_MS);
  if (!report.ready) return say(refused);
  const games = report.games + report.continued + report.updated;
  const news = [ngettext("Restored %(count)s game.", "Restored %(count)s games.", games)];
  if (wasEmpty) await moveIn();
  // The page lists games, so it is drawn afresh.
  remember("restored", JSON.stringify([...news, ...whatIsKnown(report)]), "sessionStorage");
  location.reload();
}

/** @returns {(string | false)[] | null} */
export function takeNewsOfRestoring() {
  const news = recall("restored", "sessionStorage");
  remember("restored", null, "sessionStorage");
  return news ? JSON.parse(news) : null;
}
