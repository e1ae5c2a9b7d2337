// SHA-256, written out because browsers withhold their own from a page served over plain http://.

function firstPrimes(count) {
  const primes = [];
  for (let n = 2; primes.length < count; n++) {
    if (primes.every((prime) => n % prime)) primes.push(n);
  }
  return primes;
}

const fractionBits = (number) => ((number % 1) * 2 ** 32) | 0;
const START = firstPrimes(8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = firstPrimes(64).map((prime) => fractionBits(Math.cbrt(prime)));
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

function padded(bytes) {
  const message = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  message.set(bytes);
  message[bytes.length] = 0x80;
  const view = new DataView(message.buffer);
  view.setBigUint64(message.length - 8, BigInt(bytes.length * 8));
  return view;
}

function wordsOfBlock(message, start) {
  const words = new Int32Array(64);
  for (let n = 0; n < 16; n++) words[n] = message.getInt32(start + 4 * n);
  for (let n = 16; n < 64; n++) {
    const [far, near] = [words[n - 15], words[n - 2]];
    const fromFar = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
    const fromNear = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
    words[n] = words[n - 16] + fromFar + words[n - 7] + fromNear;
  }
  return words;
}

function mixed(state, words) {
  let [a, b, c, d, e, f, g, h] = state;
  for (let n = 0; n < 64; n++) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + choice + ROUNDS[n] + words[n];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, n) => (word + state[n]) | 0);
}

export function sha256(text) {
  const message = padded(new TextEncoder().encode(text));
  let state = START;
  for (let start = 0; start < message.byteLength; start += 64) {
    state = mixed(state, wordsOfBlock(message, start));
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
