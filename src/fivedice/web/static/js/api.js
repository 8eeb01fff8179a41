// Talking to the server.

const PATIENCE_MS = 6000;
/** For work on a whole record book. */
export const LONG_PATIENCE_MS = 600000;

/** The server said no, or could not be reached. The message is for the player. */
class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @template Answer
 * @param {string} method
 * @param {string} path
 * @param {object} [body] sent as JSON, unless it is a file
 * @param {number} [patience] in milliseconds
 * @returns {Promise<Answer>}
 */
export async function request(method, path, body, patience = PATIENCE_MS) {
  const json = body && !(body instanceof Blob);
  let response;
  let answer;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      headers: json ? { "Content-Type": "application/json" } : {},
      body: json ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout(patience),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Refusal(
      "unreachable",
      "Cannot reach fivedice. Check your Wi-Fi, and that it is still running.",
    );
  }
  if (!response.ok) throw new Refusal(answer.error.code, answer.error.message);
  return answer;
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
 * For what needs the solver, which the server may still be building. Each refusal takes it a
 * moment, so asking again at once is no flood.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {(message: string) => unknown} onWait
 */
export async function whenSolverReady(ask, onWait) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      const { code, message } = asRefusal(error);
      if (code !== "solver_not_ready") throw error;
      onWait(message);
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
