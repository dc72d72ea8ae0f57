/** Quotients stay below this, so that their products with half of a double are exact. */
const LARGEST_QUOTIENT = 0x100_0000;
/** Splitting a number above this would overflow, so it is scaled down first, by 2^-64. */
const HUGE = 1e280;
const SHRINK = 1 / 0x1_0000_0000 / 0x1_0000_0000;

/** `dividend % divisor`, to the bit, for compiled systems: WebAssembly has no such instruction. */
export function remainder(dividend: number, divisor: number): number {
  const size = Math.abs(divisor);
  let rest = Math.abs(dividend);
  if (!(rest < Infinity && size > 0)) return Number.NaN;
  if (rest < size) return dividend;
  while (rest >= size) {
    let step = size;
    while (rest >= step * LARGEST_QUOTIENT) step *= LARGEST_QUOTIENT;
    const scale = step > HUGE ? SHRINK : 1;
    rest = nearRemainder(rest * scale, step * scale) / scale;
  }
  return dividend < 0 ? -rest : rest;
}

function nearRemainder(rest: number, step: number): number {
  const quotient = Math.floor(rest / step);
  const spread = step * 0x800_0001;
  const high = spread - (spread - step);
  const left = rest - quotient * high - quotient * (step - high);
  // The division may have rounded up to a whole number.
  return left < 0 ? left + step : left;
}
