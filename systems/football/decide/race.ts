import type { Footballer, Situation, Squad } from "./situation.ts";

/** A rolling ball is followed this far ahead, in steps of a few ticks. */
const HORIZON_TICKS = 120;
const STEP_TICKS = 4;

/** Works out where and when each player of a squad can get to the ball, and who is first. */
export function raceToBall(situation: Situation, squad: Squad): void {
  for (let index = 0; index < squad.size; index++) {
    if (situation.carrier) meetCarrier(situation, squad.players[index]);
    else meetLooseBall(situation, squad.players[index]);
  }
  rank(squad);
}

export function rank(squad: Squad): void {
  squad.first = squad.second = undefined;
  for (let index = 0; index < squad.size; index++) {
    const me = squad.players[index];
    if (me.isGoalkeeper || me.isStopped || me.isTaken) continue;
    if (!squad.first || isSooner(me, squad.first)) {
      squad.second = squad.first;
      squad.first = me;
    } else if (!squad.second || isSooner(me, squad.second)) squad.second = me;
  }
}

export function isSooner(one: Footballer, other: Footballer): boolean {
  if (one.meetingTicks !== other.meetingTicks) return one.meetingTicks < other.meetingTicks;
  return one.ballDistance < other.ballDistance;
}

function meetCarrier({ game, match, ball, roll }: Situation, me: Footballer): void {
  me.meetingTicks = me.ballDistance / game.rules.runSpeed[match];
  const lead = roll.length * Math.min(me.meetingTicks, game.tactics.pressLeadTicks[match]);
  me.meeting.x = ball.x + roll.x * lead;
  me.meeting.y = ball.y + roll.y * lead;
}

function meetLooseBall(situation: Situation, me: Footballer): void {
  const { game, match, ball, roll } = situation;
  const runSpeed = game.rules.runSpeed[match];
  const takeReach = game.rules.takeReach[match];
  const slowing = Math.max(0, 1 - game.rules.friction[match] * STEP_TICKS);
  let { x, y } = ball;
  let step = roll.length * STEP_TICKS;
  let ticks = 0;
  let squared = 0;
  for (; ; ticks += STEP_TICKS) {
    squared = (x - me.x) * (x - me.x) + (y - me.y) * (y - me.y);
    const range = takeReach / 2 + runSpeed * ticks;
    if (squared <= range * range || ticks >= HORIZON_TICKS) break;
    x += roll.x * step;
    y += roll.y * step;
    step *= slowing;
  }
  me.meetingTicks = Math.max(ticks, (Math.sqrt(squared) - takeReach) / runSpeed);
  me.meeting.x = x;
  me.meeting.y = y;
  situation.keepInside(me.meeting);
}

/** Whether he is one of the few who leave the formation for a loose ball. */
export function shouldChase(situation: Situation, me: Footballer): boolean {
  const { game, match, us } = situation;
  if (me === us.first || me.ballDistance <= game.rules.takeReach[match]) return true;
  return (
    me === us.second && !situation.isBallFast && me.ballDistance <= game.tactics.chaseRadius[match]
  );
}
