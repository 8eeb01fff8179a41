// Answering a page's request, by way of the same routes that a server has.

import { NotSavedError, run } from "./jobs.js";
import { missingOf, storeAll } from "./parts.js";
import { laterLibraries } from "./python.js";

/** @typedef {[status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>]} Answer */

const UNDER_WAY = 202;
const NOT_READY = 503;
// After so long without the rest of the first download, the page is told that it is still to come.
const PATIENCE_MS = 15000;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((end) => setTimeout(end, milliseconds));

/** @param {Answer} answer */
export function responseOf([status, headers, body]) {
  // An older Safari shows a blank page for a relative address in a response that a worker has made.
  const target = new Headers(headers).get("Location");
  if (target && status >= 300 && status < 400) return Response.redirect(target, status);
  return new Response([204, 205].includes(status) ? null : body, { status, headers });
}

/**
 * @param {unknown[]} asked
 * @returns {Promise<{answer: Answer, lacked: boolean}>} `lacked` if it missed a library or a table
 */
const ask = (...asked) =>
  run((python) => {
    const answer = python.call("answer", ...asked);
    const lacked = python.hasLibraries ? python.call("wants_tables") : answer[0] === NOT_READY;
    // A page can be drawn without the coach, but it is better with it.
    return { answer, lacked: lacked && (answer[0] === NOT_READY || asked[0] === "GET") };
  });

async function waitForLibraries() {
  const storing = storeAll(await missingOf(laterLibraries)).catch(() => {});
  await Promise.race([storing, pause(PATIENCE_MS)]);
}

/**
 * @param {Request} request
 * @param {string} address from the app's root
 */
export async function answer(request, address) {
  const headers = Object.fromEntries(request.headers);
  const body = new Uint8Array(await request.arrayBuffer());
  try {
    let { answer, lacked } = await ask(request.method, address, headers, body);
    // A request that missed something has changed nothing, so it can be made again.
    for (let tries = 0; lacked && tries < 2; tries += 1) {
      await waitForLibraries();
      ({ answer, lacked } = await ask(request.method, address, headers, body));
    }
    // Our own pages ask for each step, since a browser ends any one request after five minutes.
    while (answer[0] === UNDER_WAY && !("fivedice-steps" in headers)) {
      await pause(0);
      const next = JSON.parse(new TextDecoder().decode(answer[2])).address;
      ({ answer } = await ask("POST", next, {}, new Uint8Array()));
    }
    return responseOf(answer);
  } catch (error) {
    if (!(error instanceof NotSavedError)) throw error;
    return responseOf(await run((python) => python.call("not_saved", error.full)));
  }
}
