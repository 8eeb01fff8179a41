// Lasting storage, in IndexedDB. The database's file lies there in blocks, so a move writes only a
// few of them however many games there are. Each write is one transaction: all of it, or nothing.

import { storageName } from "./release.js";

export const BLOCK_SIZE = 32768;

/** Another worker, such as another version's, has written since this one last read. */
export class OvertakenError extends Error {}

/**
 * `generation` counts the writes.
 * @typedef {{generation: number, size: number}} FileState
 */

/** @type {FileState} */
const NO_FILE = { generation: 0, size: 0 };
/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const opening = indexedDB.open(storageName, 1);
  opening.onupgradeneeded = () => {
    for (const name of ["blocks", "notes"]) opening.result.createObjectStore(name);
  };
  return resultOf(opening);
}

/**
 * Ends once the transaction is on disk.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(blocks: IDBObjectStore, notes: IDBObjectStore) => Promise<Result>} work
 */
async function inTransaction(mode, work) {
  try {
    connection ??= connect();
    const opened = (await connection).transaction(["blocks", "notes"], mode, {
      durability: "strict",
    });
    const ended = new Promise((resolve, reject) => {
      opened.oncomplete = resolve;
      opened.onabort = () => reject(opened.error);
    });
    const worked = work(opened.objectStore("blocks"), opened.objectStore("notes")).catch(
      (error) => {
        if (!opened.error) opened.abort();
        throw error;
      },
    );
    return (await Promise.all([worked, ended]))[0];
  } catch (error) {
    // A browser can close the connection, as iOS does in the background, so the next try reconnects.
    connection = null;
    throw error;
  }
}

/** @type {(notes: IDBObjectStore) => Promise<FileState>} */
const fileState = async (notes) => (await resultOf(notes.get("file"))) ?? NO_FILE;

export const readFile = () =>
  inTransaction("readonly", async (blocks, notes) => {
    const { generation, size } = await fileState(notes);
    const content = new Uint8Array(size);
    for (const [number, block] of (await resultOf(blocks.getAll())).entries()) {
      content.set(block, number * BLOCK_SIZE);
    }
    return { generation, content };
  });

/**
 * @param {FileState} next
 * @param {Map<number, Uint8Array>} changed by the block's number
 */
export const writeFile = (next, changed) =>
  inTransaction("readwrite", async (blocks, notes) => {
    if ((await fileState(notes)).generation !== next.generation - 1) throw new OvertakenError();
    for (const [number, block] of changed) blocks.put(block, number);
    blocks.delete(IDBKeyRange.lowerBound(Math.ceil(next.size / BLOCK_SIZE)));
    notes.put(next, "file");
  });

/**
 * A note is about the file as it was at one generation, and is void after the next write.
 * @param {string} name
 * @param {number} generation
 * @param {unknown} value
 */
export const writeNote = (name, generation, value) =>
  inTransaction("readwrite", async (_, notes) => notes.put({ generation, value }, name));

/** @param {string} name */
export const readNote = (name) =>
  inTransaction("readonly", async (_, notes) => {
    const [note, file] = await Promise.all([resultOf(notes.get(name)), fileState(notes)]);
    return note?.generation === file.generation ? note.value : null;
  });

/** @type {(name: string, value: string) => Promise<unknown>} */
export const writeSetting = (name, value) =>
  inTransaction("readwrite", async (_, notes) => notes.put(value, name));

/** @type {(name: string) => Promise<string | undefined>} */
export const readSetting = (name) =>
  inTransaction("readonly", (_, notes) => resultOf(notes.get(name)));
