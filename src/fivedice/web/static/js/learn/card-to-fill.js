// The Advisor's scorecard. A tap on a box asks what it holds, as in a game with real dice.

import { closeDialog, openDialog } from "../shared/dialog.js";
import { button, dataIn, face, fill, make, set } from "../shared/dom.js";
import { gettext } from "../shared/messages.js";

/** @import { Scorecard } from "../shared/types.js" */
/** @typedef {{id: string, name: string, values: number[], face?: number | null}} Field */

const BONUS = "yahtzee_bonus";
/** @type {Scorecard} */
const { boxes, yahtzee_boxes, yahtzee_bonus, yahtzee_name } = dataIn("scorecard");

/** @type {(within: Element) => Record<string, number>} */
function filledIn(within) {
  const { filled = "{}" } = /** @type {HTMLElement} */ (within.querySelector(".card-to-fill"))
    .dataset;
  return Object.fromEntries(Object.entries(JSON.parse(filled)).filter(([, n]) => n !== null));
}

/** @param {Element} within gives its card in the notation */
export const cardIn = (within) =>
  Object.entries(filledIn(within))
    .map((box) => box.join("="))
    .join(",");

/** @param {Element} within */
export const boxesFilledIn = (within) => boxes.filter(({ id }) => id in filledIn(within)).length;

/** @type {(filled: Record<string, number>) => Field} it offers only what the card allows */
function bonusField(filled) {
  const others = boxes.filter(({ id }) => id in filled && !yahtzee_boxes.includes(id));
  const most = yahtzee_bonus && yahtzee_boxes.every((id) => filled[id]) ? others.length : 0;
  const values = [...Array(most).keys()].map((count) => (count + 1) * yahtzee_bonus);
  return { id: BONUS, name: gettext("%(yahtzee)s bonus", { yahtzee: yahtzee_name }), values };
}

/** @type {(field: Field, onPoints: (points: number | null) => void) => void} */
function askForPoints({ id, name, values }, onPoints) {
  /** @param {number | null} points */
  const take = (points) => () => {
    closeDialog();
    onPoints(points);
  };
  const picks = values.map((points) => {
    const pick = button("pick", take(points), String(points));
    set(pick, { value: points });
    return pick;
  });
  const empty = id === BONUS ? gettext("No bonus") : gettext("It is still open");
  openDialog({
    title: name,
    body: [
      make("div", { class: "picks of-points" }, ...picks),
      button("button large", take(null), empty),
    ],
  });
}

/**
 * @param {Element} within
 * @param {() => void} onChange
 */
export function mountCard(within, onChange) {
  const frame = /** @type {HTMLElement} */ (within.querySelector(".card-to-fill"));

  /** @type {(field: Field, points: number | null) => void} */
  function write({ id }, points) {
    const filled = { ...filledIn(within), [id]: points };
    frame.dataset.filled = JSON.stringify(filled);
    const { values } = bonusField(filledIn(within));
    if (filled[BONUS]) filled[BONUS] = Math.min(filled[BONUS], values.at(-1) ?? 0) || null;
    frame.dataset.filled = JSON.stringify(filled);
    draw();
    /** @type {HTMLElement | null} */ (frame.querySelector(`[data-box="${id}"]`))?.focus();
    onChange();
  }

  /** @param {Field} field */
  function row(field) {
    const points = filledIn(within)[field.id];
    const name = make("span", {}, typeof field.face === "number" && face(field.face), field.name);
    const ask = () => askForPoints(field, (chosen) => write(field, chosen));
    const element = button("", ask, name, make("b", {}, points?.toString()));
    const label = `${field.name}: ${points ?? gettext("open")}`;
    set(element, {
      "data-box": field.id,
      "data-filled": points !== undefined,
      "aria-label": label,
    });
    return element;
  }

  function draw() {
    const bonus = bonusField(filledIn(within));
    const upper = [...boxes.filter((box) => box.face), ...(bonus.values.length ? [bonus] : [])];
    const sections = [upper, boxes.filter((box) => !box.face)];
    const parts = sections.map((fields) => make("div", {}, ...fields.map(row)));
    fill(frame, make("div", { class: "small-card" }, ...parts));
  }

  draw();
}
