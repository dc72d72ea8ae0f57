/** More than enough to pin a time within a tick down to a 64-bit float's last digit. */
const HALVINGS = 60;

/** Coefficients, from the constant term up. */
export type Polynomial = readonly number[];

/** The first time from 0 to `limit` at which a polynomial falls through zero, or Infinity. */
export function firstFall(polynomial: Polynomial, limit: number): number {
  return crossings(polynomial, limit).find(({ falls }) => falls)?.time ?? Infinity;
}

/** Between two turning points a polynomial crosses zero at most once, so no crossing is missed. */
function crossings(polynomial: Polynomial, limit: number): { time: number; falls: boolean }[] {
  if (polynomial.length < 2) return [];
  const slope = polynomial.slice(1).map((coefficient, power) => coefficient * (power + 1));
  const turns = [0, ...crossings(slope, limit).map(({ time }) => time), limit];
  const isAbove = (time: number) =>
    polynomial.reduceRight((sum, coefficient) => sum * time + coefficient) >= 0;
  return turns.slice(1).flatMap((end, index) => {
    let [before, after] = [turns[index], end];
    const falls = isAbove(before);
    if (falls === isAbove(after)) return [];
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = (before + after) / 2;
      if (isAbove(middle) === falls) before = middle;
      else after = middle;
    }
    return { time: before, falls };
  });
}
