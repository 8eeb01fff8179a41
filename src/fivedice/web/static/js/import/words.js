// Roles and answers, in words.

import { dataIn } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";
import { partsOf } from "./answers.js";

/** @import { Answer } from "./answers.js" */

/** @type {{boxes: Record<string, string>, rules: Record<string, string>}} */
const names = dataIn("names");

/** @type {Record<string, string>} what a row or column of a card can hold */
export const FIELDS = {
  ...names.boxes,
  upper_bonus: gettext("Upper bonus"),
  yahtzee_bonus: gettext("Yahtzee bonus"),
  upper_total: gettext("Upper total"),
  lower_total: gettext("Lower total"),
  grand_total: gettext("Grand total"),
};

/** @type {Record<string, string>} */
export const ROLES = {
  // Translators: the roles of a spreadsheet's rows and columns. They should be short.
  scores: gettext("Scores"),
  player: gettext("Players"),
  date: gettext("Dates"),
  game: gettext("Game number"),
  box: gettext("Box names"),
  heading: gettext("Heading"),
  start: gettext("Starts a game"),
  ignored: gettext("Left out"),
  rules: gettext("Rules"),
  bot: gettext("Bot"),
  hints: gettext("Hints"),
  left: gettext("Left the game"),
  total: gettext("Total"),
  subtotal: gettext("Subtotal"),
  bonus: gettext("Bonus"),
  ...FIELDS,
};

/** @type {Record<string, string>} */
export const LAYOUTS = {
  "a row per card": gettext("A row for each card"),
  "a row per box": gettext("A row for each box"),
  "the paper grid": gettext("Cards as on paper"),
  "totals only": gettext("Totals only"),
};

/** @type {Record<string, Record<string, string>>} by setting, the words for each value */
const CHOICES = {
  dates: {
    dmy: gettext("The day comes first"),
    mdy: gettext("The month comes first"),
    ymd: gettext("The year comes first"),
  },
  totals: { boxes: gettext("Trust the boxes"), written: gettext("Trust the written total") },
  blanks_are_zero: { true: gettext("Count empty boxes as 0") },
  duplicates: { true: gettext("Add known games again") },
  changed: { update: gettext("Update corrected games"), add: gettext("Keep both games") },
  conflict: { here: gettext("Keep the one here"), file: gettext("Take the file’s") },
  without_deleted: { true: gettext("Leave out games that were deleted here") },
  game_ends: {
    name: gettext("A game ends when a name comes again"),
    gap: gettext("A game ends at a blank row"),
    card: gettext("Everyone played alone"),
  },
  rules: names.rules,
};

/** @type {Record<string, string>} a role, as the answer to a question */
const VERDICTS = {
  scores: gettext("Count these scores"),
  player: gettext("These are the players"),
  ignored: gettext("Leave it out"),
  name: gettext("Yes, a player"),
  summary: gettext("No, leave it out"),
  absent: gettext("It means that someone did not play"),
};

/** @type {Record<string, string>} for what looks wrong in the games that result */
const ODDITIES = {
  "running=subtract": gettext("They are running totals"),
  "running=keep": gettext("Each is one game’s score"),
  "player=drop": gettext("Leave those figures out"),
  "player=keep": gettext("They are a player’s scores"),
  "repeat=drop": gettext("Count repeated games once"),
  "repeat=keep": gettext("They were all played"),
  "summary=drop": gettext("Leave such sums out"),
  "summary=keep": gettext("They are real games"),
  "split=join": gettext("They played together"),
  "split=keep": gettext("They are separate games"),
  "total=drop": gettext("Leave out games with such totals"),
  "total=keep": gettext("These totals are right"),
  "known=drop": gettext("They are in the record book already"),
  "known=keep": gettext("They are other games"),
};

/** @param {Answer} answer for the button that gives it */
export function choiceInWords(answer) {
  const { subject, choice } = partsOf(answer);
  if (answer.setting === "odd") return ODDITIES[answer.value];
  if (answer.setting === "set") return gettext("It is %(points)s", { points: choice });
  if (answer.setting === "spelling")
    return subject === choice
      ? gettext("No, someone else")
      : gettext("Yes, it is %(name)s", { name: choice });
  return (CHOICES[answer.setting] ?? VERDICTS)[choice] ?? ROLES[choice] ?? choice;
}

/** @param {string} place such as "March!C", "7", "D5" or "March!*" */
export function placeInWords(place) {
  const [, sheet, column, row] = place.match(/^(?:(.*)!)?([A-Z]*)(\d*)\*?$/) ?? [];
  const within = column
    ? gettext("Column %(column)s", { column })
    : row && gettext("Row %(row)s", { row });
  return [sheet, within].filter(Boolean).join(", ") || gettext("The sheet");
}

/** @param {Answer} answer for the list of those that were given */
export function answerInWords(answer) {
  const { subject, choice } = partsOf(answer);
  /** @type {Record<string, string>} */
  const sentences = {
    role: `${placeInWords(subject)}: ${ROLES[choice]}`,
    label: `${subject}: ${ROLES[choice] ?? VERDICTS[choice]}`,
    spelling: `${subject} = ${choice}`,
    set: `${subject} = ${choice}`,
    conflict: `${answer.about}: ${choiceInWords(answer)}`,
    leave_out: gettext("Leave out the game at %(place)s", { place: choice }),
    player: gettext("Cards without a name are %(name)s’s", { name: choice }),
    encoding: gettext("Encoding: %(name)s", { name: choice }),
    separator: gettext("Separator: %(sign)s", { sign: choice }),
  };
  return sentences[answer.setting] ?? choiceInWords(answer);
}
