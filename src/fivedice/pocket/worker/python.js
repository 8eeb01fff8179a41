// Starting Python from the stored files.

import { loadPyodide } from "pyodide";
// @ts-expect-error This file comes without types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { DATABASE_PATH, DatabaseFile } from "./database-file.js";
import { read } from "./parts.js";
import { release, root, worker } from "./release.js";
import { readFile } from "./storage.js";

/** @import { PyodideAPI } from "pyodide" */
/** @import { Part } from "./release.js" */

const RUNTIME = "/runtime/";
const START = `
from fivedice.pocket import shims
shims.install()
from fivedice.pocket.pocket import Pocket
Pocket
`;

// Pyodide can only fetch its own files, and a worker's fetch would go to the network.
const fetchFromNetwork = worker.fetch.bind(worker);
worker.fetch = (address, options) => {
  const part = release.parts.find(
    ({ path }) => path && `${location.origin}${path}` === `${address}`,
  );
  return part ? read(part) : fetchFromNetwork(address, options);
};

/** @param {Part[]} parts */
const contentsOf = (parts) =>
  Promise.all(
    parts.map(async (part) => ({
      path: part.path ?? "",
      content: new Uint8Array(await (await read(part)).arrayBuffer()),
    })),
  );

/** Pyodide would otherwise wait for ever on a browser whose WebAssembly is too old. */
export async function checkBrowserCanRunPython() {
  const program = await worker.fetch(`${location.origin}${RUNTIME}pyodide.asm.wasm`);
  if (!WebAssembly.validate(await program.arrayBuffer())) throw new WebAssembly.CompileError();
}

export class Python {
  #pyodide;
  #pocket;
  database;

  static async start() {
    const libraries = release.parts.filter(({ path }) => path?.startsWith("/lib/"));
    const [pyodide, files, stored] = await Promise.all([
      loadPyodide({
        indexURL: location.origin + RUNTIME,
        createPyodideModule,
        lockFileContents: release.lockFile,
        env: { FIVEDICE_CACHE: "/tables" },
      }),
      contentsOf(libraries),
      readFile(),
    ]);
    return new Python(pyodide, files, stored);
  }

  /**
   * @param {PyodideAPI} pyodide
   * @param {{path: string, content: Uint8Array}[]} files
   * @param {{generation: number, content: Uint8Array}} stored
   */
  constructor(pyodide, files, stored) {
    this.#pyodide = pyodide;
    this.#write(files);
    this.database = new DatabaseFile(pyodide.FS);
    this.database.replaceWith(stored);
    pyodide.runPython(
      `import sys; sys.path += ["/lib/packages.zip", "/lib/fivedice.zip", "/lib/extras.zip"]`,
    );
    this.#pocket = pyodide.runPython(START)(DATABASE_PATH, root, `${root}${release.static}`);
  }

  /**
   * Calls a method of pocket.py's Pocket, with plain values both ways.
   * @param {string} method
   * @param {unknown[]} values
   */
  call(method, ...values) {
    const given = values.map((value) => this.#pyodide.toPy(value));
    const result = this.#pocket[method](...given);
    const plain = result?.toJs?.() ?? result;
    for (const proxy of [...given, result]) proxy?.destroy?.();
    return plain;
  }

  /** @param {string} rules */
  async bringTables(rules) {
    this.#write(await contentsOf(release.parts.filter((part) => part.rules === rules)));
  }

  /** @param {{path: string, content: Uint8Array}[]} files */
  #write(files) {
    for (const { path, content } of files) {
      this.#pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#pyodide.FS.writeFile(path, content, { canOwn: true });
    }
  }
}
