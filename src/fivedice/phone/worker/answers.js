// Answering a page's request, by way of the same routes that a server has.

import { fetchTables, NotSavedError, run } from "./jobs.js";

/** @import { Python } from "./python.js" */
/** @typedef {[status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>]} Answer */

// Long enough to read a stored table. A download takes longer, and the page is then told of it.
const PATIENCE_MS = 1500;

/** @param {Answer} answer */
export const responseOf = ([status, headers, body]) =>
  new Response(status === 204 ? null : body, { status, headers });

/**
 * @param {Request} request
 * @param {string} address from the app's root
 */
export async function answer(request, address) {
  const headers = Object.fromEntries(request.headers);
  const body = new Uint8Array(await request.arrayBuffer());

  /** @param {Python} python */
  function ask(python) {
    /** @type {Answer} */
    const answer = python.call("answer", request.method, address, headers, body);
    /** @type {string[]} */
    const wanted = python.call("take_wanted_tables");
    return { answer, tables: wanted.map((rules) => fetchTables(python, rules)) };
  }

  try {
    const { answer, tables } = await run(ask);
    if (!tables.length) return responseOf(answer);
    // A request that misses a table has changed nothing, so it can be made again.
    await Promise.race([Promise.all(tables), new Promise((end) => setTimeout(end, PATIENCE_MS))]);
    return responseOf((await run(ask)).answer);
  } catch (error) {
    if (!(error instanceof NotSavedError)) throw error;
    return responseOf(await run((python) => python.call("not_saved", error.full)));
  }
}
