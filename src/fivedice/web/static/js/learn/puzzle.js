// A position to choose a move in, before the coach's answer shows.

import { asRefusal, request, whenSolverReady } from "../shared/api.js";
import { dieLabel, makeDie } from "../shared/die.js";
import { button, fill, make, set } from "../shared/dom.js";
import { decimal } from "../shared/formats.js";
import { gettext } from "../shared/messages.js";
import { AS_GOOD, costsOf, reasonOf, unbroken } from "./advice.js";

/** @import { Hint, Option, Position, Scorecard } from "../shared/types.js" */
/** @typedef {Position & {played?: string, cost?: number}} Puzzle one from a game has the move made */
/** @typedef {{label: string, act: () => unknown}} Next */

const ROLLS = [gettext("Last roll."), gettext("Second roll."), gettext("First roll.")];
const ALTERNATIVES = 2;
// As in a review, a move that costs less than this is no slip.
const FINE = 0.5;

/**
 * @param {Scorecard} scorecard
 * @param {Position} position
 * @param {(box: string) => void} onBox
 */
function cardOf(scorecard, { boxes, choices, upper_subtotal }, onBox) {
  const rows = scorecard.boxes.map(({ id, name }) => {
    const points = boxes[id] ?? choices[id];
    const parts = [make("span", {}, name), " ", make("b", {}, String(points ?? "–"))];
    const row = id in choices ? button("", () => onBox(id), ...parts) : make("p", {}, ...parts);
    // Translators: read aloud after a box and its points.
    if (id in boxes) row.append(make("span", { class: "unseen" }, ", ", gettext("filled")));
    set(row, { "data-box": id, "data-pays": choices[id] > 0, "data-used": id in boxes });
    return row;
  });
  const upper = scorecard.boxes.filter(({ face }) => face).length;
  const missed =
    upper_subtotal < scorecard.upper_target &&
    scorecard.boxes.every(({ id, face }) => !face || id in boxes);
  const progress = { points: upper_subtotal, target: scorecard.upper_target };
  const words = missed
    ? gettext("%(points)s of %(target)s: no bonus", progress)
    : gettext("%(points)s of %(target)s for the bonus", progress);
  const race = scorecard.upper_bonus ? [make("p", { class: "aside" }, words)] : [];
  const lines = [...rows.slice(0, upper), ...race, ...rows.slice(upper)];
  // A long lower section begins under the upper one, which leaves room for the dice.
  const first = lines.length > 18 ? Math.ceil(lines.length / 2) : upper + race.length;
  const sections = [lines.slice(0, first), lines.slice(first)];
  return make("div", { class: "small-card" }, ...sections.map((part) => make("div", {}, ...part)));
}

/**
 * @param {Puzzle} puzzle
 * @param {Hint} hint
 * @param {Option} chosen
 */
function verdictOn({ played, cost = 0 }, hint, chosen) {
  const [best, ...others] = hint.options;
  const asGood =
    chosen.cost < AS_GOOD
      ? gettext("Right! That is as good as the coach’s move:")
      : gettext("Right! Only %(points)s points behind the coach’s move:", {
          points: decimal(chosen.cost),
        });
  const praise = chosen === best ? gettext("Right! That is the best move.") : asGood;
  const criticism = gettext("“%(move)s” gives away %(points)s points. This is better:", {
    move: chosen.words,
    points: decimal(chosen.cost),
  });
  const inGame =
    played &&
    gettext("In the game, “%(move)s” lost %(points)s points.", {
      move: played,
      points: decimal(cost),
    });
  return [
    make("p", { class: "verdict", tabindex: -1 }, chosen.cost < FINE ? praise : criticism),
    reasonOf(hint),
    chosen.cost >= FINE && hint.why_not && make("p", { class: "reason" }, unbroken(hint.why_not)),
    costsOf(others.filter((other) => other !== chosen).slice(0, ALTERNATIVES)),
    inGame && make("p", { class: "aside" }, inGame),
  ];
}

/**
 * @param {HTMLElement} frame
 * @param {Scorecard} scorecard
 * @param {Puzzle} puzzle
 * @param {(right: boolean) => Next} onAnswer gives what comes next
 */
