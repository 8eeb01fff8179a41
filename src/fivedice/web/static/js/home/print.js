// The pages to print: scorecards, whose settings are in the address, and a series.

import { byId, make } from "../shared/dom.js";
import { dayInWords } from "../shared/formats.js";
import { handOver } from "../shared/hand-over.js";
import { pictureOfPage } from "./page-picture.js";

const form = document.querySelector("form");

// Without a reload, which would swallow a tap on Print that ends the typing of names.
form?.addEventListener("change", () => redraw(form));
form?.addEventListener("submit", (event) => event.preventDefault());

// Below this share of its size a name is hard to read, so it breaks instead.
const SMALLEST_NAME = 0.5;
// Letters may come out wider on paper than on the screen.
const SHARE_OF_COLUMN = 0.88;

/** Shrinks each name until its longest word fits its column, on paper as in the preview. */
function fitNames() {
  const pen = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
  for (const name of document.getElementById("pages")?.querySelectorAll("bdi") ?? []) {
    const column = name.closest("th");
    if (!column) continue;
    const { fontSize, fontWeight, fontFamily } = getComputedStyle(column);
    // Measured large, since a phone's preview is too small to measure well.
    pen.font = `${fontWeight} 100px ${fontFamily}`;
    const words = (name.textContent ?? "").split(/\s+/);
    const needed = Math.max(...words.map((word) => pen.measureText(word).width)) / 100;
    const room = column.getBoundingClientRect().width / Number.parseFloat(fontSize);
    const size = Math.min(1, (SHARE_OF_COLUMN * room) / needed);
    name.style.fontSize = `${Math.max(size, SMALLEST_NAME)}em`;
    name.dataset.tooLong = String(size < SMALLEST_NAME);
  }
}

let drawn = Promise.resolve();

/** @param {HTMLFormElement} settings */
function redraw(settings) {
  const fields = [...new FormData(settings)].map(([name, value]) => [name, String(value)]);
  const address = `?${new URLSearchParams(fields)}`;
  drawn = drawn.then(async () => {
    const answer = await fetch(address).catch(() => null);
    // The server's own page says what is wrong, or what it is waiting for.
    if (!answer?.ok) return location.assign(address);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    history.replaceState(null, "", address);
    for (const id of ["pages", "count-field"]) {
      const [old, fresh] = [byId(id), page.getElementById(id)];
      if (fresh && !old.contains(document.activeElement)) old.replaceWith(fresh);
    }
    fitNames();
  });
}

fitNames();
byId("print").addEventListener("click", () => drawn.then(() => print()));
byId("as-picture").addEventListener("click", async () => {
  await drawn;
  const pages = [...document.querySelectorAll(".page")];
  const pictures = pages.map((page, at) => pictureOfPage(page, `fivedice-${at + 1}.png`));
  handOver(pictures, { prefersSharing: true });
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = dayInWords(time.dateTime);
}
