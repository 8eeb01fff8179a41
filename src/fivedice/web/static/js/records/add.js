// Adding a finished game by its date, names and totals.

import { addressOf, asRefusal, change } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { byId, fill, make } from "../shared/dom.js";
import { today } from "../shared/formats.js";
import { gettext } from "../shared/messages.js";

const form = /** @type {HTMLFormElement} */ (byId("past-game"));
const day = /** @type {HTMLInputElement} */ (byId("day"));
const rules = /** @type {HTMLSelectElement} */ (byId("rules"));
const list = byId("totals");

function addRow() {
  const number = list.children.length + 1;
  const name = make("input", {
    type: "text",
    list: "known-names",
    autocomplete: "off",
    autocapitalize: "words",
    placeholder: gettext("Name"),
    "aria-label": gettext("Name of player %(number)s", { number }),
  });
  const total = make("input", {
    type: "text",
    inputmode: "numeric",
    pattern: "\\s*\\d{1,4}\\s*",
    autocomplete: "off",
    placeholder: gettext("Total"),
    "aria-label": gettext("Total of player %(number)s", { number }),
  });
  const row = make("li", {}, name, total);
  row.addEventListener("input", () => {
    name.required = total.required = Boolean(name.value.trim() || total.value.trim());
    // There is always an empty row for one more player.
    if (!row.nextSibling && number < Number(list.dataset.most)) addRow();
  });
  list.append(row);
}

/** @param {boolean} duplicate */
async function save(duplicate) {
  const players = [...list.children]
    .map((row) => [...row.querySelectorAll("input")].map(({ value }) => value.trim()))
    .filter(([name]) => name)
    .map(([name, total]) => ({ name, total: Number(total) }));
  form.inert = true;
  try {
    const game = { date: day.value, rules: rules.value, players, duplicate };
    /** @type {{id: string}} */
    const { id } = await change("POST", "/results", game);
    location.replace(addressOf(`/history/${id}`));
  } catch (error) {
    const { code, message } = asRefusal(error);
    form.inert = false;
    fill(byId("problem"), code !== "duplicate_game" && message);
    if (code !== "duplicate_game") return;
    const title = gettext("Add it a second time?");
    ask({ title, text: message, yes: gettext("Add it"), no: gettext("Cancel") }, () => save(true));
  }
}

day.max = today();
day.value ||= today();
addRow();
addRow();
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save(false);
});
