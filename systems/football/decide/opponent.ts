import { Intent } from "tickloom/components/football";
import { findPlace } from "./formation.ts";
import { shouldChase } from "./race.ts";
import type { Footballer, Situation } from "./situation.ts";

/** Tackles, presses, intercepts, chases a loose ball, or marks. */
export function decideAsOpponent(situation: Situation, me: Footballer): void {
  const { game, match, carrier, us, isBallFast } = situation;
  if (tryTackle(situation, me)) return;
  if (carrier && !carrier.isGoalkeeper && me === us.first) {
    situation.choose(me, Intent.press, me.meeting, carrier.id);
  } else if (!carrier && shouldChase(situation, me)) {
    const hasReacted = situation.ticksSinceTouch >= game.tactics.reactionTicks[match];
    if (isBallFast) situation.choose(me, Intent.intercept, hasReacted ? me.meeting : me);
    else situation.choose(me, Intent.chase, me.meeting);
  } else mark(situation, me);
}

/** A goalkeeper has the ball in his hands, where it cannot be tackled. */
export function tryTackle(situation: Situation, me: Footballer): boolean {
  const { game, match, carrier } = situation;
  if (!carrier || carrier.isGoalkeeper || situation.inPossession) return false;
  if (me.ballDistance > game.rules.tackleReach[match]) return false;
  situation.choose(me, Intent.tackle, situation.ball, carrier.id);
  return true;
}

/** Stands goal-side of his man, as far as he can without breaking the formation. */
function mark(situation: Situation, me: Footballer): void {
  const { game, match, ownGoal, way } = situation;
  const place = findPlace(situation, me);
  const man = pickMan(situation, me);
  if (man) {
    man.isMarked = true;
    const distance = game.tactics.markDistance[match];
    way.between(man, ownGoal);
    const goalSideX = man.x + way.x * distance;
    const x = goalSideX - place.x;
    const y = man.y + way.y * distance - place.y;
    const share = Math.min(
      1,
      game.tactics.markLeash[match] / Math.max(1, Math.sqrt(x * x + y * y)),
    );
    place.x = Math.min(goalSideX, place.x + x * share);
    place.y += y * share;
  }
  situation.choose(me, Intent.mark, situation.keepInside(place), man ? man.id : 0);
}

/** The free attacker nearest to `situation.spot`. Defenders pick first, having the lowest numbers. */
function pickMan(situation: Situation, me: Footballer): Footballer | undefined {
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
