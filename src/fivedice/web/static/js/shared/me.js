// Whose device this is. It is asked once, when something first needs a name.

import { openDialog } from "./dialog.js";
import { button, make } from "./dom.js";
import { RememberedList, recall, remember } from "./memory.js";
import { gettext } from "./messages.js";

// Release 1.1 remembered it only for the daily game, under this name.
const KEPT_AS = "daily-player";

/** @type {(one: string, other: string | null) => boolean} */
export const isSameName = (one, other) =>
  one.localeCompare(other?.trim() ?? "", undefined, { sensitivity: "accent" }) === 0;

/** @param {string[]} [known] those who have played here. If there is just one, it is theirs. */
export const me = (known = []) =>
  recall(KEPT_AS) ?? (known.length === 1 && known[0] !== STAND_IN ? known[0] : null);

/** @param {string} name */
export const setMe = (name) => remember(KEPT_AS, name);

/** @param {string} name someone who borrows the device does not become its owner */
export const setMeIfUnknown = (name) => me() ?? setMe(name);

/**
 * @param {string[]} known
 * @param {string} action the words on its button
 * @param {(name: string) => unknown} onName
 */
export function nameChoice(known, action, onName, label = gettext("Your name")) {
  const field = make("input", {
    type: "text",
    "aria-label": label,
    placeholder: label,
    required: "",
    maxlength: 80,
    autocomplete: "given-name",
    autocapitalize: "words",
    enterkeyhint: "go",
    dir: "auto",
  });
  field.autofocus = !known.length;
  const chips = known
    .filter((name) => name !== STAND_IN)
    .map((name) => button("box-chip", () => onName(name), make("bdi", {}, name)));
  const form = make(
    "form",
    { class: "fields" },
    chips.length > 0 && make("div", { class: "box-chips" }, ...chips),
    field,
    make("button", { class: "button primary large" }, action),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onName(field.value.trim());
  });
  return form;
}

/**
 * `act` remembers the name, once the server has taken it.
 * @param {string[]} known
 * @param {(name: string) => unknown} act
 */
export function asMe(known, act) {
  const name = me(known);
  if (name) return act(name);
  openDialog({
    title: gettext("Who is playing?"),
    body: [nameChoice(known, gettext("Play"), act)],
  });
}

/** The games that were begun here under a stand-in's name. */
export const unnamedGames = new RememberedList("unnamed-games");

/** @param {string} game */
export const isUnnamed = (game) => unnamedGames.items.some(({ id }) => id === game);

/** The name of someone who has yet to give theirs. It outlasts a change of language. */
export const STAND_IN = recall("stand-in") ?? gettext("Guest");
