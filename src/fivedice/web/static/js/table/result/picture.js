// A result drawn as a picture. It is light in either theme, since it is for other people's screens.

import { make } from "../../shared/dom.js";
import { gettext } from "../../shared/messages.js";
import { padTitle, scoreInWords } from "./evening.js";

/** @import { PadRow } from "../../shared/types.js" */
/** @import { Report } from "./share.js" */
/** @typedef {{size: number, colour: string, bold?: boolean, serif?: boolean, align?: CanvasTextAlign}} Type */

const [WIDTH, MARGIN, INSET] = [1080, 60, 36];
const [LEFT, RIGHT] = [MARGIN + INSET, WIDTH - MARGIN - INSET];
const [FELT, PAPER, INK, MUTED] = ["#1a6550", "#fffdf6", "#23211c", "#655f52"];
const [PALE, WASH, LINE, GOLD] = ["#d3e7de", "#e2f0e6", "#e2d9c5", "#f6dd9b"];
const GAMES_DRAWN = 4;

/** Draws from the top down. `y` is how far it has come. */
class Pen {
  y = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {Type} type */
  #use({ size, colour, bold, serif, align = "left" }) {
    const family = getComputedStyle(document.body).getPropertyValue(serif ? "--serif" : "--sans");
    const font = `${bold ? 700 : 400} ${size}px ${family}`;
    const style = { font, fillStyle: colour, textAlign: align, textBaseline: "middle" };
    Object.assign(this.context, style);
  }

  /**
   * One line. Where it is wider than its room, it is set smaller, and then narrower.
   * @param {string} text
   * @param {number} x
   * @param {number} height of its row
   * @param {Type} type
   */
  write(text, x, height, type, room = RIGHT - LEFT) {
    this.#use(type);
    const scale = Math.min(1, room / this.context.measureText(text).width);
    this.#use({ ...type, size: type.size * Math.max(scale, 0.6) });
    this.context.fillText(text, x, this.y + height / 2, room);
  }

  /** @type {(text: string, type: Type) => void} */
  paragraph(text, type) {
    this.#use(type);
    /** @type {string[]} */
    const lines = [];
    for (const word of text.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      const fits = lines.length && this.context.measureText(longer).width <= RIGHT - LEFT;
      if (fits) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    for (const line of lines) {
      this.write(line, WIDTH / 2, type.size * 1.3, { ...type, align: "center" });
      this.y += type.size * 1.3;
    }
  }

  /** @type {(colour: string, height: number, margin?: number) => void} */
  band(colour, height, margin = MARGIN) {
    this.context.fillStyle = colour;
    this.context.fillRect(margin, this.y, WIDTH - 2 * margin, height);
  }
}

/** @type {(pen: Pen, report: Report) => void} */
function drawRanking(pen, { ranking }) {
  for (const { place, name, total, won, note } of ranking) {
    const height = won ? 112 : 88;
    const type = { size: won ? 54 : 46, colour: INK, bold: won };
    pen.band(won ? WASH : PAPER, height);
    pen.band(LINE, 2);
    pen.write(place, LEFT, height, { ...type, colour: won ? FELT : MUTED });
    pen.write(name, LEFT + 80, height, type, note ? 490 : 660);
    pen.write(note, RIGHT - 140, height, { size: 32, colour: MUTED, align: "right" }, 160);
    pen.write(String(total), RIGHT, height, { ...type, bold: true, align: "right" });
    pen.y += height;
  }
}

/** @type {(pen: Pen, pad: PadRow[]) => void} */
function drawPad(pen, pad) {
  const [height, step, contest] = [72, 112, pad.length > 1];
  const games = pad[0].scores.map((_, column) => column).slice(-GAMES_DRAWN);
  /** @type {(name: string, cells: [string, boolean][], size: number, colour: string) => void} */
  function row(name, cells, size, colour) {
    pen.band(PAPER, height);
    pen.band(LINE, 2);
    pen.write(name, LEFT, height, { size, colour }, RIGHT - LEFT - cells.length * step);
    cells.forEach(([text, bold], at) => {
      const x = RIGHT - (cells.length - 1 - at) * step;
      pen.write(text, x, height, { size, colour: bold ? FELT : colour, bold, align: "right" }, 100);
    });
    pen.y += height;
  }
  pen.y += 44;
  pen.paragraph(padTitle(pad[0].scores.length), { size: 48, colour: PAPER, serif: true });
  pen.y += 16;
  const sums = contest ? [gettext("Wins"), gettext("Total")] : [gettext("Total")];
  const heads = [...games.map((column) => String(column + 1)), ...sums];
  row(
    gettext("Game"),
    heads.map((head) => [head, false]),
    32,
    MUTED,
  );
  for (const { name, scores, wins, total } of pad) {
    /** @type {[string, boolean][]} */
    const cells = games.map((at) => [scoreInWords(scores[at]), contest && !!scores[at]?.won]);
    for (const sum of contest ? [wins, total] : [total]) cells.push([String(sum), true]);
    row(name, cells, 38, INK);
  }
}

/** @type {(canvas: HTMLCanvasElement, report: Report) => number} gives the height that it took */
function draw(canvas, report) {
  const pen = new Pen(canvas);
  pen.band(FELT, canvas.height, 0);
  pen.y = 64;
  pen.paragraph(report.title, { size: 80, colour: PAPER, bold: true, serif: true });
  pen.paragraph(report.about, { size: 36, colour: PALE });
  pen.y += 36;
  drawRanking(pen, report);
  for (const record of report.brokenRecords) {
    pen.y += 26;
    pen.paragraph(record, { size: 40, colour: GOLD, bold: true });
  }
  if (report.pad.length) drawPad(pen, report.pad);
  pen.y += 36;
  pen.paragraph("fivedice", { size: 38, colour: PALE, serif: true });
  return Math.ceil(pen.y) + 40;
}

/** @param {Report} report */
export function pictureOf(report) {
  const canvas = make("canvas", { class: "picture", width: WIDTH, role: "img" });
  canvas.setAttribute("aria-label", gettext("The result as a picture"));
  canvas.height = draw(canvas, report); // The first drawing only finds the height.
  draw(canvas, report);
  return canvas;
}
