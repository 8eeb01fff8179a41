// Writes the service worker as one classic script, which every browser can run.

import { readFileSync } from "node:fs";
import { build } from "esbuild";

const [release, outfile] = process.argv.slice(2);

await build({
  entryPoints: ["src/fivedice/phone/worker/main.js"],
  outfile,
  bundle: true,
  minify: true,
  format: "iife",
  external: ["node:*", "ws"],
  logLevel: "error",
  define: {
    RELEASE: readFileSync(release, "utf8"),
    "import.meta.url": "self.location.href",
    // Pyodide refuses a classic worker only because it could not import its second half there.
    "globalThis.importScripts": "undefined",
  },
});
