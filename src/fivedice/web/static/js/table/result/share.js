// Passing a result on, as a link with its text, or as a picture.

import { linkToSend } from "../../friends/sending.js";
import { openDialog } from "../../shared/dialog.js";
import { button, icon, make, saveFile } from "../../shared/dom.js";
import { dayInWords } from "../../shared/formats.js";
import { pictureFile, share } from "../../shared/hand-over.js";
import { gettext, ngettext } from "../../shared/messages.js";
import { ranking, rulesName } from "../sentences.js";
import { padTitle } from "./evening.js";
import { pictureOf } from "./picture.js";

/** @import { Evening, PadRow, View } from "../../shared/types.js" */
/** @typedef {ReturnType<typeof reportOf>} Report */

/**
 * @param {View} view
 * @param {Evening | null} evening
 */
const reportOf = (view, evening) => ({
  title: view.result ?? "",
  about: `${rulesName()} · ${dayInWords(view.started)}`,
  ranking: ranking(view),
  brokenRecords: evening?.feats ?? [],
  pad: evening && view.series.games > 1 ? evening.pad : [],
});

/** @type {(row: PadRow, alone: boolean) => string} */
function standing({ name, wins, total }, alone) {
  if (alone)
    return ngettext("%(name)s %(count)s point", "%(name)s %(count)s points", total, { name });
  const facts = { name, total };
  return ngettext(
    "%(name)s: %(count)s win, %(total)s in all",
    "%(name)s: %(count)s wins, %(total)s in all",
    wins,
    facts,
  );
}

/** @param {Report} report */
function textOf({ title, about, ranking, brokenRecords, pad }) {
  const places = ranking.map(({ place, name, total, note }) =>
    [place === "–" ? place : `${place}.`, name, total, note && `(${note})`].join(" ").trim(),
  );
  const series = pad.map((row) => standing(row, pad.length === 1));
  if (series.length) series.unshift(padTitle(pad[0].scores.length));
  const parts = [[title, about], places, brokenRecords, series].filter((lines) => lines.length);
  return parts.map((lines) => lines.join("\n")).join("\n\n");
}

/**
 * The file is made before the tap that shares it, because Safari shares only straight from a tap.
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 */
function pictureButton(canvas, name) {
  const picture = pictureFile(canvas, name);
  const files = [picture];
  const save = () => saveFile(name, picture);
  return navigator.canShare?.({ files })
    ? button("button", () => share({ files }, save), gettext("Share the picture"))
    : button("button", save, icon("save"), gettext("Save the picture"));
}

/**
 * @param {View} view
 * @param {Evening | null} evening
 */
export function showSharing(view, evening) {
  const report = reportOf(view, evening);
  const canvas = pictureOf(report);
  const link = linkToSend(
    view.id,
    textOf(report),
    view.series.games > 1 && (view.players.length > 1 || view.dice === "real"),
  );
  const picture = make(
    "div",
    { class: "shared-picture" },
    canvas,
    pictureButton(canvas, `fivedice-${view.id}.png`),
  );
  openDialog({ title: gettext("Share the result"), body: [link, picture] });
}
