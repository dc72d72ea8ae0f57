import { Intent } from "tickloom/components/football";
import { findPlace } from "./formation.ts";
import type { Footballer, Situation } from "./situation.ts";

/**
 * Gives each player who is not going for the ball a different attacker. Those with one close by
 * pick first, so that nobody is sent across the pitch for a teammate's man.
 */
export function markAttackers(situation: Situation): void {
  const { game, match, us } = situation;
  const radius = game.tactics.markRadius[match];
  for (let round = 0; round < 2; round++) {
    for (let index = 0; index < us.size; index++) {
      const me = us.players[index];
      if (!me.needsMan) continue;
      const place = findPlace(situation, me);
      const man = nearestFreeMan(situation, me);
      if (round === 0 && (!man || situation.way.between(place, man).length > radius)) continue;
      me.needsMan = false;
      if (man) standGoalSide(situation, man);
      situation.choose(me, Intent.mark, situation.keepInside(place), man ? man.id : 0);
    }
  }
}

/** The one nearest to `situation.spot`, with a leaning to the man that he has already. */
function nearestFreeMan(situation: Situation, me: Footballer): Footballer | undefined {
  const { game, match, them, carrier, spot } = situation;
  const loyalty = game.tactics.markLoyalty[match];
  const lastMan = game.decision.target.get(me.id);
  let nearest: Footballer | undefined;
  let least = Infinity;
  for (let index = 0; index < them.size; index++) {
    const man = them.players[index];
    if (man.isMarked || man.isGoalkeeper || man === carrier) continue;
    const x = man.x - spot.x;
    const y = man.y - spot.y;
    const squared = (x * x + y * y) * (man.id === lastMan ? loyalty * loyalty : 1);
    if (squared >= least) continue;
    least = squared;
    nearest = man;
  }
  return nearest;
}

/** Moves `situation.spot` toward the man as far as the formation allows, and always goal-side of him. */
function standGoalSide({ game, match, ownGoal, way, spot }: Situation, man: Footballer): void {
  const { markDistance, markLeash } = game.tactics;
  man.isMarked = true;
  way.between(man, ownGoal);
  const goalSideX = man.x + way.x * markDistance[match];
  const x = goalSideX - spot.x;
  const y = man.y + way.y * markDistance[match] - spot.y;
  const share = Math.min(1, markLeash[match] / Math.max(1, Math.sqrt(x * x + y * y)));
  spot.x = Math.min(goalSideX, spot.x + x * share);
  spot.y += y * share;
}
