// SHA-256 (FIPS 180-4). Browsers hide their own on plain HTTP, which is what a LAN has.

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number += 1) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, by: number) => number} */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * @param {number[]} state
 * @param {number[]} words the block's 16
 */
function compress(state, words) {
  let [a, b, c, d, e, f, g, h] = state;
  ROUNDS.forEach((constant, n) => {
    if (n >= 16) {
      const [x, y] = [words[n - 15], words[n - 2]];
      const spread =
        (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      words[n] = (words[n - 16] + words[n - 7] + spread) | 0;
    }
    const first =
      h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constant + words[n];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  });
  return [a, b, c, d, e, f, g, h].map((word, n) => (state[n] + word) | 0);
}

/**
 * @param {string} text
 * @returns {number[]} 32 bytes
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const reader = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  reader.setUint32(padded.length - 4, bytes.length * 8);
  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    state = compress(
      state,
      Array.from({ length: 16 }, (_, n) => reader.getInt32(block + 4 * n)),
    );
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}
