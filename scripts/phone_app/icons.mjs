// Draws the home-screen icons from the site's own.

import { readFileSync, writeFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";

const [source, folder] = process.argv.slice(2);
const rounded = readFileSync(source, "utf8");
// Phones cut this one to a shape of their own, so its colour runs to the edges, far from the pips.
const square = rounded
  .replace('viewBox="0 0 100 100"', 'viewBox="-14 -14 128 128"')
  .replace('width="100" height="100" rx="22"', 'x="-14" y="-14" width="128" height="128"');

for (const [name, svg, value] of [
  ["icon-192", rounded, 192],
  ["icon-512", rounded, 512],
  ["icon-square-180", square, 180],
  ["icon-square-512", square, 512],
]) {
  const options = { fitTo: { mode: "width", value }, font: { loadSystemFonts: false } };
  writeFileSync(`${folder}/${name}.png`, new Resvg(svg, options).render().asPng());
}
