// Backing up and restoring, with one tap each. A backup is the JSON export, with the games in play.

import { addressOf, asRefusal, change, download, LONG_TIMEOUT_MS } from "../shared/api.js";
import { byId, fill, saveFile } from "../shared/dom.js";
import { dayInWords, today } from "../shared/formats.js";
import { recall, remember } from "../shared/memory.js";
import { gettext, ngettext } from "../shared/messages.js";

// A larger backup is compressed, so that it can still be sent by mail.
const LARGEST_PLAIN = 15e6;

const chooser = /** @type {HTMLInputElement} */ (byId("backup-file"));
/** @param {(string | false)[]} sentences */
const say = (...sentences) => fill(byId("backup-news"), sentences.filter(Boolean).join(" "));

/** @param {Blob} content */
const gzipped = (content) =>
  new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).blob();

async function backUp() {
  say(gettext("Backing up…"));
  const address = addressOf("/api/v1/export?unfinished=true");
  const { response, content } = await download(address, {}, LONG_TIMEOUT_MS);
  const day = today();
  const large = content.size > LARGEST_PLAIN;
  const name = `fivedice-backup-${day}.json${large ? ".gz" : ""}`;
  saveFile(name, large ? await gzipped(content) : content);
  remember("backed-up", day);
  const games = response.headers.get("Fivedice-Damaged");
  say(
    gettext("Look for %(name)s in your downloads.", { name }),
    games !== null && gettext("Left out of the file as damaged: %(games)s.", { games }),
  );
}

/** @param {File} file */
async function restore(file) {
  say(gettext("Restoring…"));
  const path = `/imports?${new URLSearchParams({ name: file.name.slice(0, 255) })}`;
  /** @type {{ready: boolean, games: number, continued: number, duplicates: number, notes: string[]}} */
  const report = await change("POST", path, file, LONG_TIMEOUT_MS);
  if (!report.ready) {
    return say(gettext("Nothing was restored. To see why, import that file in the record book."));
  }
  const [games, known] = [report.games + report.continued, report.duplicates];
  const news = [
    ngettext("Restored %(count)s game.", "Restored %(count)s games.", games),
    known > 0 && ngettext("%(count)s was here already.", "%(count)s were here already.", known),
    ...report.notes,
  ];
  // The page lists games, so it is drawn afresh.
  remember("restored", JSON.stringify(news), "sessionStorage");
  location.reload();
}

/** @param {() => Promise<void>} work */
async function oneAtATime(work) {
  const buttons = ["back-up", "restore"].map(byId);
  for (const button of buttons) button.toggleAttribute("disabled", true);
  await work().catch((error) => {
    const { code, message } = asRefusal(error);
    say(
      code === "bad_file" ? gettext("That file is no fivedice backup, or it is damaged.") : message,
    );
  });
  for (const button of buttons) button.toggleAttribute("disabled", false);
}

byId("back-up").addEventListener("click", () => oneAtATime(backUp));
byId("restore").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (file) await oneAtATime(() => restore(file));
  chooser.value = "";
});

const [restored, lastBackup] = [recall("restored", "sessionStorage"), recall("backed-up")];
remember("restored", null, "sessionStorage");
if (restored) {
  say(...JSON.parse(restored));
  addEventListener("load", () => byId("backup-news").scrollIntoView({ block: "center" }));
} else if (lastBackup) {
  say(gettext("Last backup: %(day)s.", { day: dayInWords(lastBackup) }));
}
