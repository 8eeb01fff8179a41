// The new-game page: who plays, in which order, with which dice and house rule.

import { addressOf, asRefusal, change, newId } from "../shared/api.js";
import { closing, openDialog } from "../shared/dialog.js";
import { button, byId, fill, icon, make, set } from "../shared/dom.js";
import { commaList } from "../shared/formats.js";
import { me, setMeIfUnknown } from "../shared/me.js";
import { recall, remember } from "../shared/memory.js";
import { gettext } from "../shared/messages.js";
import { announce } from "../shared/notices.js";
import { abilitiesNow, chooseRules } from "./rules-choice.js";

/** @import { View } from "../shared/types.js" */

const form = /** @type {HTMLFormElement} */ (byId("new-game"));
const input = /** @type {HTMLInputElement} */ (byId("name"));
const chips = [...byId("recent").querySelectorAll("button")];
const mostPlayers = Number(form.dataset.mostPlayers);
const longestName = Number(form.dataset.longestName);

/**
 * What the page shows, kept for Back and a reload. Its id lets a retried start find its game.
 * @typedef {object} Draft
 * @property {string} id
 * @property {{name: string, bot?: string}[]} players
 * @property {Record<string, FormDataEntryValue>} settings
 */

const DRAFT = `new-game${location.search}`;
/** @type {Draft | null} */
let draft = JSON.parse(recall(DRAFT, "sessionStorage") ?? "null");
const players = [...(draft?.players ?? [])];
let starting = false;

/** @param {Draft | null} latest */
function keepDraft(latest) {
  draft = latest;
  remember(DRAFT, latest && JSON.stringify(latest), "sessionStorage");
}

/** Other players or settings make another game, so they get another id. */
function noteChoices() {
  const settings = Object.fromEntries(new FormData(form));
  const same =
    JSON.stringify([draft?.players, draft?.settings]) === JSON.stringify([players, settings]);
  const latest = { id: draft && same ? draft.id : newId(), players: [...players], settings };
  keepDraft(latest);
  return latest;
}

/** The folded settings are named from the form itself, which is what a start sends. */
function nameSettings() {
  for (const more of form.querySelectorAll("details")) {
    const checked = [...more.querySelectorAll("input")].find((choice) => choice.checked);
    more.querySelector("summary > b")?.replaceChildren(checked?.dataset.name ?? "");
  }
  const { no_coach } = abilitiesNow();
  fill(byId("no-coach"), no_coach);
  byId("no-coach").hidden = !no_coach;
  form.querySelector("details")?.toggleAttribute("hidden", Boolean(no_coach));
  byId("add-bot").hidden = players.length === mostPlayers;
}

/** @param {string} name */
const seatOf = (name) =>
  players.findIndex((player) => player.name.toLowerCase() === name.toLowerCase());

/** @param {string} message */
function showProblem(message) {
  byId("name-problem").textContent = message;
  if (message) byId("name-problem").scrollIntoView({ block: "nearest" });
}

/**
 * The server has the last word on names. These checks only answer sooner.
 * @param {string} name
 */
function problemWith(name) {
  if (players.length === mostPlayers)
    return gettext("A game takes up to %(most)s players.", { most: mostPlayers });
  if (/^[\p{Default_Ignorable_Code_Point}\s]*$/u.test(name)) return gettext("Type a name first.");
  if ([...name].length > longestName)
    return gettext("A name can have up to %(most)s characters.", { most: longestName });
  if (seatOf(name) >= 0)
    return gettext("%(name)s is already playing. Add an initial to tell them apart.", { name });
  return "";
}

/** @param {number} seat */
function announceSeat(seat) {
  const { name } = players[seat];
  announce(gettext("%(name)s is player %(number)s.", { name, number: seat + 1 }));
}

/**
 * @param {string} typed
 * @param {string} [bot]
 */
function add(typed, bot) {
  const name = typed.normalize().trim().replace(/\s+/g, " ");
  const problem = problemWith(name);
  showProblem(problem);
  if (problem) return false;
  players.push({ name, bot });
  announceSeat(players.length - 1);
  render();
  return true;
}

/** @param {HTMLButtonElement} level */
function addBot({ value, dataset }) {
  let name = dataset.name ?? value;
  for (let number = 2; seatOf(name) >= 0; number += 1) name = `${dataset.name} ${number}`;
  // A name that is typed but not yet added came first.
  if (!input.value.trim() || addTyped()) add(name, value);
}

function chooseBot() {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("levels"));
  const levels = [...document.importNode(content, true).querySelectorAll("button")].filter(
    ({ value }) => abilitiesNow().bot_levels.includes(value),
  );
  for (const level of levels)
    level.addEventListener(
      "click",
      closing(() => addBot(level)),
    );
  openDialog({
    title: gettext("Add a bot"),
    text: gettext("Bots roll the same fair dice as everyone, also at a table with real ones."),
    body: [make("div", { class: "options" }, ...levels)],
  });
}

function addTyped() {
  const added = add(input.value);
  if (added) input.value = "";
  (players.length < mostPlayers ? input : byId("start")).focus();
  return added;
}

/**
 * @param {number} seat
 * @param {number} step
 */
