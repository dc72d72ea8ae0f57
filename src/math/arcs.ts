/** The arctangents of 0, 1/8, 2/8 and so on to 1. */
const ATAN_OF_EIGHTHS = Float64Array.of(
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.35877067027057225,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  Math.PI / 4,
);
/** What `Math.PI` lacks of π. */
const PI_REST = 1.2246467991473532e-16;

/** `Math.atan`, with the same bits on every JavaScript engine. */
export function atan(tangent: number): number {
  return atan2(tangent, 1);
}

/** `Math.asin`, with the same bits on every JavaScript engine. */
export function asin(sine: number): number {
  return atan2(sine, Math.sqrt((1 - sine) * (1 + sine)));
}

/** `Math.acos`, with the same bits on every JavaScript engine. */
export function acos(cosine: number): number {
  return atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);
}

/** `Math.atan2`, with the same bits on every JavaScript engine. */
export function atan2(y: number, x: number): number {
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.NaN;
  const run = Math.abs(x);
  const rise = Math.abs(y);
  // Two zeros, or two infinities, have no ratio.
  const slope = rise === 0 ? 0 : rise === run ? 1 : Math.min(rise, run) / Math.max(rise, run);
  let angle = atanUpToOne(slope);
  if (rise > run) angle = Math.PI / 2 + (PI_REST / 2 + (isNegative(x) ? angle : -angle));
  else if (isNegative(x)) angle = Math.PI + (PI_REST - angle);
  return isNegative(y) ? -angle : angle;
}

/** True of -0 too. */
function isNegative(value: number): boolean {
  return value < 0 || 1 / value < 0;
}

/** The angle of the eighth below, plus Taylor's series for the small angle that is left. */
function atanUpToOne(slope: number): number {
  const eighths = Math.floor(slope * 8);
  const x = (slope - eighths / 8) / (1 + (slope * eighths) / 8);
  const z = x * x;
  const tail = -1 / 11 + z * (1 / 13 + z * (-1 / 15 + z / 17));
  const sum = -1 / 3 + z * (1 / 5 + z * (-1 / 7 + z * (1 / 9 + z * tail)));
  return ATAN_OF_EIGHTHS[eighths] + (x + x * z * sum);
}
