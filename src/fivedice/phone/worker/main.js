// The service worker: it stands where the server would, for every request under the app's root.

import { answer, responseOf } from "./answers.js";
import { running, runQuietly } from "./jobs.js";
import { currentPages, keptPages } from "./kept-pages.js";
import { bestLanguage, chooseLanguage } from "./language.js";
import { cacheName, dropEarlierVersions, missingOf, read, refill, storeAll } from "./parts.js";
import { preparePython, runtime } from "./python.js";
import { release, root, worker } from "./release.js";
import { watch } from "./watchers.js";

const partsByAddress = new Map(release.parts.map((part) => [`/${part.address}`, part]));

/** @param {unknown} error of which Python's last line says the most */
const causeOf = (error) =>
  String(error)
    .match(/^[\w.]+: .*/gm)
    ?.at(-1) ?? String(error);

/** Also those that this version does not serve yet. */
async function openPages() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  return pages.filter(({ url }) => url.startsWith(worker.registration.scope));
}

async function install() {
  const pages = await openPages();
  /** @param {object} news */
  function tell(news) {
    for (const page of pages) page.postMessage(news);
  }

  let downloaded = false;
  try {
    // An update needs all of it at once, since it takes away the earlier version's files.
    const isUpdate = worker.registration.active !== null;
    const parts = release.parts.filter(({ later }) => isUpdate || !later);
    const download = storeAll(parts, (progress) => tell({ progress })).then(() => {
      downloaded = true;
    });
    const starting = storeAll(runtime).then(() => preparePython(isUpdate, download));
    await Promise.allSettled([download, starting]);
    await Promise.all([download, starting]);
  } catch (error) {
    tell({
      failure: error instanceof Error ? error.name : "",
      cause: downloaded && causeOf(error),
    });
    throw error;
  }
}

/**
 * A new version otherwise waits until every page is closed, so that it never interrupts a game.
 * @param {Client} asker
 */
async function takeOverIfAlone(asker) {
  if ((await openPages()).every(({ id }) => id === asker.id)) await worker.skipWaiting();
  else asker.postMessage({ othersAreOpen: true });
}

/**
 * The first page that a visitor sees can also say why the app does not start.
 * @param {unknown} error
 */
async function failurePage(error) {
  console.error(error);
  const part = partsByAddress.get(`/start-${await bestLanguage()}.html`);
  const start = await read(/** @type {import("./release.js").Part} */ (part));
  const cause = encodeURIComponent(causeOf(error));
  const html = (await start.text())
    .replace("<head>", `<head><base href="${root}/">`)
    .replace('data-cause=""', `data-cause="${cause}"`);
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html" } });
}

/**
 * @param {Request} request
 * @param {string} address
 */
async function openPage(request, address) {
  // Only another site's form would do this.
  if (request.method !== "GET") return new Response(null, { status: 405 });
  if (address === "/?open") return Response.redirect(root + (await currentPages()).opening);
  const kept = running ? null : (await keptPages())?.pages[address];
  return kept ? responseOf(kept) : answer(request, address);
}

/**
 * Any message keeps the worker awake. Python starts only now, once a kept page has loaded,
 * because the worker can serve no file while it does.
 * @param {Client} page
 * @param {{game?: string | null, takeOver?: boolean, saveData?: boolean}} message
 */
async function hear(page, { game, takeOver, saveData }) {
  if (takeOver) return takeOverIfAlone(page);
  const starting = game === undefined ? runQuietly(() => {}) : watch(page, game);
  await Promise.all([starting, completeFiles(page, saveData === true)]);
}

/**
 * Fetches the rest of a first download, and whatever the browser has dropped since.
 * @param {Client} page
 * @param {boolean} saveData the device can build the other rule sets' tables itself
 */
async function completeFiles(page, saveData) {
  const wanted = release.parts.filter(({ rules = "yahtzee" }) => !saveData || rules === "yahtzee");
  let missing = await missingOf(wanted);
  if (missing.length) {
    page.postMessage({ offline: "fetching" });
    await refill(missing);
    missing = await missingOf(wanted);
    await runQuietly(() => {}); // Python takes up what has come.
  }
  page.postMessage({ offline: missing.length ? "partly" : "ready" });
}

worker.addEventListener("install", (event) => {
  // A browser that can serves scripts and styles straight from the cache, without the worker.
  const condition = { urlPattern: `${root}${release.static}/*` };
  /** @type {any} */ (event).addRoutes?.({ condition, source: { cacheName } }).catch(console.error);
  event.waitUntil(install());
});
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierVersions()));
worker.addEventListener("message", (event) => {
  event.waitUntil(hear(/** @type {Client} */ (event.source), event.data));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(worker.registration.scope)) return;
  const { pathname, search } = new URL(request.url);
  const path = pathname.slice(root.length);
  if (path === "/fivedice.zip") return; // The source is for computers, so it stays on the host.
  const part = partsByAddress.get(path);
  const language = request.method === "POST" && path.match(/^\/language\/([\w-]+)$/)?.[1];
  if (/^\/(index|start[\w-]*)\.html$/.test(path)) event.respondWith(Response.redirect(`${root}/`));
  else if (language) event.respondWith(chooseLanguage(language));
  else if (part) event.respondWith(read(part));
  else if (request.mode !== "navigate") event.respondWith(answer(request, path + search));
  else event.respondWith(openPage(request, path + search).catch(failurePage));
});
