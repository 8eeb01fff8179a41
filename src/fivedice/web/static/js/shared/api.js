// Talking to the server.

import { recall, remember } from "./memory.js";
import { gettext } from "./messages.js";
import { showProgress } from "./progress.js";
import { servedByWorker } from "./worker-link.js";

// On a phone, a request may have to wait for Python to start.
const TIMEOUT_MS = servedByWorker ? 90000 : 6000;
/** For work on a whole record book. */
export const LONG_TIMEOUT_MS = 600000;
const ASK_AGAIN_MS = 2000;
const ONCE = { once: true };
const UNDER_WAY = 202;
const CANCELLED = 205;
const SOLVER_PAUSE_MS = 300;
const TOO_LARGE = 413;
const GATEWAY_ERRORS = [502, 503, 504];

/**
 * The site may lie under a sub-path, so every address that starts at its root is built here.
 * @param {string} path
 */
export const addressOf = (path) => (document.documentElement.dataset.root ?? "") + path;

/** The server said no, or could not be reached. The message is for the player. */
export class Refusal extends Error {
  /** Whether an earlier try went unanswered, and so may have done the work already. */
  followsLostAnswer = false;
  /** Whether nothing at all answered, not even a proxy. */
  noAnswer = false;

  /**
   * @param {string} code "unreachable" means that nobody knows whether the request arrived
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** Whether the same request may well succeed in a moment. */
  get willPass() {
    return this.code === "unreachable" || this.code === "server_busy";
  }
}

const cancelled = () => new Refusal("cancelled", gettext("Cancelled."));

/** @param {boolean} timedOut */
function whyNoAnswer(timedOut) {
  if (servedByWorker) return gettext("fivedice was interrupted. Please try again.");
  if (!navigator.onLine) return gettext("Cannot reach fivedice, because this device is offline.");
  if (timedOut) return gettext("fivedice did not answer in time. Check that it is still running.");
  return gettext("Cannot reach fivedice. Check your Wi-Fi, and that it is still running.");
}

/**
 * For an answer that fivedice did not write.
 * @param {number} status
 */
function proxyRefusal(status) {
  if (status === TOO_LARGE) {
    return new Refusal(
      "proxy_limit",
      gettext(
        "That is too large for the proxy in front of fivedice (status 413). Whoever runs it can raise its limit.",
      ),
    );
  }
  return new Refusal(
    "unreachable",
    GATEWAY_ERRORS.includes(status)
      ? gettext(
          "The proxy in front of fivedice cannot reach it (status %(status)s). Check that fivedice is running.",
          { status },
        )
      : gettext(
          "Something other than fivedice answered (status %(status)s), such as a proxy or a Wi-Fi sign-in page.",
          { status },
        ),
  );
}

/** @param {Blob} content */
async function jsonIn(content) {
  try {
    return JSON.parse(await content.text());
  } catch {
    return undefined;
  }
}

/**
 * Gives a successful answer, read to its end, or throws a refusal that names the cause.
 * @param {string} address
 * @param {RequestInit} options
 * @param {number} timeout in milliseconds
 */
async function fetchWhole(address, options, timeout) {
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), timeout);
  const answered = fetch(address, { ...options, signal: stopper.signal });
  const { response, content } = await answered
    .then(async (response) => ({ response, content: await response.blob() }))
    .catch(() => {
      const refusal = new Refusal("unreachable", whyNoAnswer(stopper.signal.aborted));
      refusal.noAnswer = true;
      throw refusal;
    })
    .finally(() => clearTimeout(timer));
  if (response.ok) return { response, content };
  const error = (await jsonIn(content))?.error;
  throw error?.code && error.message
    ? new Refusal(error.code, error.message)
    : proxyRefusal(response.status);
}

/**
 * As `fetchWhole`. The phone app does long work a step at a time, with progress and a way to cancel.
 * @param {string} address
 * @param {RequestInit} options
 * @param {number} timeout in milliseconds
 */
export async function download(address, options, timeout) {
  const steps = { "Fivedice-Steps": "true" };
  const headers = { ...options.headers, ...steps };
  let answer = await fetchWhole(address, { ...options, headers }, timeout);
  if (answer.response.status !== UNDER_WAY) return answer;
  const progress = showProgress(gettext("This takes a while…"));
  try {
    while (answer.response.status === UNDER_WAY) {
      const { address: next, done } = await jsonIn(answer.content);
      progress.show(done);
      const method = progress.isCancelled() ? "DELETE" : "POST";
      answer = await fetchWhole(addressOf(next), { method, headers: steps }, timeout);
    }
  } finally {
    progress.remove();
  }
  if (answer.response.status === CANCELLED) throw cancelled();
  return answer;
}