export function showPuzzle(frame, scorecard, puzzle, onAnswer) {
  const { dice, rolls_left, card, rules, joker } = puzzle;
  /** @type {number[]} */
  let kept = [];
  let answering = false;

  const keepFaces = () => kept.map((place) => dice[place]).sort();
  const cubes = dice.map((_, place) => makeDie(() => toggle(place)));
  const roll = button("button primary large", () => answer(`keep ${keepFaces().join("") || "-"}`));
  const task = rolls_left
    ? gettext("Tap the dice to keep, or choose a box.")
    : gettext("Choose a box.");
  const round = Object.keys(puzzle.boxes).length + 1;
  const when = puzzle.played && `${gettext("Round %(round)s.", { round })} `;
  const prompt = make(
    "p",
    { class: "task-line", tabindex: -1 },
    make("b", {}, when, ROLLS[rolls_left], " "),
  );
  const below = make("div", { class: "puzzle-answer" }, rolls_left > 0 && roll);
  const problem = make("p", { class: "problem", role: "alert" });
  const paper = cardOf(scorecard, puzzle, (box) => answer(`score ${box}`));
  prompt.append(joker ?? task);

  /** @param {number} place */
  function toggle(place) {
    if (answering || !rolls_left) return;
    kept = kept.includes(place) ? kept.filter((other) => other !== place) : [...kept, place];
    draw();
  }

  function draw() {
    cubes.forEach(({ element, show }, place) => {
      show(dice[place]);
      set(element, {
        "aria-label": dieLabel(place, dice[place]),
        "aria-pressed": kept.includes(place),
        "aria-disabled": answering || !rolls_left,
        "data-kept": kept.includes(place),
      });
    });
    roll.disabled = kept.length === dice.length;
    roll.textContent = roll.disabled
      ? gettext("Choose a box")
      : kept.length
        ? gettext("Roll the others")
        : gettext("Roll all %(all)s", { all: scorecard.dice_in_letters });
  }

  /** @param {string} move */
  async function answer(move) {
    if (answering) return;
    answering = true;
    const query = `?dice=${dice.join("")}&rolls_left=${rolls_left}&card=${card}&rules=${rules}`;
    try {
      /** @type {Hint} */
      const hint = await whenSolverReady(
        () => request("GET", `/advice${query}&played=${move}`),
        (message) => fill(prompt, message),
      );
      reveal(hint, /** @type {Option} */ (hint.options.find((option) => option.move === move)));
    } catch (error) {
      answering = false;
      problem.textContent = asRefusal(error).message;
    }
  }

  /** @type {(hint: Hint, chosen: Option) => void} */
  function reveal(hint, chosen) {
    const [best] = hint.options;
    const { label, act } = onAnswer(chosen.cost < FINE);
    kept = best.hold ?? [];
    draw();
    // Translators: under a die that the best move keeps. It has room for about eight letters.
    for (const word of frame.querySelectorAll(".die-word")) word.textContent = gettext("Best");
    for (const box of paper.querySelectorAll("button")) {
      set(box, { "aria-disabled": true, "data-best": box.dataset.box === best.box });
    }
    prompt.hidden = true;
    problem.textContent = "";
    const next = async () => {
      await act();
      focusOn(frame, ".task-line");
    };
    fill(below, ...verdictOn(puzzle, hint, chosen), button("button primary large", next, label));
    focusOn(frame, ".verdict");
  }

  const tray = make(
    "div",
    { class: "dice", "data-repeatable": "" },
    ...cubes.map((c) => c.element),
  );
  fill(frame, paper, make("div", { class: "felt" }, prompt, tray, below, problem));
  draw();
}

/** @type {(frame: HTMLElement, selector: string) => void} */
function focusOn(frame, selector) {
  /** @type {HTMLElement | null} */ (frame.querySelector(selector))?.focus({ preventScroll: true });
  frame.lastElementChild?.scrollIntoView({ block: "nearest" });
}

/**
 * Puzzles in turn, and round again after the last.
 * @param {HTMLElement} frame
 * @param {Scorecard} scorecard
 * @param {Puzzle[]} puzzles
 * @param {string} onward the label of the button between two
 */
export function showInTurn(frame, scorecard, puzzles, onward, at = 0) {
  const next = (at + 1) % puzzles.length;
  showPuzzle(frame, scorecard, puzzles[at], () => ({
    label: next ? onward : gettext("Start over"),
    act: () => showInTurn(frame, scorecard, puzzles, onward, next),
  }));
}
