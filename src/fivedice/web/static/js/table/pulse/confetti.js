// Little dice that tumble in the page's empty spaces, for a win, a Yahtzee or a bonus.

import { face, make, prefersReducedMotion } from "../../shared/dom.js";

// The room that one die needs to spin and fall, in pixels.
const [WIDTH, FALL] = [24, 20];
const TRIES_PER_DIE = 30;

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * Where the page has words, figures, dice or buttons.
 * @param {HTMLElement} stage
 */
function takenSpaces(stage) {
  const things = [...document.querySelectorAll("svg, img, .button, .cell-value:has(.cell-points)")];
  const spaces = things.flatMap((thing) =>
    stage.contains(thing) ? [] : [...thing.getClientRects()],
  );
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    range.selectNode(texts.currentNode);
    spaces.push(...range.getClientRects());
  }
  return spaces;
}

/** @param {number} count */
function shower(count) {
  const stage = make("div", { class: "shower", "aria-hidden": true });
  document.body.append(stage);
  const taken = takenSpaces(stage);
  /** @type {Map<SVGElement, DOMRect>} */
  const dice = new Map();
  for (let tries = 0; dice.size < count && tries < count * TRIES_PER_DIE; tries += 1) {
    const [x, y] = [innerWidth - WIDTH, innerHeight - WIDTH - FALL].map((n) => Math.random() * n);
    const space = new DOMRect(x, y, WIDTH, WIDTH + FALL);
    if ([...taken, ...dice.values()].some((other) => overlap(space, other))) continue;
    dice.set(face(1 + (dice.size % 6)), space);
  }

  const falls = [...dice].map(([die, { x, y }]) => {
    Object.assign(die.style, { left: `${x}px`, top: `${y}px` });
    stage.append(die);
    const spin = Math.random() * 600 - 300;
    /** @type {(done: number, size: number) => Keyframe} */
    const pose = (done, size) => ({
      offset: done,
      transform: `translateY(${done * FALL}px) rotate(${done * spin}deg) scale(${size})`,
    });
    const poses = [pose(0, 0), pose(0.15, 1), pose(0.8, 1), pose(1, 0)];
    return die.animate(poses, { duration: 1300, delay: (y / innerHeight) * 700 });
  });

  // Play goes on meanwhile, so a die gives way to anything that comes into its space.
  function giveWay() {
    const now = takenSpaces(stage);
    for (const [die, space] of dice) if (now.some((other) => overlap(space, other))) die.remove();
  }
  const watcher = new MutationObserver(giveWay);
  const over = new AbortController();
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  for (const type of ["scroll", "resize"]) {
    addEventListener(type, giveWay, { capture: true, signal: over.signal });
  }
  Promise.allSettled(falls.map(({ finished }) => finished)).then(() => {
    watcher.disconnect();
    over.abort();
    stage.remove();
  });
}

/** @param {number} count */
export function confetti(count) {
  // By the next frame every part of the page has drawn what is being celebrated.
  if (!prefersReducedMotion()) requestAnimationFrame(() => shower(count));
}
