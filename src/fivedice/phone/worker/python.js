// Starting Python from the stored files.

import { loadPyodide } from "pyodide";
// @ts-expect-error This file comes without types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { DATABASE_PATH, DatabaseFile } from "./database-file.js";
import { keepOwn, read, readOwn } from "./parts.js";
import { release, root, worker } from "./release.js";
import { readFile } from "./storage.js";

/** @import { PyodideAPI } from "pyodide" */
/** @import { Part } from "./release.js" */

const RUNTIME = "/runtime/";
const SNAPSHOT = "snapshot";
const PREPARE = `
import sys
sys.path += ["/lib/packages.zip", "/lib/fivedice.zip"]
from fivedice.phone.prepare import prepare
app = prepare(${JSON.stringify(root)}, ${JSON.stringify(root + release.static)})
`;
// A copy of Python's memory can hold a compiled module only if that lies at the same place after
// each start. One that is loaded before anything else does. NumPy is left until it is needed.
const LOADED_FIRST = ["/lib/extensions/pydantic_core._pydantic_core.so"];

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

/**
 * @param {PyodideAPI} pyodide
 * @param {{path: string, content: Uint8Array}[]} files
 */
function write({ FS }, files) {
  for (const { path, content } of files) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content, { canOwn: true });
  }
}

/** @param {Record<string, any>} settings Emscripten's */
async function createModule(settings) {
  const locateFile = (/** @type {string} */ path) => location.origin + path;
  const module = await createPyodideModule({
    ...settings,
    dynamicLibraries: LOADED_FIRST,
    locateFile,
  });
  // Pyodide does not grow its memory to fit the copy. The copy then writes over this allocation.
  if (settings.INITIAL_MEMORY) module._malloc(settings.INITIAL_MEMORY);
  return module;
}

/** @param {{_makeSnapshot: true} | {_loadSnapshot: Promise<ArrayBuffer>} | {}} snapshot */
async function loadWithLibraries(snapshot) {
  const [pyodide, files] = await Promise.all([
    loadPyodide({
      indexURL: location.origin + RUNTIME,
      createPyodideModule: createModule,
      lockFileContents: release.lockFile,
      env: { FIVEDICE_CACHE: "/tables" },
      ...snapshot,
    }),
    contentsOf(release.parts.filter(({ path }) => path?.startsWith("/lib/"))),
  ]);
  write(pyodide, files);
  if (!("_loadSnapshot" in snapshot)) pyodide.runPython(PREPARE);
  return pyodide;
}

/** Runs Python once, and keeps a copy of its memory, from which it starts far sooner. */
export async function preparePython() {
  // Pyodide would wait for ever in a browser whose WebAssembly is too old.
  const program = await worker.fetch(`${location.origin}${RUNTIME}pyodide.asm.wasm`);
  if (!WebAssembly.validate(await program.arrayBuffer())) throw new WebAssembly.CompileError();
  const pyodide = /** @type {any} */ (await loadWithLibraries({ _makeSnapshot: true }));
  await keepOwn(SNAPSHOT, pyodide.makeMemorySnapshot());
  // A version that cannot open these games must not replace one that can. This saves nothing.
  new Python(pyodide, await readFile());
}

/** If the copy is missing or damaged, Python starts the slow way. */
async function resume() {
  const snapshot = await readOwn(SNAPSHOT);
  const resumed = snapshot && loadWithLibraries({ _loadSnapshot: snapshot.arrayBuffer() });
  return (await resumed?.catch(console.error)) ?? loadWithLibraries({});
}

export class Python {
  #pyodide;
  #app;
  database;

  static async start() {
    const [pyodide, stored] = await Promise.all([resume(), readFile()]);
    return new Python(pyodide, stored);
  }

  /**
   * @param {PyodideAPI} pyodide
   * @param {{generation: number, content: Uint8Array}} stored
   */
  constructor(pyodide, stored) {
    this.#pyodide = pyodide;
    this.database = new DatabaseFile(pyodide.FS);
    this.database.replaceWith(stored);
    this.#app = pyodide.globals.get("app");
    this.call("open", DATABASE_PATH);
    this.database.needsSaving = false;
  }

  /** @param {{generation: number, content: Uint8Array}} stored */
  reopen(stored) {
    this.database.replaceWith(stored);
    this.call("reopen");
    this.database.needsSaving = false;
  }

  /**
   * Calls a method of phone_app.py's PhoneApp, with plain values both ways.
   * @param {string} method
   * @param {unknown[]} values
   */
  call(method, ...values) {
    const given = values.map((value) => this.#pyodide.toPy(value));
    const result = this.#app[method](...given);
    const plain = result?.toJs?.() ?? result;
    for (const proxy of [...given, result]) proxy?.destroy?.();
    return plain;
  }

  /** @param {string} rules */
  async bringTables(rules) {
    write(this.#pyodide, await contentsOf(release.parts.filter((part) => part.rules === rules)));
  }
}
