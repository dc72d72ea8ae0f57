import { fromHighWord, highWord } from "./bits.ts";

/** ln 2 in two pieces, the first short enough that its product with any exponent is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
/** Beyond this, in either direction, `exp` is infinite or zero. */
const WIDEST_EXPONENT = 746;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
const EXPONENT_BIAS = 1023;

/** What rounding took from the last logarithm, which `pow` would magnify. */
const LOG_REST = new Float64Array(1);

/** `Math.exp`, with the same bits on every JavaScript engine. */
export function exp(exponent: number): number {
  return expOfSum(exponent, 0);
}

/** `Math.log`, with the same bits on every JavaScript engine. */
export function log(value: number): number {
  if (value > 0 && value < Infinity) return finiteLog(value);
  if (value === 0) return -Infinity;
  return value > 0 ? value : Number.NaN;
}

/** `Math.pow`, with the same bits on every JavaScript engine. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  if (exponent === 1) return base;
  if (exponent === 2) return base * base;
  const size = Math.abs(base);
  const isOrdinary = size > 0 && size < Infinity;
  if (isOrdinary && base < 0 && Math.floor(exponent) !== exponent) return Number.NaN;
  const logarithm = log(size);
  const product = exponent * logarithm;
  const isInRange = logarithm !== 0 && Math.abs(product) < WIDEST_EXPONENT;
  const rest = isInRange ? productError(exponent, logarithm) + exponent * LOG_REST[0] : 0;
  const power = expOfSum(product, rest);
  const isOdd = Math.abs(exponent % 2) === 1;
  return isOdd && (base < 0 || 1 / base < 0) ? -power : power;
}

/** The length of a vector, as `Math.hypot` of two numbers, with the same bits on every engine. */
export function hypot(x: number, y: number): number {
  const squared = x * x + y * y;
  if (squared > 1e-290 && squared < Infinity) return Math.sqrt(squared);
  if (Math.abs(x) === Infinity || Math.abs(y) === Infinity) return Infinity;
  const scale = twoTo(squared > 1 ? -600 : 600);
  return Math.sqrt(x * scale * (x * scale) + y * scale * (y * scale)) / scale;
}

/** e to the `high + low`: a power of two, times Taylor's series for what is left. */
function expOfSum(high: number, low: number): number {
  if (Math.abs(high) > WIDEST_EXPONENT) return high > 0 ? Infinity : 0;
  const doublings = Math.floor(high * Math.LOG2E + 0.5);
  const coarse = high - doublings * LN2_HIGH;
  const fine = low - doublings * LN2_LOW;
  const x = coarse + fine;
  let sum = 1 / 39916800 + x * (1 / 479001600 + x * (1 / 6227020800 + x / 87178291200));
  sum = 1 / 5040 + x * (1 / 40320 + x * (1 / 362880 + x * (1 / 3628800 + x * sum)));
  sum = 1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * (1 / 720 + x * sum))));
  const rough = 1 + x;
  const rest = 1 - rough + x + (coarse - x + fine) * rough + x * x * sum;
  // In two steps, since the whole power of two may not be a normal number.
  const half = doublings >> 1;
  return (rough + rest) * twoTo(half) * twoTo(doublings - half);
}

/** The value's exponent times ln 2, plus 2 atanh((m - 1) / (m + 1)) for its mantissa m. */
function finiteLog(value: number): number {
  const lift = value < SMALLEST_NORMAL ? 64 : 0;
  const normal = value * twoTo(lift);
  let exponent = (highWord(normal) >>> 20) - EXPONENT_BIAS;
  if (normal / twoTo(exponent) > Math.SQRT2) exponent++;
  const excess = normal / twoTo(exponent - (exponent >> 1)) / twoTo(exponent >> 1) - 1;
  const divisor = 2 + excess;
  const s = excess / divisor;
  const leftOver = excess - s * divisor - productError(s, divisor) - s * (2 - divisor + excess);
  const z = s * s;
  let sum = 2 / 15 + z * (2 / 17 + z * (2 / 19 + z * (2 / 21 + z * (2 / 23))));
  sum = 2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9 + z * (2 / 11 + z * (2 / 13 + z * sum)))));

  const whole = (exponent - lift) * LN2_HIGH;
  const rough = whole + 2 * s;
  const small = s * z * sum + ((2 * leftOver) / divisor) * (1 + z) + (exponent - lift) * LN2_LOW;
  const rest = whole - rough + 2 * s + small;
  const logarithm = rough + rest;
  LOG_REST[0] = rough - logarithm + rest;
  return logarithm;
}

/** For whole exponents from -1022 to 1023. */
function twoTo(exponent: number): number {
  return fromHighWord((exponent + EXPONENT_BIAS) << 20);
}

/** What rounding takes from `a * b`, by Dekker's method. */
function productError(a: number, b: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function upperHalf(value: number): number {
  const spread = value * 0x800_0001;
  return spread - (spread - value);
}
