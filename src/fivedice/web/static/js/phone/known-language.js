// The phone app has to choose a language where Python is not running.

/**
 * @param {readonly string[]} wishes such as "de-CH", the best first
 * @param {string[]} known
 */
export const firstKnown = (wishes, known) =>
  wishes.flatMap((wish) => [wish, wish.split("-")[0]]).find((wish) => known.includes(wish)) ?? "en";
