import type { Link } from "../peers/link.ts";
import type { Match } from "./match.ts";

/** The share by which the pace changes for each step of lead, and the most that it does. */
const EASING = 0.02;
const MOST_EASING = 0.1;
/** In steps: a lead that is within the noise of its estimate. */
const LEVEL = 0.75;
/** A spectator stays this many steps behind the confirmed ones, so that jitter does not show. */
const SPECTATORS_BUFFER = 4;
/** Past this many steps behind, easing would take too long, and frames run extra ticks. */
const FAR_BEHIND = 4;
const MOST_EXTRA_TICKS = 8;

/** How fast to run, to stay level with the others. */
export interface Pace {
  /** 1 is real time. */
  readonly speed: number;
  readonly extraTicks: number;
}

/** `links` lead to the other players. */
export function paceOf(match: Match, links: readonly Link[], now: number): Pace {
  const { step, world } = match.rollback;
  if (match.player === 0) {
    const lead = step - (match.agreed - SPECTATORS_BUFFER);
    return { speed: speedAt(lead), extraTicks: extraTicksAt(-lead - SPECTATORS_BUFFER) };
  }
  const heard = links.filter((link) => link.known >= 0);
  if (heard.length === 0) return { speed: 1, extraTicks: 0 };
  const theirs = heard.reduce((sum, link) => sum + link.stepAt(now, world.scene.tickRate), 0);
  const slowest = Math.min(...heard.map((link) => link.step));
  return { speed: speedAt(step - theirs / heard.length), extraTicks: extraTicksAt(slowest - step) };
}

function speedAt(lead: number): number {
  const excess = Math.max(0, Math.abs(lead) - LEVEL);
  return 1 - Math.sign(lead) * Math.min(MOST_EASING, excess * EASING);
}

function extraTicksAt(lag: number): number {
  return Math.max(0, Math.min(MOST_EXTRA_TICKS, lag - FAR_BEHIND));
}
