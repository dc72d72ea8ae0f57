import { easings, type LoggedEffect, secondsSince, type World } from "tickloom";
import type { Change, Look } from "../../../../systems/effects/logs.ts";

/** The strongest that a flash is for someone who prefers reduced motion. */
const GENTLE_FLASH = 0.25;

/** Where an effect has got to in this frame. Undefined while it does not show. */
export function lookOf(
  world: World,
  { tick, values }: LoggedEffect<Change>,
  alpha: number,
  reducedMotion: boolean,
): Look | undefined {
  const { from, to, delay, seconds, ease, opacityEase = ease, holds } = values;
  const age = secondsSince(world, tick, alpha) - delay;
  if (age >= seconds || (age < 0 && !holds)) return undefined;
  const time = age <= 0 ? 0 : age / seconds;
  const share = easings[ease](time);
  const mix = (key: keyof Look, by = share) => from[key] + (to[key] - from[key]) * by;
  const strength = (from.colour & 0xff) * withinOne(1 - share) * (reducedMotion ? GENTLE_FLASH : 1);
  return {
    colour: ((from.colour & ~0xff) | Math.round(strength)) >>> 0,
    opacity: withinOne(mix("opacity", easings[opacityEase](time))),
    scale: Math.max(0, mix("scale")),
    x: mix("x"),
    y: mix("y"),
  };
}

/** Two looks of one entity at once. The stronger flash shows, and the size further from the usual. */
export function combine(a: Look, b: Look): Look {
  const larger = Math.abs(a.scale - 1) > Math.abs(b.scale - 1) ? a : b;
  return {
    colour: (a.colour & 0xff) > (b.colour & 0xff) ? a.colour : b.colour,
    opacity: a.opacity * b.opacity,
    scale: larger.scale,
    x: a.x + b.x,
    y: a.y + b.y,
  };
}

function withinOne(value: number): number {
  return Math.min(1, Math.max(0, value));
}
