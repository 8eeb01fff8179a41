// Writes Pyodide's second half as a plain script, which the worker runs once it has downloaded it.

import { build } from "esbuild";

await build({
  entryPoints: ["pyodide/pyodide.asm.mjs"],
  outfile: process.argv[2],
  bundle: true,
  minify: true,
  format: "iife",
  globalName: "emscripten",
  external: ["node:*", "ws"],
  logLevel: "error",
  // As in bundle.mjs.
  define: { "import.meta.url": "self.location.href", "globalThis.importScripts": "undefined" },
});
