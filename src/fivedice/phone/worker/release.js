// What this build consists of, and where it is served. The build fills in RELEASE.

/**
 * A file of the build.
 * @typedef {object} Part
 * @property {string} address from the app's root. It changes when the content does.
 * @property {string} sha256 of the content, once it is unpacked
 * @property {number} size as it is downloaded
 * @property {string} type
 * @property {boolean} packed whether it is downloaded gzipped
 * @property {string} [path] where Python finds it. The pieces of one file have the same.
 * @property {string} [rules] for a table: the id of its rule set
 * @property {boolean} [later] whether the app can keep score without it
 */

/**
 * @typedef {object} Release
 * @property {string} version
 * @property {string} static
 * @property {string[]} languages
 * @property {Part[]} parts
 * @property {import("pyodide").Lockfile} lockFile Pyodide's list of packages, emptied
 */

/** @type {Release} */
// @ts-expect-error
export const release = RELEASE;

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Such as "/fivedice", or empty. */
export const root = new URL(worker.registration.scope).pathname.slice(0, -1);

/** One host may serve several copies of the app, and each keeps its own files and games. */
export const storageName = `fivedice at ${root}/`;
