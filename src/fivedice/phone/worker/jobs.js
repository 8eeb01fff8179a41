// Python does one job at a time, for all tabs. Nobody hears of a job's result until what it changed
// is in lasting storage, and if that fails the change is undone.

import { bestLanguage } from "./language.js";
import { Python } from "./python.js";
import { OvertakenError, readFile } from "./storage.js";

const REST_AFTER_FAILURE_MS = 5000;

/** A job's change could not be stored, and has been undone. */
export class NotSavedError extends Error {
  /** @param {unknown} cause */
  constructor(cause) {
    super(String(cause));
    this.full = cause instanceof DOMException && cause.name === "QuotaExceededError";
  }
}

/** @type {Promise<Python> | null} */
let starting = null;
/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();
/** Whether Python's database may differ from the stored one. */
let astray = false;
let timer = 0;
let restUntil = 0;
/** @type {((python: Python, changed: boolean) => void)[]} */
const listeners = [];

export let running = false;

/** @param {(python: Python, changed: boolean) => void} listener */
export const afterEachJob = (listener) => listeners.push(listener);

/** @param {Python} python */
async function returnToStored(python) {
  const stored = await readFile();
  try {
    python.reopen(stored);
  } catch (error) {
    // Python itself has crashed, so the next job starts it afresh.
    [starting, running, astray] = [null, false, false];
    throw error;
  }
  astray = false;
}

/**
 * @template Result
 * @param {(python: Python) => Result} job
 * @returns {Promise<Result>}
 */
async function runAndSave(job) {
  starting ??= Python.start().catch((error) => {
    starting = null;
    throw error;
  });
  const python = await starting;
  running = true;
  if (astray) await returnToStored(python);
  await python.bringLibraries();
  const language = await bestLanguage();
  astray = true;
  python.call("speak", language);
  const result = job(python);
  try {
    const changed = await python.database.save();
    astray = false;
    for (const listener of listeners) listener(python, changed);
  } catch (error) {
    if (!astray) throw error;
    if (error instanceof OvertakenError) return runAndSave(job);
    restUntil = Date.now() + REST_AFTER_FAILURE_MS;
    throw new NotSavedError(error);
  }
  await python.keepBuiltTables();
  for (const rules of python.hasLibraries ? python.call("take_wanted_tables") : []) {
    await python.bringTables(rules);
  }
  return result;
}

/**
 * @template Result
 * @param {(python: Python) => Result} job
 */
export function run(job) {
  const outcome = lastJob.then(() => runAndSave(job));
  lastJob = outcome.catch(() => {});
  return outcome;
}

/**
 * For a job that nobody waits for. If it cannot be saved, the next tap will say why.
 * @param {(python: Python) => unknown} job
 */
export const runQuietly = (job) => run(job).catch(console.error);

afterEachJob((python) => {
  const seconds = python.call("seconds_until_due");
  clearTimeout(timer);
  if (seconds === undefined) return;
  const wait = Math.max(1000 * seconds, restUntil - Date.now());
  timer = setTimeout(() => runQuietly((current) => current.call("run_due")), wait);
});
