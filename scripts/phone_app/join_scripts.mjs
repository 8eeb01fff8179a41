// Joins each page's modules into a few files, since every file is one more trip to the worker.

import { build } from "esbuild";

const [outbase, outdir, ...entryPoints] = process.argv.slice(2);

await build({
  entryPoints,
  outbase,
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  logLevel: "error",
});
