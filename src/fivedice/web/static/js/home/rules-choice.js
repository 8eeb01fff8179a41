// The rules of a new game: the games, their editions, and the family's own rules.

import { asRefusal, request } from "../shared/api.js";
import { closeDialog, openDialog } from "../shared/dialog.js";
import { button, byId, dataIn, fill, icon, make, set } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { complain } from "../shared/notices.js";

/** @import { Abilities, HouseRules } from "../shared/types.js" */
/** @typedef {{key: string, name: string, points: number | null, lowest: number, highest: number}} Figure */

/** @type {{chosen: string, house: HouseRules[], can: Record<string, Abilities>, names: Record<string, string>, figures: Record<string, Figure[]>}} */
const given = dataIn("rules-choice");
const editions = [...byId("rules").querySelectorAll("select")];
let { house } = given;

const radios = () => [...byId("rules").querySelectorAll("input")];
const chosenId = () => radios().find(({ checked }) => checked)?.value ?? given.chosen;
/** What can be done under the rules that are chosen. */
export const abilitiesNow = () =>
  house.find(({ id }) => id === chosenId())?.can ?? given.can[chosenId()] ?? given.can.yahtzee;

/** @param {HTMLSelectElement} edition a game's one button stands for whichever is chosen */
function followEdition(edition) {
  const [{ value, dataset }] = edition.selectedOptions;
  const game = /** @type {HTMLElement} */ (edition.closest(".game-to-choose"));
  const radio = /** @type {HTMLInputElement} */ (game.querySelector("input"));
  radio.value = value;
  radio.dataset.name = dataset.name;
  fill(byId(edition.getAttribute("aria-describedby") ?? ""), dataset.summary || null);
}

/** @param {string} id one that is no longer offered gives the first game */
export function chooseRules(id) {
  for (const edition of editions) {
    if ([...edition.options].some(({ value }) => value === id)) edition.value = id;
    followEdition(edition);
  }
  (radios().find(({ value }) => value === id) ?? radios()[0]).checked = true;
}

/** @param {string} id */
function showHouseRules(id) {
  const options = house.map((rules) => {
    const { name, summary } = rules;
    const radio = make("input", { type: "radio", name: "rules", value: rules.id });
    radio.dataset.name = name;
    const edit = button("icon-button", () => askForRules(rules), icon("pencil"));
    set(edit, { "aria-label": gettext("Change %(name)s", { name }) });
    const words = [make("b", { dir: "auto" }, name), make("span", {}, summary)];
    const option = make("label", { class: "option" }, radio, ...words);
    return make("div", { class: "own-rules" }, option, edit);
  });
  fill(byId("house-rules"), ...options);
  chooseRules(id);
  byId("rules").dispatchEvent(new Event("change", { bubbles: true }));
}

/** @type {(figure: Figure, points: number | undefined) => HTMLElement} */
function figureField({ key, name, points: usual, lowest, highest }, points) {
  const range = { min: lowest, max: highest, value: points ?? usual };
  // Translators: in an empty field for a box's points: it pays the sum of its dice.
  const empty = { placeholder: usual === null ? gettext("Sum") : null };
  const required = usual === null ? null : "";
  const input = make("input", { type: "number", inputmode: "numeric", name: key });
  set(input, { ...range, ...empty, required });
  return make("label", {}, name, input);
}

/** @type {(work: () => Promise<string>, form: HTMLElement, onConflict?: (message: string) => void) => Promise<void>} */
async function saveThenChoose(work, form, onConflict) {
  form.inert = true;
  try {
    const id = await work();
    /** @type {{house_rules: HouseRules[]}} */
    const answer = await request("GET", "/house-rules");
    house = answer.house_rules;
    closeDialog();
    showHouseRules(id);
  } catch (error) {
    const { code, message } = asRefusal(error);
    if (code === "house_rules_exist") onConflict?.(message);
    else complain(message);
  }
  form.inert = false;
}

/** @param {HouseRules} [old] */
function askForRules(old) {
  const first = house.length ? "" : gettext("Our rules");
  const name = make("input", { type: "text", value: old?.name ?? first, required: "" });
  const bases = Object.entries(given.names).map(([value, text]) => make("option", { value }, text));
  const base = make("select", {}, ...bases);
  base.value = old?.base ?? house.find(({ id }) => id === chosenId())?.base ?? chosenId();
  const figures = make("div", { class: "house-figures" });
  const showFigures = () => {
    const changes = base.value === old?.base ? old.changes : {};
    fill(figures, ...given.figures[base.value].map((each) => figureField(each, changes[each.key])));
  };
  base.addEventListener("change", showFigures);
  showFigures();
  const forget = async () => {
    await request("DELETE", `/house-rules/${encodeURIComponent(old?.id ?? "")}`);
    return chosenId();
  };
  /** @type {HTMLFormElement} */
  const form = make(
    "form",
    { class: "fields" },
    make("label", { class: "field" }, gettext("Name"), name),
    make("label", { class: "field" }, gettext("Based on"), base),
    figures,
    make("button", { class: "button primary large" }, gettext("Save these rules")),
    old &&
      button("button quiet", () => saveThenChoose(forget, form), gettext("Forget these rules")),
  );
  const save = async (replace = false) => {
    const filled = [...figures.querySelectorAll("input")].filter(({ value }) => value);
    const pairs = filled.map((f) => `${f.name}=${f.valueAsNumber}`);
    const body = { rules: `${base.value}:${pairs.join(",")}`, name: name.value, replace };
    /** @type {HouseRules} */
    const saved = await request("POST", "/house-rules", body);
    return saved.id;
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    saveThenChoose(save, form, askToReplace);
  });
  const text = gettext("Change the points that your family plays differently.");
  const showForm = () => openDialog({ title: gettext("House rules"), text, body: [form] });

  /** @param {string} whatChanges */
  function askToReplace(whatChanges) {
    const back = button("button large", showForm, gettext("Go back"));
    const replace = () => saveThenChoose(() => save(true), answers);
    const agree = button("button large danger", replace, gettext("Replace"));
    const answers = make("div", { class: "actions" }, back, agree);
    openDialog({ title: gettext("Replace the old rules?"), text: whatChanges, body: [answers] });
  }

  showForm();
}

for (const edition of editions)
  edition.addEventListener("change", () => chooseRules(edition.value));
byId("new-house-rules").addEventListener("click", () => askForRules());
showHouseRules(given.chosen);
