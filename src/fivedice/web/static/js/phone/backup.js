// Backing up. A backup is the JSON export with the games in play, which is the whole record book.

import { addressOf, asRefusal, download, LONG_TIMEOUT_MS, request } from "../shared/api.js";
import { byId, fill } from "../shared/dom.js";
import { dayInWords, today } from "../shared/formats.js";
import { handOver } from "../shared/hand-over.js";
import { recall, remember } from "../shared/memory.js";
import { gettext } from "../shared/messages.js";
import { toast } from "../shared/notices.js";
import { restore, takeNewsOfRestoring } from "./restore.js";

// A larger backup is compressed, so that it can still be sent by mail.
const LARGEST_PLAIN = 15e6;

const chooser = /** @type {HTMLInputElement} */ (byId("backup-file"));
/** @param {(string | false)[]} sentences */
const say = (...sentences) => fill(byId("backup-news"), sentences.filter(Boolean).join(" "));

/** @param {Blob} content */
const gzipped = (content) =>
  new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).blob();

/** @returns {Promise<number>} */
const gamesOver = () =>
  request("GET", "/games").then(
    (page) => page.count,
    () => 0,
  );

/** Whether a game has been added, or one on this page has been played, since the last backup. */
export async function hasGamesWithoutBackup() {
  const backedUp = Date.parse(recall("backed-up-at") ?? "") || 0;
  const times = [...document.querySelectorAll("[data-game] time")];
  const isPlayed = times.some((time) => Date.parse(time.getAttribute("datetime") ?? "") > backedUp);
  return isPlayed || (await gamesOver()) > Number(recall("backed-up-games"));
}

async function backUp() {
  say(gettext("Backing up…"));
  const [began, day, count] = [new Date().toISOString(), today(), await gamesOver()];
  const address = addressOf("/api/v1/export?unfinished=true");
  const { response, content } = await download(address, {}, LONG_TIMEOUT_MS);
  // Android shares text files, but not JSON.
  const file =
    content.size > LARGEST_PLAIN
      ? new File([await gzipped(content)], `fivedice-backup-${day}.gz`, {
          type: "application/gzip",
        })
      : new File([content], `fivedice-backup-${day}.txt`, { type: "text/plain" });
  const games = response.headers.get("Fivedice-Damaged");
  const damage =
    games !== null && gettext("Left out of the file as damaged: %(games)s.", { games });
  sayWhenLast(damage);
  handOver([file], {
    prefersSharing: true,
    onHandedOver(way) {
      remember("backed-up", day);
      remember("backed-up-at", began);
      remember("backed-up-games", String(count));
      byId("no-backup").hidden = true;
      if (way === "shared") sayWhenLast(damage);
      else say(gettext("Look for %(name)s in your downloads.", { name: file.name }), damage);
    },
  });
}

/** @param {string | false} more */
function sayWhenLast(more = false) {
  const day = recall("backed-up");
  say(day !== null && gettext("Last backup: %(day)s.", { day: dayInWords(day) }), more);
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
  if (file) await oneAtATime(() => restore(file, say));
  chooser.value = "";
});

const restored = takeNewsOfRestoring();
if (restored) {
  say(...restored);
  toast(restored.filter(Boolean).join(" ")); // The new games have pushed that line out of sight.
} else {
  sayWhenLast();
}
