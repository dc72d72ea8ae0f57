import { type Easing, easings } from "tickloom";

export const EASINGS = Object.keys(easings) as Easing[];
/** Straight pieces in a curve: enough to follow a smooth one about as closely as a 32-bit float can. */
export const PIECES = 4096;

const curves: (Float64Array | undefined)[] = EASINGS.map(() => undefined);

/** An easing at the ends of each piece. A call for each field instead would leave a boxed number as garbage. */
export function curveOf(code: number): Float64Array {
  return curves[code] ?? sample(code);
}

function sample(code: number): Float64Array {
  const ease = easings[EASINGS[code]];
  // One more, so that the very end has a piece to start.
  curves[code] = Float64Array.from({ length: PIECES + 2 }, (_, index) => ease(index / PIECES));
  return curves[code];
}
