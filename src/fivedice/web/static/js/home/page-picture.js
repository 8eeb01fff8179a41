// A page to print as a picture, for where printing does nothing, as in an iPhone's installed app.
// It is drawn from the preview, so it has the same layout.

import { make } from "../shared/dom.js";
import { pictureFile } from "../shared/hand-over.js";

const WIDTH = 1600;
const MARGIN = 60;

/**
 * @param {Element} page
 * @param {string} name
 */
export function pictureOfPage(page, name) {
  const frame = page.getBoundingClientRect();
  const scale = WIDTH / frame.width;
  const canvas = make("canvas");
  canvas.width = WIDTH + 2 * MARGIN;
  canvas.height = frame.height * scale + 2 * MARGIN;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {(box: DOMRect) => [number, number, number, number]} */
  const placed = ({ x, y, width, height }) => [
    MARGIN + (x - frame.x) * scale,
    MARGIN + (y - frame.y) * scale,
    width * scale,
    height * scale,
  ];

  /** @type {(words: string, box: DOMRect, like: Element) => void} */
  function write(words, box, like) {
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(like);
    const [x, y, width, height] = placed(box);
    pen.font = `${fontWeight} ${Number.parseFloat(fontSize) * scale}px ${fontFamily}`;
    pen.fillText(words, x + width / 2, y + height / 2, width);
  }

  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, {
    fillStyle: "#000",
    lineWidth: 2,
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const cell of page.querySelectorAll("th, td, .face")) {
    pen.strokeRect(...placed(cell.getBoundingClientRect()));
    const pips = cell.matches(".face") && cell.querySelector("use")?.getAttribute("href")?.at(-1);
    if (pips) write(pips, cell.getBoundingClientRect(), cell);
  }
  const [texts, range] = [document.createTreeWalker(page, NodeFilter.SHOW_TEXT), new Range()];
  for (let text = texts.nextNode(); text?.parentElement; text = texts.nextNode()) {
    if (text.parentElement.closest(".unseen")) continue;
    for (const { 0: word, index } of (text.textContent ?? "").matchAll(/\S+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      write(word, range.getBoundingClientRect(), text.parentElement);
    }
  }
  return pictureFile(canvas, name);
}
