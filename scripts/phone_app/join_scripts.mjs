// Joins all pages' modules into one file, since every file is one more trip to the cache.
// Each module that a page names becomes a line that starts its part of that file.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const [source, target, ...names] = process.argv.slice(2);

const starters = names.map((name) => `"${name}": () => require("./${name}")`);
await build({
  stdin: { contents: `export default {${starters.join(",")}};`, resolveDir: source },
  outfile: join(target, "joined.js"),
  bundle: true,
  minify: true,
  format: "esm",
  logLevel: "error",
});

for (const name of names) {
  const top = "../".repeat(name.split("/").length - 1) || "./";
  mkdirSync(dirname(join(target, name)), { recursive: true });
  writeFileSync(join(target, name), `import start from "${top}joined.js"; start["${name}"]();`);
}
