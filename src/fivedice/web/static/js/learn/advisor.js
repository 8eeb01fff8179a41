// The Advisor page: advice on any card and dice. The address always holds the position.

import { asRefusal, request, whenSolverReady } from "../shared/api.js";
import { dialogIsOpen, openDialog } from "../shared/dialog.js";
import { byId, faces, fill, make } from "../shared/dom.js";
import { decimal } from "../shared/formats.js";
import { diceEntry } from "../shared/keypad.js";
import { gettext } from "../shared/messages.js";
import { linkRow } from "../shared/qr-links.js";
import { chanceOf, costsOf, reasonOf } from "./advice.js";
import { cardIn, mountCard } from "./card-to-fill.js";
import { mountOutlook } from "./outlook.js";
import { mountRivals, rivals } from "./rivals.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Hint, Option } from "../shared/types.js" */

const ALTERNATIVES = 4;
const NOT_EXACT = gettext(
  "With over six boxes open, or a rival still playing, chances look one turn ahead and are not exact.",
);

const card = byId("card");
const rules = /** @type {HTMLSelectElement} */ (byId("rules"));
const { dice: linkedDice = "", count, inLetters: all = "" } = byId("dice-entry").dataset;
// Without win chances, the page has no target, no rivals and no outlook.
const target = /** @type {HTMLInputElement | null} */ (document.getElementById("target"));
const linkedGoals = [...new URLSearchParams(location.search)].filter(([name]) =>
  ["target", "rival"].includes(name),
);
let dice = [...linkedDice].map(Number);
let asked = 0;

function position() {
  const roll = /** @type {HTMLInputElement} */ (byId("rolls").querySelector(":checked"));
  const parts = {
    dice: dice.length === Number(count) ? dice.join("") : "",
    rolls_left: roll.value,
    card: cardIn(card),
    rules: rules.value,
    target: target?.value ?? "",
  };
  // Ids and digits need no escaping, and the link stays readable.
  const given = Object.entries(parts).filter(([, value]) => value);
  for (const rival of rivals()) given.push(["rival", rival]);
  return `?${given.map((pair) => pair.join("=")).join("&")}`;
}

/** @param {{answer?: Child[], others?: Child[], problem?: string}} parts */
function show({ answer = [], others = [], problem = "" }) {
  fill(byId("answer"), ...answer);
  fill(byId("others"), ...others);
  byId("problem").textContent = problem;
  byId("share").hidden = !others.length;
}

/** @param {string} words */
const say = (words) => show({ answer: [make("p", { class: "reason" }, words)] });

/** @param {Hint} hint */
function showHint(hint) {
  const [best, ...others] = hint.options;
  card.querySelector(`[data-box="${best.box}"]`)?.setAttribute("data-best", "true");
  const kept = best.hold?.map((place) => dice[place]).sort() ?? [];
  const outlook = gettext(
    "Playing for the average from here, you finish on %(total)s on average.",
    { total: decimal(best.expected) },
  );
  const { exact } = hint;
  const measure =
    exact === null ? undefined : (/** @type {Option} */ move) => chanceOf(move, exact);
  const rest = costsOf(others.slice(ALTERNATIVES), measure);
  show({
    answer: [
      kept.length > 0 && faces(kept),
      reasonOf(hint),
      make("p", { class: "aside" }, hint.exact === false ? `${NOT_EXACT} ${outlook}` : outlook),
    ],
    others: [
      costsOf(others.slice(0, ALTERNATIVES), measure),
      rest && make("details", {}, make("summary", {}, gettext("All other moves")), rest),
    ],
  });
}

/** @param {URLSearchParams} fields */
function promptFor(fields) {
  const target = fields.get("target");
  if (fields.has("rival"))
    return gettext("Tap in %(all)s dice to get the best move against your rivals, and why.", {
      all,
    });
  return target
    ? gettext("Tap in %(all)s dice to get the best move for reaching %(target)s, and why.", {
        all,
        target,
      })
    : gettext("Tap in %(all)s dice to get the best move, and why.", { all });
}

async function advise() {
  asked += 1;
  const [mine, query] = [asked, position()];
  // The link keeps its goals even where they cannot be used, for whoever gets it next.
  const unused = target || !linkedGoals.length ? "" : `&${new URLSearchParams(linkedGoals)}`;
  history.replaceState(null, "", `${query}${unused}`);
  const fields = new URLSearchParams(query);
  showOutlook?.();
  card.querySelector("[data-best]")?.removeAttribute("data-best");
  if (dice.length < Number(count)) return say(promptFor(fields));
  try {
    /** @type {Hint | null} */
    const hint = await whenSolverReady(
      async () => (mine === asked ? request("GET", `/advice${query}`) : null),
      (message) => mine === asked && say(message),
    );
    if (hint && mine === asked) showHint(hint);
  } catch (error) {
    if (mine === asked) show({ problem: asRefusal(error).message });
  }
}

function share() {
  openDialog({
    title: gettext("Share this position"),
    text: gettext(
      "The link holds the dice, the card and any rivals, for anyone who has this fivedice.",
    ),
    body: [linkRow(location.href)],
  });
}

const entry = diceEntry(Number(count), dice, (tapped) => {
  dice = tapped;
  advise();
});
fill(byId("dice-entry"), ...entry.body);

document.addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).matches("select, [type=text]");
  const elsewhere = typing || dialogIsOpen();
  if (!elsewhere && !event.ctrlKey && !event.metaKey && !event.altKey) entry.onKey(event.key);
});
byId("rolls").addEventListener("change", advise);
target?.addEventListener("input", () => {
  target.value = target.value.replace(/\D/g, "");
  if (target.value) byId("outlook").setAttribute("open", "");
  advise();
});
const showOutlook = target && mountOutlook(() => new URLSearchParams(position()));
mountCard(card, advise);
if (target) mountRivals(advise);
// Another rule set may have other boxes, so the server draws the page again.
rules.addEventListener("change", () => location.replace(position()));
byId("share").addEventListener("click", share);
if (!byId("problem").textContent) advise();
