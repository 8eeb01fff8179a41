// The page of daily games: one player's streak and calendar, and who has played the chosen day.

import { asRefusal, latestOnly } from "../shared/api.js";
import { closeDialog, openDialog } from "../shared/dialog.js";
import { button, byId, dataIn, fill } from "../shared/dom.js";
import { dayInWords, today } from "../shared/formats.js";
import { me, nameChoice } from "../shared/me.js";
import { gettext, ngettext } from "../shared/messages.js";
import { attemptsTable } from "./attempts.js";
import { monthAround } from "./calendar.js";
import { calendarOf, playDaily } from "./start.js";

/** @import { Calendar, Day } from "../shared/types.js" */

/** @type {string[]} */
const known = dataIn("names");
let player = me(known);
/** @type {Calendar} */
const NO_DAYS = { streak: 0, days: {} };
let calendar = NO_DAYS;
const asked = new URLSearchParams(location.search).get("day") ?? "";
/** Null stands for today, whichever day that is by the time of the tap. */
let earlierDay =
  /^\d{4}-\d\d-\d\d$/.test(asked) && Date.parse(asked) && asked < today() ? asked : null;

/** @param {string} message */
const showProblem = (message) => fill(byId("problem"), message);

const askWhoPlayed = latestOnly((/** @type {Day} */ { attempts }) => {
  byId("played").hidden = !attempts.some(({ name }) => name !== player);
  fill(byId("attempts"), attemptsTable(attempts));
}, showProblem);

/** @param {string} name */
const play = (name) =>
  playDaily(name, earlierDay ?? today()).catch((error) => showProblem(asRefusal(error).message));

function changePlayer() {
  /** @param {string} name */
  const take = (name) => {
    closeDialog();
    [player, calendar] = [name, NO_DAYS];
    draw();
    refresh();
  };
  openDialog({
    title: gettext("Who is playing?"),
    body: [nameChoice(known, gettext("Continue"), take)],
  });
}

/** @param {string} name */
function playButton(name) {
  const status = calendar.days[earlierDay ?? today()]?.status;
  const fresh = earlierDay
    ? gettext("Play %(day)s", { day: dayInWords(earlierDay) })
    : gettext("Play today’s dice");
  const label = status
    ? status === "playing"
      ? gettext("Continue")
      : gettext("See the result")
    : fresh;
  return button("button primary large", () => play(name), label);
}

function draw() {
  const { streak, days } = calendar;
  const inARow = ngettext("%(count)s day in a row", "%(count)s days in a row", streak);
  fill(byId("streak"), streak ? inARow : gettext("The same dice for everyone"));
  const note =
    earlierDay && !days[earlierDay]
      ? gettext("An earlier day does not count for the streak.")
      : gettext("One try each day, without hints.");
  fill(byId("note"), note);
  if (player) {
    const other = button(
      "button quiet",
      changePlayer,
      gettext("I am not %(name)s", { name: player }),
    );
    fill(byId("way-in"), playButton(player), other);
  } else if (!byId("way-in").firstChild)
    fill(byId("way-in"), nameChoice(known, gettext("Play"), play));
  fill(byId("calendar"), ...monthAround(earlierDay ?? today(), days, choose));
  askWhoPlayed(`/daily/${earlierDay ?? today()}`);
}

/** @type {(day: string, focused: string) => void} */
function choose(day, focused) {
  earlierDay = day === today() ? null : day;
  draw();
  /** @type {HTMLElement | null} */ (byId("calendar").querySelector(focused))?.focus();
}

async function refresh() {
  showProblem("");
  try {
    const name = player;
    const fresh = name ? await calendarOf(name) : NO_DAYS;
    if (name === player) calendar = fresh;
  } catch (error) {
    showProblem(asRefusal(error).message);
  }
  draw();
}

addEventListener("pageshow", refresh);
document.addEventListener("visibilitychange", refresh); // It may have been left open overnight.
