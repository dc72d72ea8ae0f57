import { Intent } from "tickloom/components/football";
import { shouldChase } from "./race.ts";
import type { Footballer, Situation } from "./situation.ts";

/** Tackles, presses, intercepts, chases a loose ball, or is left to mark. */
export function decideAsOpponent(situation: Situation, me: Footballer): void {
  const { game, match, carrier, us, isBallFast } = situation;
  if (tryTackle(situation, me)) return;
  if (carrier && !carrier.isGoalkeeper && me === us.first) {
    situation.choose(me, Intent.press, me.meeting, carrier.id);
  } else if (!carrier && shouldChase(situation, me)) {
    const hasReacted = situation.ticksSinceTouch >= game.tactics.reactionTicks[match];
    if (isBallFast) situation.choose(me, Intent.intercept, hasReacted ? me.meeting : me);
    else situation.choose(me, Intent.chase, me.meeting);
  } else me.needsMan = true;
}

/** A goalkeeper has the ball in his hands, where it cannot be tackled. */
export function tryTackle(situation: Situation, me: Footballer): boolean {
  const { game, match, carrier } = situation;
  if (!carrier || carrier.isGoalkeeper || situation.inPossession) return false;
  if (me.ballDistance > game.rules.tackleReach[match]) return false;
  situation.choose(me, Intent.tackle, situation.ball, carrier.id);
  return true;
}
