// Python does one job at a time, for all tabs. Nobody hears of a job's result until what it changed
// is in lasting storage, and if that fails the change is undone.

import { bestLanguage } from "./language.js";
import { Python } from "./python.js";
import { OvertakenError, readFile } from "./storage.js";

const REST_AFTER_FAILURE_MS = 5000;
const RETRY_DOWNLOAD_MS = 4000;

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
/** @type {Map<string, Promise<void>>} by rule set */
const downloads = new Map();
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
    downloads.clear();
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
  const language = await bestLanguage();
  astray = true;
  python.call("speak", language);
  const result = job(python);
  try {
    const changed = await python.database.save();
    astray = false;
    for (const listener of listeners) listener(python, changed);
    return result;
  } catch (error) {
    if (!astray) throw error;
    if (error instanceof OvertakenError) return runAndSave(job);
    restUntil = Date.now() + REST_AFTER_FAILURE_MS;
    throw new NotSavedError(error);
  }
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

/**
 * Ends once Python knows whether it has the rule set's tables.
 * @param {Python} python
 * @param {string} rules
 */
export function fetchTables(python, rules) {
  async function bring() {
    const succeeded = await python.bringTables(rules).then(
      () => true,
      () => false,
    );
    const noted = await runQuietly(() => python.call("note_download", rules, succeeded) ?? true);
    if (!noted) downloads.delete(rules);
    else if (!succeeded) setTimeout(() => downloads.delete(rules), RETRY_DOWNLOAD_MS);
  }

  if (!downloads.has(rules)) downloads.set(rules, bring());
  return downloads.get(rules);
}

afterEachJob((python) => {
  for (const rules of python.call("take_wanted_tables")) fetchTables(python, rules);
  const seconds = python.call("seconds_until_due");
  clearTimeout(timer);
  if (seconds === undefined) return;
  const wait = Math.max(1000 * seconds, restUntil - Date.now());
  timer = setTimeout(() => runQuietly((current) => current.call("run_due")), wait);
});
