import type { ParticleEffect } from "tickloom/components/particles";

/** Of one effect at once. Past it, the oldest sources give way. */
export const MOST_PARTICLES = 1 << 22;
/** Seconds that a stream or repeats go on for, if an event or code sets them off with no `duration`. */
const USUAL_DURATION = 1;

/** The two ends of a value that each particle draws. */
export function endsOf(drawn: ParticleEffect["life"]): readonly [number, number] {
  return typeof drawn === "number" ? [drawn, drawn] : drawn.between;
}

export function longestLife({ life }: ParticleEffect): number {
  const [first, second] = endsOf(life);
  return Math.max(first, second);
}

/** Seconds in which particles are born, when the effect is set off once. */
export function burstDuration({ rate, every, duration = USUAL_DURATION }: ParticleEffect): number {
  return rate > 0 || every !== undefined ? duration : 0;
}
