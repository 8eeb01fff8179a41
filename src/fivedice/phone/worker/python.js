// Starting Python from the stored files.

import "./without-wasm-gc.js";
import { loadPyodide } from "pyodide";
import { DATABASE_PATH, DatabaseFile } from "./database-file.js";
import { bestLanguage } from "./language.js";
import { keepTable, keptTables } from "./own-tables.js";
import { filesOf, keepOwn, missingOf, readOwn } from "./parts.js";
import { release, root, worker } from "./release.js";
import { readFile } from "./storage.js";

/** @import { PyodideAPI } from "pyodide" */
/** @import { Part } from "./release.js" */

const RUNTIME = "/runtime/";
const LATER_ARCHIVE = "/lib/later.zip";
const SNAPSHOT = "snapshot";
const PREPARE = `
import sys
sys.path += ["/lib/packages.zip", "/lib/fivedice.zip"]
from fivedice.phone.prepare import prepare
`;
// A copy of Python's memory can hold a compiled module only if that lies at the same place after
// each start. One that is loaded before anything else does. NumPy is left until it is needed.
const LOADED_FIRST = ["/lib/extensions/pydantic_core._pydantic_core.so"];

// Pyodide can only fetch its own files, and a worker's fetch would go to the network.
const fetchFromNetwork = worker.fetch.bind(worker);
worker.fetch = async (address, options) => {
  const pieces = release.parts.filter(({ path }) => `${location.origin}${path}` === `${address}`);
  if (!pieces.length) return fetchFromNetwork(address, options);
  return new Response((await filesOf(pieces))[0].content);
};

const libraries = release.parts.filter(({ path }) => path?.startsWith("/lib/"));
/** All that Python needs in order to start, before it imports anything. */
export const runtime = release.parts.filter(
  ({ path = "" }) => path.startsWith(RUNTIME) || LOADED_FIRST.includes(path),
);
/** What keeping score does not need, such as NumPy. */
export const laterLibraries = libraries.filter(({ later }) => later);

/** @param {Part[]} parts */
const contentsOf = async (parts) =>
  Promise.all(
    (await filesOf(parts)).map(async ({ path, content }) => ({
      path,
      content: new Uint8Array(await content.arrayBuffer()),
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
  // As one of the parts it is downloaded gzipped, which the worker's own script cannot be.
  const script = await (await worker.fetch(locateFile(`${RUNTIME}pyodide.asm.js`))).text();
  const createPyodideModule = new Function(`${script}; return emscripten.default;`)();
  const module = await createPyodideModule({
    ...settings,
    dynamicLibraries: LOADED_FIRST,
    locateFile,
  });
  // Pyodide does not grow its memory to fit the copy. The copy then writes over this allocation.
  if (settings.INITIAL_MEMORY) module._malloc(settings.INITIAL_MEMORY);
  return module;
}

/**
 * @param {{_makeSnapshot: true} | {_loadSnapshot: Promise<ArrayBuffer>}} snapshot
 * @param {Promise<void>} [download] of the libraries, if they are still on their way
 */
async function loadWithLibraries(snapshot, download = Promise.resolve()) {
  const [pyodide, files] = await Promise.all([
    loadPyodide({
      indexURL: location.origin + RUNTIME,
      createPyodideModule: createModule,
      lockFileContents: release.lockFile,
      env: { FIVEDICE_CACHE: "/tables" },
      ...snapshot,
    }),
    download.then(() => contentsOf(libraries.filter(({ later }) => !later))),
  ]);
  write(pyodide, files);
  if ("_makeSnapshot" in snapshot) {
    const settings = [location.origin, root, root + release.static, await bestLanguage()];
    pyodide.runPython(`${PREPARE}app = prepare(*${JSON.stringify(settings)})`);
  }
  return pyodide;
}

/** @type {PyodideAPI | undefined} the one that a first install has just run */
let prepared;

/**
 * It keeps a copy of its memory, from which it starts far sooner the next time.
 * @param {Promise<void>} [download]
 */
async function loadAfresh(download) {
  const pyodide = await loadWithLibraries({ _makeSnapshot: true }, download);
  return { pyodide, keeping: keepOwn(SNAPSHOT, /** @type {any} */ (pyodide).makeMemorySnapshot()) };
}

/**
 * @param {boolean} isUpdate
 * @param {Promise<void>} download
 */
export async function preparePython(isUpdate, download) {
  // Pyodide would wait for ever in a browser whose WebAssembly is too old.
  const program = await worker.fetch(`${location.origin}${RUNTIME}pyodide.asm.wasm`);
  if (!WebAssembly.validate(await program.arrayBuffer())) throw new WebAssembly.CompileError();
  const { pyodide, keeping } = await loadAfresh(download);
  await keeping;
  // A version that cannot open these games must not replace one that can. This saves nothing.
  if (isUpdate) new Python(pyodide, await readFile());
  else prepared = pyodide;
}

/** If the copy is missing or damaged, Python starts the slow way, and makes another. */
async function resume() {
  const ready = prepared;
  prepared = undefined;
  if (ready) return ready;
  const snapshot = await readOwn(SNAPSHOT);
  const resumed = snapshot && loadWithLibraries({ _loadSnapshot: snapshot.arrayBuffer() });
  const pyodide = await resumed?.catch(console.error);
  if (pyodide) return pyodide;
  const fresh = await loadAfresh();
  fresh.keeping.catch(console.error);
  return fresh.pyodide;
}

export class Python {
  #pyodide;
  #app;
  database;
  hasLibraries = false;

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

  /** It does nothing until they have all been downloaded. */
  async bringLibraries() {
    if (this.hasLibraries || (await missingOf(laterLibraries)).length) return;
    write(this.#pyodide, await contentsOf(laterLibraries));
    this.call("note_libraries", LATER_ARCHIVE);
    this.hasLibraries = true;
  }

  /**
   * Whatever this device has of them. Python builds the rest.
   * @param {string} rules
   */
  async bringTables(rules) {
    const parts = release.parts.filter((part) => part.rules === rules);
    const areStored = (await missingOf(parts)).length === 0;
    write(this.#pyodide, await keptTables(rules));
    write(this.#pyodide, areStored ? await contentsOf(parts) : []);
    this.call("note_looked_for", rules);
  }

  /** If that fails, they are only built again after the next start. */
  async keepBuiltTables() {
    for (const [rules, path] of this.call("take_built_tables")) {
      const content = /** @type {Uint8Array<ArrayBuffer>} */ (this.#pyodide.FS.readFile(path));
      await keepTable(rules, path, content).catch(console.error);
    }
  }
}
