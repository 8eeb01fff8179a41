// The record book's pages: charts, dates, renaming and deleting.

import "../charts.js";
import { asRefusal, LONG_PATIENCE_MS, request } from "../api.js";
import { askToDelete } from "../deleting.js";
import { make } from "../dom.js";
import { complain } from "../notices.js";
import { ask, openSheet } from "../sheet.js";
import { dayInWords } from "./words.js";

const LOOK_AGAIN_MS = 2500;

/** @type {(old: string, name: string, merge: boolean) => Promise<void>} */
async function rename(old, name, merge) {
  try {
    await request("POST", "/rename", { old, new: name, merge }, LONG_PATIENCE_MS);
    const query = new URLSearchParams(location.search);
    query.set("player", name);
    location.replace(`?${query}`);
  } catch (error) {
    const { code, message } = asRefusal(error);
    if (code !== "name_taken") return complain(message);
    const text = `All of ${old}’s games become ${name}’s. This cannot be undone.`;
    const question = { title: `Merge ${old} into ${name}?`, text, yes: "Merge", no: "Cancel" };
    ask({ ...question, danger: true }, () => rename(old, name, true));
  }
}

/** @param {string} old */
function askForName(old) {
  const name = make("input", { type: "text", "aria-label": "New name", value: old, autofocus: "" });
  const save = make("button", { class: "button primary large" }, "Save");
  const form = make("form", { class: "fields" }, name, save);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    rename(old, name.value.trim(), false);
  });
  const text = "The name changes in all their games. Give another player’s name to merge the two.";
  openSheet({ title: `Rename ${old}`, text, body: [form] });
  name.select();
}

for (const button of document.querySelectorAll("button")) {
  if (button.id === "rename") button.addEventListener("click", () => askForName(button.value));
  const { game } = button.dataset;
  if (game) button.addEventListener("click", () => askToDelete(game, "/history"));
}
for (const time of document.querySelectorAll("time")) time.textContent = dayInWords(time.dateTime);
if (document.getElementById("warming")) {
  setInterval(() => document.querySelector("[open]") ?? location.reload(), LOOK_AGAIN_MS);
}
