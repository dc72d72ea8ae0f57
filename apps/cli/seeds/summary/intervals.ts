/** A 95% confidence interval. */
export interface Interval {
  readonly low: number;
  readonly high: number;
}

const CONFIDENCE = 0.95;
/** The normal distribution's 97.5th percentile. */
const Z = 1.959963984540054;
/** Degrees of freedom from which a series about `Z` gives eight digits. */
const NEARLY_NORMAL = 50;

/** Wilson's score interval for a share. It stays between 0 and 1, and has a width even at those. */
export function wilsonInterval(count: number, runs: number): Interval {
  const middle = (count + Z ** 2 / 2) / (runs + Z ** 2);
  const reach = (Z * Math.sqrt((count * (runs - count)) / runs + Z ** 2 / 4)) / (runs + Z ** 2);
  return { low: count === 0 ? 0 : middle - reach, high: count === runs ? 1 : middle + reach };
}

/** Student's interval for a mean. One run gives none. */
export function meanInterval(mean: number, deviation: number, runs: number): Interval | undefined {
  if (runs < 2) return undefined;
  const reach = (criticalT(runs - 1) * deviation) / Math.sqrt(runs);
  return { low: mean - reach, high: mean + reach };
}

/** The 97.5th percentile of Student's t. */
export function criticalT(freedom: number): number {
  if (freedom >= NEARLY_NORMAL) {
    // The Cornish-Fisher expansion, in powers of 1 / freedom.
    const terms = [
      Z,
      (Z ** 3 + Z) / 4,
      (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
      (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
      (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / 92160,
    ];
    return terms.reduce((sum, term, power) => sum + term / freedom ** power, 0);
  }
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-15) {
    const angle = (low + high) / 2;
    if (shareWithin(angle, freedom) < CONFIDENCE) low = angle;
    else high = angle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
}

/** The chance that |t| is below √freedom × tan(angle), which for whole degrees is a finite sum. */
function shareWithin(angle: number, freedom: number): number {
  const isOdd = freedom % 2 === 1;
  let term = isOdd ? Math.cos(angle) : 1;
  let sum = 0;
  for (let power = isOdd ? 1 : 0; power < freedom; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (angle + Math.sin(angle) * sum) / (Math.PI / 2) : Math.sin(angle) * sum;
}
