// The coach's tables that this device has built. They outlast the app's versions, and Python checks
// that each still fits its rules.

import { root, storageName } from "./release.js";

// Two files for each rule set, of up to 8 MB together.
const MOST_FILES = 16;
const cacheName = `${storageName} tables`;

/** @param {string} rules */
const folderOf = (rules) => `${location.origin}${root}/tables/${encodeURIComponent(rules)}/`;

/** @type {(rules: string, path: string, content: Uint8Array<ArrayBuffer>) => Promise<void>} */
export async function keepTable(rules, path, content) {
  const cache = await caches.open(cacheName);
  await cache.put(folderOf(rules) + encodeURIComponent(path), new Response(content));
  for (const oldest of (await cache.keys()).slice(0, -MOST_FILES)) await cache.delete(oldest);
}

/** @param {string} rules */
export async function keptTables(rules) {
  if (!(await caches.has(cacheName))) return [];
  const [cache, folder] = [await caches.open(cacheName), folderOf(rules)];
  const files = [];
  for (const { url } of await cache.keys()) {
    const content = url.startsWith(folder) && (await (await cache.match(url))?.arrayBuffer());
    const path = decodeURIComponent(url.slice(folder.length));
    if (content) files.push({ path, content: new Uint8Array(content) });
  }
  return files;
}
