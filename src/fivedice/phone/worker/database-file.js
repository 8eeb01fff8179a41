// SQLite's file in Python's memory, and which of its blocks have yet to reach lasting storage.

import { BLOCK_SIZE, writeFile } from "./storage.js";

/** @import { PyodideAPI } from "pyodide" */

export const DATABASE_PATH = "/tmp/fivedice.sqlite3";

export class DatabaseFile {
  #files;
  /** @type {Set<number>} */
  #unsaved = new Set();
  generation = 0;
  /** Whether a job has written. A migration alone can wait, so that full storage stops no reading. */
  needsSaving = false;

  /** @param {PyodideAPI["FS"]} files */
  constructor(files) {
    this.#files = files;
    files.writeFile(DATABASE_PATH, "");
    // Emscripten has no other way to hear of writes than to stand in for the file's own operation.
    const node = /** @type {any} */ (files.lookupPath(DATABASE_PATH, {}).node);
    const { write } = node.stream_ops;
    node.stream_ops = {
      ...node.stream_ops,
      /** @type {(...given: [unknown, unknown, number, number, number]) => number} */
      write: (...given) => {
        const [, , , length, position] = given;
        // A write beyond the end also makes the blocks before it.
        const first = Math.floor(Math.min(position, node.usedBytes) / BLOCK_SIZE);
        for (let block = first; block * BLOCK_SIZE < position + length; block += 1) {
          this.#unsaved.add(block);
        }
        this.needsSaving = true;
        return write(...given);
      },
    };
  }

  /** @param {{generation: number, content: Uint8Array}} stored */
  replaceWith({ generation, content }) {
    this.#files.writeFile(DATABASE_PATH, content, { canOwn: true });
    this.#unsaved.clear();
    this.generation = generation;
  }

  /** @returns {Promise<boolean>} whether there was anything to save */
  async save() {
    if (!this.needsSaving) return false;
    const { size } = this.#files.stat(DATABASE_PATH);
    const file = this.#files.open(DATABASE_PATH, "r");
    const changed = new Map();
    for (const number of this.#unsaved) {
      const start = number * BLOCK_SIZE;
      if (start >= size) continue;
      const block = new Uint8Array(Math.min(BLOCK_SIZE, size - start));
      this.#files.read(file, block, 0, block.length, start);
      changed.set(number, block);
    }
    this.#files.close(file);
    await writeFile({ generation: this.generation + 1, size }, changed);
    this.generation += 1;
    this.#unsaved.clear();
    this.needsSaving = false;
    return true;
  }
}
