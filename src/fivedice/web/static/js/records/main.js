// The record book's pages: charts, dates, renaming and deleting.

import "../shared/charts.js";
import { linkToSend } from "../friends/sending.js";
import { asRefusal, change, download, LONG_TIMEOUT_MS } from "../shared/api.js";
import { askToDelete } from "../shared/deleting.js";
import { ask, openDialog } from "../shared/dialog.js";
import { byId, fill, make } from "../shared/dom.js";
import { dayInWords } from "../shared/formats.js";
import { handOver } from "../shared/hand-over.js";
import { isSameName, me, setMe } from "../shared/me.js";
import { gettext } from "../shared/messages.js";
import { complain } from "../shared/notices.js";

const LOOK_AGAIN_MS = 2500;

/** @type {(old: string, name: string, merge: boolean) => Promise<void>} */
async function rename(old, name, merge) {
  const query = new URLSearchParams(location.search);
  query.set("player", name);
  try {
    await change("POST", "/rename", { old, new: name, merge }, LONG_TIMEOUT_MS);
    if (isSameName(old, me())) setMe(name);
    location.replace(`?${query}`);
  } catch (error) {
    const { code, message, followsLostAnswer } = asRefusal(error);
    if (code === "no_such_player" && followsLostAnswer) return location.replace(`?${query}`);
    if (code !== "name_taken") return complain(message);
    const question = {
      title: gettext("Merge %(old)s into %(name)s?", { old, name }),
      text: gettext("All of %(old)s’s games become %(name)s’s. This cannot be undone.", {
        old,
        name,
      }),
      yes: gettext("Merge"),
      no: gettext("Cancel"),
      danger: true,
    };
    ask(question, () => rename(old, name, true));
  }
}

/** @param {string} old */
function askForName(old) {
  const name = make("input", {
    type: "text",
    "aria-label": gettext("New name"),
    value: old,
    autofocus: "",
  });
  const save = make("button", { class: "button primary large" }, gettext("Save"));
  const form = make("form", { class: "fields" }, name, save);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    rename(old, name.value.trim(), false);
  });
  openDialog({
    title: gettext("Rename %(name)s", { name: old }),
    text: gettext(
      "The name changes in all their games. Give another player’s name to merge the two.",
    ),
    body: [form],
  });
  name.select();
}

/**
 * Fetched here rather than by the browser, which would not say that a game was left out.
 * @param {HTMLAnchorElement} link
 */
async function saveExport(link) {
  try {
    const { response, content } = await download(link.href, {}, LONG_TIMEOUT_MS);
    const name = `fivedice.${new URL(link.href).searchParams.get("format")}`;
    handOver([new File([content], name, { type: content.type })]);
    const games = response.headers.get("Fivedice-Damaged");
    const problem = games && gettext("Left out of the file as damaged: %(games)s.", { games });
    fill(byId("export-problem"), problem);
  } catch (error) {
    fill(byId("export-problem"), asRefusal(error).message);
  }
}

/** @param {string} id */
const sendGame = (id) =>
  openDialog({ title: gettext("Share the result"), body: [linkToSend(id, "fivedice")] });

for (const link of document.querySelectorAll("a")) {
  if (!link.hasAttribute("download")) continue;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    saveExport(link);
  });
}
for (const button of document.querySelectorAll("button")) {
  if (button.id === "rename") button.addEventListener("click", () => askForName(button.value));
  if (button.id === "send") button.addEventListener("click", () => sendGame(button.value));
  const { game } = button.dataset;
  if (game) button.addEventListener("click", () => askToDelete(game, "/history"));
}
for (const time of document.querySelectorAll("time")) time.textContent = dayInWords(time.dateTime);
if (document.getElementById("warming")) {
  setInterval(() => document.querySelector("[open]") ?? location.reload(), LOOK_AGAIN_MS);
}
