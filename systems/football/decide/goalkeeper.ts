import { Intent } from "tickloom/components/football";
import { weighPasses } from "./carrier.ts";
import { tryTackle } from "./opponent.ts";
import { isSooner } from "./race.ts";
import type { Footballer, Situation } from "./situation.ts";

/** Guards his goal, saves, gathers a loose ball in his box, and distributes. */
export function decideAsGoalkeeper(situation: Situation, me: Footballer): void {
  if (me === situation.carrier) distribute(situation, me);
  else if (tryTackle(situation, me)) return;
  else if (isGoalInDanger(situation)) save(situation, me);
  else if (canGather(situation, me)) situation.choose(me, Intent.chase, me.meeting);
  else guard(situation, me);
}

/** Stands between the ball and the middle of the goal. */
function guard(situation: Situation, me: Footballer): void {
  const { game, match, ownGoal, ball, spot } = situation;
  const way = situation.way.between(ownGoal, ball);
  const out = Math.min(game.tactics.guardDistance[match], way.length / 2);
  spot.x = ownGoal.x + way.x * out;
  spot.y = way.y * out;
  situation.choose(me, Intent.guard, spot);
}

/** Whether a fast ball will reach the goal line in, or close to, the goal. */
function isGoalInDanger(situation: Situation): boolean {
  const { game, match, ball, roll, ownGoal } = situation;
  if (!situation.isBallFast || roll.x >= 0) return false;
  const distance = (ownGoal.x - ball.x) / roll.x;
  if (distance * game.rules.friction[match] > roll.length) return false;
  const mouth = game.pitch.goalWidth[match] / 2 + game.tactics.postMargin[match];
  return Math.abs(ball.y + roll.y * distance) <= mouth;
}

/** Dives to the nearest point of the ball's path, once he has seen where it is going. */
function save(situation: Situation, me: Footballer): void {
  const { game, match, ball, roll, spot } = situation;
  const along = Math.max(0, (me.x - ball.x) * roll.x + (me.y - ball.y) * roll.y);
  spot.x = ball.x + roll.x * along;
  spot.y = ball.y + roll.y * along;
  const hasReacted = situation.ticksSinceTouch >= game.tactics.reactionTicks[match];
  situation.choose(me, Intent.save, hasReacted ? spot : me);
}

function canGather(situation: Situation, me: Footballer): boolean {
  const { game, match, carrier, us, them, ownGoal } = situation;
  if (carrier) return false;
  if (me.ballDistance <= game.rules.takeReach[match]) return true;
  const isInBox =
    me.meeting.x - ownGoal.x <= game.pitch.boxLength[match] &&
    Math.abs(me.meeting.y) <= game.pitch.boxWidth[match] / 2;
  return (
    isInBox && (!us.first || isSooner(me, us.first)) && (!them.first || isSooner(me, them.first))
  );
}

/** Lets his team spread out, then makes the best pass, or clears up the pitch if there is none. */
function distribute(situation: Situation, me: Footballer): void {
  if (situation.ticksSinceTouch < situation.game.tactics.goalkeeperHoldTicks[situation.match]) {
    const { spot } = situation;
    spot.x = situation.ownGoal.x + situation.game.pitch.boxLength[situation.match] / 2;
    spot.y = me.y;
    situation.choose(me, Intent.run, spot);
    return;
  }
  situation.forgetOptions();
  situation.spot.copy(situation.goal);
  situation.weigh(0, Intent.distribute);
  weighPasses(situation, me, Intent.distribute);
  situation.chooseBest(me);
}