/**
 * @template Answer
 * @param {string} method
 * @param {string} path
 * @param {object} [body] sent as JSON, unless it is a file
 * @param {number} [timeout] in milliseconds
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Answer>}
 */
export async function request(method, path, body, timeout = TIMEOUT_MS, headers = {}) {
  const json = body && !(body instanceof Blob);
  const options = {
    method,
    headers: json ? { ...headers, "Content-Type": "application/json" } : headers,
    body: json ? JSON.stringify(body) : body,
  };
  const { response, content } = await download(addressOf(`/api/v1${path}`), options, timeout);
  const answer = response.status === 204 ? null : await jsonIn(content);
  if (answer === undefined) throw proxyRefusal(response.status);
  return answer;
}

/** @type {(method: string, path: string) => string} */
const unansweredName = (method, path) => `unanswered/${method} ${path}`;

/** @type {(method: string, path: string) => boolean} */
export const wentUnanswered = (method, path) => recall(unansweredName(method, path)) !== null;

/** @type {(method: string, path: string) => void} */
export const forgetUnanswered = (method, path) => remember(unansweredName(method, path), null);

/**
 * For a request that changes something. Until it is answered, each try carries the same secret,
 * even after a reload, so that the server can tell a retry from a new request.
 * @template Answer
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {number} [timeout]
 * @returns {Promise<Answer>}
 */
export async function change(method, path, body, timeout) {
  const earlier = recall(unansweredName(method, path));
  const secret = earlier ?? newId();
  remember(unansweredName(method, path), secret);
  try {
    /** @type {Answer} */
    const answer = await request(method, path, body, timeout, { "Idempotency-Key": secret });
    forgetUnanswered(method, path);
    return answer;
  } catch (error) {
    const refusal = asRefusal(error);
    if (!refusal.willPass) forgetUnanswered(method, path);
    refusal.followsLostAnswer = earlier !== null;
    throw refusal;
  }
}

/** crypto.randomUUID is missing on plain HTTP away from localhost. */
export function newId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Lets a refusal through to its handler, and any other error to the console.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * For what needs the solver, whose table may still be being built.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {(message: string) => unknown} onWait
 */
export async function whenSolverReady(ask, onWait) {
  /** @type {ReturnType<typeof showProgress> | undefined} */
  let progress;
  try {
    while (!progress?.isCancelled()) {
      try {
        return await ask();
      } catch (error) {
        const { code, message } = asRefusal(error);
        if (code !== "solver_not_ready") throw error;
        onWait(message);
        // A phone's one processor and its battery are the player's own.
        if (servedByWorker) progress ??= showProgress(gettext("The coach is getting ready…"));
        await new Promise((again) => setTimeout(again, SOLVER_PAUSE_MS));
      }
    }
    await fetchWhole(addressOf("/work/solving"), { method: "DELETE" }, TIMEOUT_MS);
    throw cancelled();
  } finally {
    progress?.remove();
  }
}

/**
 * For what a page shows unasked, and so must fetch again by itself after a dropped connection.
 * A hidden page waits until it is seen. Gives null once the answer is no longer wanted.
 * @template Answer
 * @param {string} path
 * @param {() => boolean} wanted
 * @param {(message: string) => unknown} [onWait]
 * @returns {Promise<Answer | null>}
 */
export async function keepAsking(path, wanted, onWait) {
  for (;;) {
    while (document.hidden) {
      await new Promise((seen) => document.addEventListener("visibilitychange", seen, ONCE));
    }
    if (!wanted()) return null;
    try {
      /** @type {Answer} */
      const answer = await request("GET", path);
      return wanted() ? answer : null;
    } catch (error) {
      const { code, message, willPass } = asRefusal(error);
      if (!wanted()) return null;
      if (code !== "solver_not_ready" && !willPass) throw error;
      onWait?.(message);
      await new Promise((again) => setTimeout(again, willPass ? ASK_AGAIN_MS : SOLVER_PAUSE_MS));
    }
  }
}

/**
 * For a question that is asked again at each tap. Only the latest one is answered.
 * @template Answer
 * @param {(answer: Answer) => void} onAnswer
 * @param {(message: string) => void} onRefusal
 */
export function latestOnly(onAnswer, onRefusal) {
  let asked = 0;
  return async (/** @type {string} */ path) => {
    asked += 1;
    const mine = asked;
    try {
      /** @type {Answer} */
      const answer = await request("GET", path);
      if (mine === asked) onAnswer(answer);
    } catch (error) {
      if (mine === asked) onRefusal(asRefusal(error).message);
    }
  };
}
