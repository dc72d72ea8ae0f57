// JavaScript fixes the bits of + - * / and sqrt, so functions built from those alone are portable.
// The compiler of `defineEach` reads this folder, so it keeps to that language.

/** π/2 in pieces of 33 bits, so that each times a count of quarter turns is exact. */
const HALF_PI_1 = 1.5707963267341256;
const HALF_PI_2 = 6.077100506303966e-11;
const HALF_PI_3 = 2.0222662487111665e-21;
const HALF_PI_4 = 8.4784276603689e-32;
/** Radians up to which the count of quarter turns stays within 20 bits. */
const LARGE_ANGLE = 1e6;

/** The last angle less its whole quarter turns. In an array, where storing it allocates nothing. */
const REST = new Float64Array(1);

/** `Math.sin`, with the same bits on every JavaScript engine. */
export function sin(radians: number): number {
  return radians === 0 ? radians : sineAfter(takeQuarterTurns(radians));
}

/** `Math.cos`, with the same bits on every JavaScript engine. */
export function cos(radians: number): number {
  return sineAfter(takeQuarterTurns(radians) + 1);
}

/** `Math.tan`, with the same bits on every JavaScript engine. */
export function tan(radians: number): number {
  if (radians === 0) return radians;
  const turns = takeQuarterTurns(radians);
  return sineAfter(turns) / sineAfter(turns + 1);
}

/** The sine of so many quarter turns plus `REST`, by Taylor's series. */
function sineAfter(turns: number): number {
  const x = REST[0];
  const z = x * x;
  let value: number;
  if ((turns & 1) === 0) {
    let sum = -1 / 1307674368000 + z / 355687428096000;
    sum = 1 / 362880 + z * (-1 / 39916800 + z * (1 / 6227020800 + z * sum));
    value = x + x * z * (-1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z * sum)));
  } else {
    let sum = -1 / 87178291200 + z / 20922789888000;
    sum = 1 / 40320 + z * (-1 / 3628800 + z * (1 / 479001600 + z * sum));
    value = 1 - (z / 2 - z * z * (1 / 24 + z * (-1 / 720 + z * sum)));
  }
  return (turns & 2) === 0 ? value : -value;
}

/** The nearest count of quarter turns, modulo 4. What is left of the angle goes in `REST`. */
function takeQuarterTurns(radians: number): number {
  if (Math.abs(radians) > LARGE_ANGLE && Number.isFinite(radians)) return takeManyTurns(radians);
  const turns = Math.floor(radians * (2 / Math.PI) + 0.5);
  const rough = radians - turns * HALF_PI_1 - turns * HALF_PI_2;
  REST[0] = rough - turns * HALF_PI_3 - turns * HALF_PI_4;
  return turns & 3;
}

/** Binary places: enough to keep a full-precision rest of the largest angle. */
const PLACES = 1280n;
const TWO_TO_64 = Number(1n << 64n);
let exactHalfPi: bigint | undefined;

function takeManyTurns(radians: number): number {
  exactHalfPi ??= 8n * arccotangent(5n) - 2n * arccotangent(239n);
  const size = Math.abs(radians);
  const fraction = BigInt((size % 1) * TWO_TO_64);
  const angle = ((BigInt(Math.floor(size)) << 64n) + fraction) << (PLACES - 64n);
  const turns = (angle + exactHalfPi / 2n) / exactHalfPi;
  const rest = Number((angle - turns * exactHalfPi) >> (PLACES - 128n)) / TWO_TO_64 / TWO_TO_64;
  REST[0] = Math.sign(radians) * rest;
  return (Math.sign(radians) * Number(turns & 3n)) & 3;
}

/** For Machin's formula for π. */
function arccotangent(x: bigint): bigint {
  let sum = 0n;
  for (let term = (1n << PLACES) / x, odd = 1n; term !== 0n; term /= -x * x, odd += 2n) {
    sum += term / odd;
  }
  return sum;
}
