import type { Random } from "tickloom";

const bothSigns = (values: number[]) => values.flatMap((value) => [value, -value]);
const around = (bits: number) => [2 ** bits - 1, 2 ** bits, 2 ** bits + 1];

/** The ends of each kind of integer, and of the integers that floats hold. */
export const WHOLE_EDGES = bothSigns([
  ...[0, 1, 31, 32, 33, 1e6, 1e22, 1e300],
  ...[7, 8, 15, 16, 23, 24, 31, 32, 51, 52, 53, 63].flatMap(around),
]);

export const FLOAT_EDGES = bothSigns([
  ...[Number.NaN, Number.NaN, Infinity, Infinity],
  ...[5e-324, 2.2250738585072014e-308, 1e-310, 1.401298464324817e-45, 1e-40, 1e-300],
  // Where rounding to a whole number goes wrong most easily.
  ...[0.5, 1.5, 2.5, 0.49999999999999994, 0.4999999701976776, 2 ** 23 - 0.5, 2 ** 52 - 0.5],
  ...[2 ** 31 - 0.5, 2 ** 32 + 0.5, 0.1, 1 / 3, Math.PI, Math.PI / 2, 709.8, 745.2, 1e6 + 0.01],
]);

const EDGES = [
  ...WHOLE_EDGES,
  ...FLOAT_EDGES,
  ...bothSigns([0, 0, 0, 0, Number.MAX_VALUE, 3.4028234663852886e38, 3.5e38]),
];

/** `wildness` is the chance of an edge, or of a number of any size at all. */
export function anyNumber(random: Random, wildness: number): number {
  if (random.chance(wildness)) {
    if (random.chance(0.75)) return random.pick(EDGES);
    return random.between(-2, 2) * 2 ** random.integer(-70, 70);
  }
  const kind = random.float();
  if (kind < 0.3) return random.integer(-4, 9);
  return kind < 0.45 ? random.integer(-40, 40) / 4 : random.between(-1, 1) * (kind < 0.7 ? 2 : 300);
}
