import { FULL_MARKS } from "./geometry.ts";
import type { Situation } from "./situation.ts";

/** An opponent who stands right in a lane leaves it this share of its rating. */
const BLOCKED = 0.1;

/**
 * How free of opponents the way from the ball to `situation.spot` is, up to FULL_MARKS.
 * It leaves that way in `situation.way`.
 */
export function clearnessOfLane(situation: Situation): number {
  const { game, match, ball, them } = situation;
  const lane = situation.way.between(ball, situation.spot);
  const width = game.tactics.laneWidth[match];
  const spread = game.tactics.laneSpread[match];
  let clearness = 1;
  for (let index = 0; index < them.size; index++) {
    const opponent = them.players[index];
    const x = opponent.x - ball.x;
    const y = opponent.y - ball.y;
    const along = x * lane.x + y * lane.y;
    if (along < 0 || opponent.isStopped) continue;
    // The later the ball passes him, the farther he can come from.
    const reach = width + spread * Math.min(along, lane.length);
    const aside = x * lane.y - y * lane.x;
    const beyond = Math.max(0, along - lane.length);
    const offLane = (aside * aside + beyond * beyond) / (reach * reach);
    if (offLane < 1) clearness *= BLOCKED + (1 - BLOCKED) * offLane;
  }
  return Math.round(clearness * FULL_MARKS);
}
