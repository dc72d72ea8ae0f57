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

/**
 * How fast to run, to stay level with the other players, to whom `links` lead. 1 is real time. Ask after
 * a frame's ticks, which is when the others tell their steps: before them, each would seem a step behind.
 */
export function speedOf(match: Match, links: readonly Link[], now: number): number {
  const { step, world } = match.rollback;
  if (match.player === 0) return speedAt(step - (match.agreed - SPECTATORS_BUFFER));
  const heard = links.filter(isHeard);
  if (heard.length === 0) return 1;
  const theirs = heard.reduce((sum, link) => sum + link.stepAt(now, world.scene.tickRate), 0);
  return speedAt(step - theirs / heard.length);
}

/** How many ticks a frame runs beyond those that are due, on a machine that is far behind. */
export function extraTicksOf(match: Match, links: readonly Link[]): number {
  const steps = links.filter(isHeard).map((link) => link.step);
  if (match.player !== 0 && steps.length === 0) return 0;
  const goal = match.player === 0 ? match.agreed - 2 * SPECTATORS_BUFFER : Math.min(...steps);
  return Math.max(0, Math.min(MOST_EXTRA_TICKS, goal - match.rollback.step - FAR_BEHIND));
}

function isHeard(link: Link): boolean {
  return link.known >= 0;
}

function speedAt(lead: number): number {
  const excess = Math.max(0, Math.abs(lead) - LEVEL);
  return 1 - Math.sign(lead) * Math.min(MOST_EASING, excess * EASING);
}
