// Adding someone who was forgotten, and the field in which a newcomer's name is typed.

import { newId, request } from "../../shared/api.js";
import { openDialog } from "../../shared/dialog.js";
import { make } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";
import { gettext } from "../../shared/messages.js";
import { toast } from "../../shared/notices.js";

/** @import { Table } from "../table.js" */

/**
 * @param {string} className of its button
 * @param {() => unknown} onAdd
 */
export function nameForm(className, onAdd) {
  const label = gettext("New player’s name");
  const field = make("input", {
    type: "text",
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "words",
    dir: "auto",
  });
  const add = make("button", { type: "submit", class: className }, gettext("Add"));
  const form = make("form", { class: "name-form" }, field, add);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onAdd();
  });
  return { form, field };
}

/** @param {Table} table */
export function askWhoWasForgotten(table) {
  /** @type {Map<string, string>} each name's move id, so that a second try adds nobody twice */
  const ids = new Map();
  const { form, field } = nameForm("button primary", async () => {
    const name = field.value.trim();
    if (!ids.has(name)) ids.set(name, newId());
    try {
      await table.allSaved();
      const move = { id: ids.get(name), version: table.saved.version, type: "add", name };
      table.accept(await request("POST", `/games/${table.view.id}/moves`, move));
    } catch (error) {
      await table.refused(error);
    }
  });
  field.autofocus = true;
  openDialog({
    title: gettext("Who was forgotten?"),
    text: gettext("They get a card of their own, and play last in each round."),
    body: [form],
  });
}

/**
 * The page is loaded afresh for a new card, so it tells who has come since it was last shown.
 * @param {Table} table
 */
export function mountArrivals({ view }) {
  const note = `players/${view.id}`;
  const known = Number(recall(note, "sessionStorage") ?? view.players.length);
  remember(note, String(view.players.length), "sessionStorage");
  const sentences = view.players
    .slice(known)
    .map(({ name }) => gettext("%(name)s has joined the game.", { name }));
  if (sentences.length) toast(sentences.join(" "));
}