function move(seat, step) {
  const to = seat + step;
  [players[seat], players[to]] = [players[to], players[seat]];
  announceSeat(to);
  render();
  const [earlier, later] = byId("lineup").children[to].querySelectorAll("button");
  const [same, opposite] = step < 0 ? [earlier, later] : [later, earlier];
  (same.disabled ? opposite : same).focus();
}

/** @param {number} seat */
function remove(seat) {
  const [{ name }] = players.splice(seat, 1);
  announce(gettext("%(name)s is not playing.", { name }));
  showProblem("");
  render();
  if (document.activeElement === document.body) byId("add").focus();
}

function shuffle() {
  for (let last = players.length - 1; last > 0; last -= 1) {
    const pick = Math.floor(Math.random() * (last + 1));
    [players[last], players[pick]] = [players[pick], players[last]];
  }
  const names = commaList(players.map(({ name }) => name));
  announce(gettext("The order is %(names)s.", { names }));
  render();
}

/**
 * @param {{name: string, bot?: string}} player
 * @param {number} seat
 */
function lineupRow({ name, bot }, seat) {
  /** @type {(symbol: string, label: string, act: () => void, off?: boolean) => HTMLElement} */
  const control = (symbol, label, act, off) => {
    const element = button("icon-button", act, icon(symbol));
    set(element, { "aria-label": label, disabled: off ? "" : null });
    return element;
  };
  const isLast = seat === players.length - 1;
  return make(
    "li",
    {},
    make("span", { class: "lineup-name" }, make("bdi", {}, name), bot && icon("bot")),
    // Translators: in the order of play.
    control("up", gettext("Move %(name)s earlier", { name }), () => move(seat, -1), seat === 0),
    // Translators: in the order of play.
    control("down", gettext("Move %(name)s later", { name }), () => move(seat, 1), isLast),
    control("close", gettext("Remove %(name)s", { name }), () => remove(seat)),
  );
}

function lineupNote() {
  const most = mostPlayers;
  if (players.length === most) return gettext("The table is full: %(most)s is the most.", { most });
  if (players.length > 1)
    return gettext("They play in this order. By custom, the highest roll starts.");
  return gettext("Play alone, or with up to %(most)s at the table.", { most });
}

function render() {
  if (players.length || draft) noteChoices();
  const full = players.length === mostPlayers;
  fill(byId("lineup"), ...players.map(lineupRow));
  byId("shuffle").hidden = players.length < 2;
  byId("adder").hidden = full;
  nameSettings();
  if (full) input.value = "";
  byId("lineup-note").textContent = lineupNote();
  for (const chip of chips) set(chip, { "aria-pressed": seatOf(chip.value) >= 0 });
}

function askWhetherToJoin() {
  const join = () => {
    const own = me(chips.map(({ value }) => value));
    if (!own || !add(own)) return input.focus();
    players.unshift(...players.splice(-1));
    start();
  };
  const watch = button(
    "button large",
    closing(() => start(true)),
    gettext("Just watch"),
  );
  openDialog({
    title: gettext("Only bots are playing"),
    body: [button("button primary large", closing(join), gettext("Join the game")), watch],
  });
}

/** @returns {Promise<void>} */
async function start(toWatch = false) {
  if (starting || (input.value.trim() && !addTyped())) return;
  if (!players.length) {
    showProblem(gettext("Add at least one player."));
    input.focus();
    return;
  }
  const absent = players.find(({ bot }) => bot && !abilitiesNow().bot_levels.includes(bot));
  if (absent) {
    const problem = gettext("%(name)s cannot play these rules here. Choose another bot.", absent);
    return showProblem(problem);
  }
  if (!toWatch && players.every(({ bot }) => bot)) return askWhetherToJoin();
  starting = true;
  try {
    const { id, settings } = noteChoices();
    /** @type {View} */
    const view = await change("POST", "/games", {
      ...settings,
      ...(abilitiesNow().no_coach && { coach: "off" }),
      players,
      id,
    });
    keepDraft(null);
    // If that start's game has been played since, this tap is for another one.
    const played = view.finished || view.players.some(({ bot, entries }) => !bot && entries.length);
    starting = !played;
    if (played) return await start(toWatch);
    const [person, other] = view.players.filter(({ bot }) => !bot);
    if (person && !other && view.dice === "virtual") setMeIfUnknown(person.name);
    if (form.dataset.guided === "true") {
      remember("tips", "[]");
      remember("card", "beginner");
    }
    location.replace(addressOf(`/games/${view.id}`));
  } catch (error) {
    starting = false;
    showProblem(asRefusal(error).message);
  }
}

for (const chip of chips) {
  chip.addEventListener("click", () =>
    seatOf(chip.value) < 0 ? add(chip.value) : remove(seatOf(chip.value)),
  );
}
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (input.value.trim() || !players.length) addTyped();
  else byId("start").focus();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});
for (const more of form.querySelectorAll("details")) {
  more.addEventListener("toggle", () => more.scrollIntoView({ block: "nearest" }));
}
form.addEventListener("change", () => {
  noteChoices();
  nameSettings();
});
addEventListener("pageshow", nameSettings);
byId("add-bot").addEventListener("click", chooseBot);
byId("add").addEventListener("click", addTyped);
byId("shuffle").addEventListener("click", shuffle);
for (const choice of form.querySelectorAll("input")) {
  if (choice.type === "radio" && draft?.settings[choice.name] === choice.value)
    choice.checked = true;
}
if (draft) chooseRules(String(draft.settings.rules));
render();
