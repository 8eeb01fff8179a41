// A card that is cut off at the end of a row looks complete, so it says that it is not.

import { button, icon } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";

// With this share of the last box in sight, nobody misses it.
const ENOUGH = 0.75;

/**
 * @param {HTMLElement} paper
 * @param {HTMLElement} totals with all cards in view, they lie over the lowest boxes
 */
export function hintAtMore(paper, totals) {
  const down = () => paper.scrollTo(paper.scrollLeft, paper.scrollHeight);
  const more = button("more-boxes", down, gettext("More boxes"), icon("down"));
  const last = [...paper.querySelectorAll(".box")].at(-1) ?? paper;

  function check() {
    const { top, height } = last.getBoundingClientRect();
    const covered = getComputedStyle(totals).position === "sticky" ? totals.offsetHeight : 0;
    const edge = paper.getBoundingClientRect().bottom - covered;
    more.hidden = paper.scrollTop > 0 || top + height * ENOUGH < edge;
  }

  const watcher = new ResizeObserver(check);
  more.hidden = true;
  paper.append(more);
  paper.addEventListener("scroll", check);
  for (const part of [paper, ...paper.getElementsByTagName("tbody")]) watcher.observe(part);
}
