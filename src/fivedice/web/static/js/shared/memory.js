// Small things that a browser remembers. Where storage is blocked or full, they last for the page.

/** @type {Map<string, string | null>} what could not be stored */
const unstored = new Map();

const FORGOTTEN = "\0";

// Other apps on one host share its storage. The first page of the phone app has "." for its root.
const root = new URL(`${document.documentElement.dataset.root ?? ""}/`, location.href).pathname;
/** @param {string} name */
const inFull = (name) => `fivedice at ${root} ${name}`;

/** @typedef {"localStorage" | "sessionStorage"} StorageKind */

/**
 * @param {string} name
 * @param {StorageKind} storage the session kind belongs to one tab, and survives Back and a reload
 */
export function recall(name, storage = "localStorage") {
  if (unstored.has(name)) return unstored.get(name) ?? null;
  try {
    // Release 1.1 stored each under its bare name, and unsent entries are among them.
    const value = window[storage].getItem(inFull(name)) ?? window[storage].getItem(name);
    return value === FORGOTTEN ? null : value;
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value null forgets it
 * @param {StorageKind} storage
 */
export function remember(name, value, storage = "localStorage") {
  try {
    // What stands under the bare name may be another app's, so it is covered and not removed.
    const stored = value ?? (window[storage].getItem(name) === null ? null : FORGOTTEN);
    if (stored === null) window[storage].removeItem(inFull(name));
    else window[storage].setItem(inFull(name), stored);
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/**
 * A list that all of a browser's tabs share, so it is read afresh for each change.
 * @template {{id: string}} Item
 */
export class RememberedList {
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @returns {Item[]} */
  get items() {
    return JSON.parse(recall(this.#name) ?? "[]");
  }

  /** Whether leaving the page would lose the items. */
  get atRisk() {
    return Boolean(unstored.get(this.#name));
  }

  /** @param {Item} item replaces any with its id */
  add(item) {
    this.#keep([...this.#without(item.id), item]);
  }

  /** @param {Item} item takes the place of the one with its id, if that is still there */
  replace(item) {
    this.#keep(this.items.map((other) => (other.id === item.id ? item : other)));
  }

  /** @param {string} id */
  remove(id) {
    this.#keep(this.#without(id));
  }

  /** @param {() => void} listener is called when another tab changes the list */
  onChangeElsewhere(listener) {
    addEventListener("storage", ({ key }) => key === inFull(this.#name) && listener());
  }

  /** @param {string} id */
  #without(id) {
    return this.items.filter((item) => item.id !== id);
  }

  /** @param {Item[]} items */
  #keep(items) {
    remember(this.#name, items.length ? JSON.stringify(items) : null);
  }
}
