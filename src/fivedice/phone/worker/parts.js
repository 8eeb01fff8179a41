// The app's own files: downloading them, checking them, and keeping them.
// Each version has a cache of its own, so a half-fetched one never touches the one in use.

import { release, root, storageName } from "./release.js";

/** @import { Part } from "./release.js" */

const DOWNLOADS_AT_ONCE = 4;
const STALLED_MS = 20000;

const cachePrefix = `${storageName} version `;
export const cacheName = cachePrefix + release.version;
/** @type {Map<Part, Promise<void>>} */
const underWay = new Map();
/** @type {Promise<void> | null} */
let refilling = null;

/** @param {Part} part */
const addressOf = (part) => `${root}/${part.address}`;

/** @param {ArrayBuffer} content */
async function sha256(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Part} part
 * @param {(bytes: number) => void} onBytes
 */
async function download(part, onBytes) {
  const stopper = new AbortController();
  let timer = setTimeout(() => stopper.abort(), STALLED_MS);
  const counter = new TransformStream({
    transform(piece, onward) {
      clearTimeout(timer);
      timer = setTimeout(() => stopper.abort(), STALLED_MS);
      onBytes(piece.length);
      onward.enqueue(piece);
    },
  });
  try {
    // The first page has already brought its script and styles into the browser's own cache.
    const cache = `/${part.address}`.startsWith(release.static) ? "no-cache" : "no-store";
    const answer = await fetch(addressOf(part), { cache, signal: stopper.signal });
    if (!answer.ok || !answer.body) throw new Error(`${part.address}: status ${answer.status}`);
    const body = answer.body.pipeThrough(counter);
    const unpacked = part.packed ? body.pipeThrough(new DecompressionStream("gzip")) : body;
    const content = await new Response(unpacked).arrayBuffer();
    if ((await sha256(content)) !== part.sha256) throw new Error(`${part.address} is damaged`);
    return new Response(content, { headers: { "Content-Type": part.type } });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Any version's copy will do, since equal addresses have equal content.
 * @param {Part} part
 */
async function earlierCopy(part) {
  const copy = await caches.match(addressOf(part));
  return copy && (await sha256(await copy.clone().arrayBuffer())) === part.sha256 ? copy : null;
}

/**
 * @param {Part} part
 * @param {(bytes: number) => void} onBytes
 */
async function fetchAndStore(part, onBytes) {
  const cache = await caches.open(cacheName);
  if (await cache.match(addressOf(part))) return onBytes(part.size);
  const copy = await earlierCopy(part);
  if (copy) onBytes(part.size);
  await cache.put(addressOf(part), copy ?? (await download(part, onBytes)));
}

/**
 * @param {Part} part
 * @param {(bytes: number) => void} onBytes
 */
function store(part, onBytes = () => {}) {
  const storing =
    underWay.get(part) ?? fetchAndStore(part, onBytes).finally(() => underWay.delete(part));
  underWay.set(part, storing);
  return storing;
}

/**
 * What an interrupted try has stored is not fetched again.
 * @param {Part[]} parts
 * @param {(share: number) => void} onProgress
 */
export async function storeAll(parts, onProgress = () => {}) {
  const waiting = [...parts];
  const total = waiting.reduce((sum, { size }) => sum + size, 0);
  let done = 0;

  /** @param {number} bytes */
  function count(bytes) {
    done += bytes;
    onProgress(done / total);
  }

  async function takeTurns() {
    for (let part = waiting.shift(); part; part = waiting.shift()) await store(part, count);
  }

  // Each file that can still arrive does, before a failure ends this try.
  const outcomes = await Promise.allSettled(Array.from({ length: DOWNLOADS_AT_ONCE }, takeTurns));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/**
 * The stored file. One that is not there yet, or that the browser has dropped, is fetched.
 * @param {Part} part
 * @returns {Promise<Response>}
 */
export async function read(part) {
  const stored = await caches.match(addressOf(part), { cacheName });
  if (stored) return stored;
  await store(part);
  return read(part);
}

/**
 * Those that have not come yet, or that the browser has dropped.
 * @param {Part[]} parts
 */
export async function missingOf(parts) {
  const stored = await (await caches.open(cacheName)).keys();
  const addresses = new Set(stored.map(({ url }) => new URL(url).pathname));
  return parts.filter((part) => !addresses.has(addressOf(part)));
}

/**
 * With no network this fails, and a later call tries again.
 * @param {Part[]} parts
 */
export function refill(parts) {
  refilling ??= storeAll(parts)
    .catch(() => {})
    .finally(() => {
      refilling = null;
    });
  return refilling;
}

/**
 * A large file comes in pieces, so that each is whole before a slow download is cut off.
 * @param {Part[]} parts
 */
export async function filesOf(parts) {
  const paths = [...new Set(parts.map(({ path }) => path ?? ""))];
  return Promise.all(
    paths.map(async (path) => {
      const pieces = parts.filter((part) => part.path === path);
      const blobs = await Promise.all(pieces.map(async (piece) => (await read(piece)).blob()));
      return { path, content: new Blob(blobs, { type: pieces[0].type }) };
    }),
  );
}

/**
 * For what this version makes on the device, rather than downloads.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} content
 */
export async function keepOwn(name, content) {
  await (await caches.open(cacheName)).put(`${root}/${name}`, new Response(content));
}

/** @param {string} name */
export const readOwn = (name) => caches.match(`${root}/${name}`, { cacheName });

/** Caches are listed oldest first. A later one belongs to a version that is being fetched. */
export async function dropEarlierVersions() {
  const names = (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
  await Promise.all(names.slice(0, names.indexOf(cacheName)).map((name) => caches.delete(name)));
}
