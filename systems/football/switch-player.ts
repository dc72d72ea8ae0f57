import type { Values } from "tickloom";
import type { Human } from "tickloom/components/football";
import { rank } from "./decide/race.ts";
import type { Footballer, Situation } from "./decide/situation.ts";

export type Person = Values<typeof Human.fields>;

/** The player that a person should be steering: whoever has the ball, awaits it or is best placed. */
export function pickPlayer(
  situation: Situation,
  human: Person,
  asked: boolean,
): Footballer | undefined {
  const { game, match, us, carrier, inPossession } = situation;
  if (human.holdTicksLeft > 0) human.holdTicksLeft--;
  const present = us.find(human.player);
  const onBall =
    carrier && inPossession && !carrier.isGoalkeeper
      ? carrier
      : us.find(game.state.receiver.get(match));
  if (onBall) {
    if (hasFirstClaim(situation, present, onBall)) return onBall;
    return present ?? (us.first === onBall ? us.second : us.first);
  }

  anticipatePass(situation);
  if (!present || !us.first) return present ?? us.first;
  if (asked) {
    human.holdTicksLeft = human.switchHold;
    return present === us.first ? (us.second ?? present) : us.first;
  }
  if (present.isStopped) return us.first;
  const isOutrun = us.first.meetingTicks + human.switchMargin < present.meetingTicks;
  return isOutrun && human.holdTicksLeft === 0 ? us.first : present;
}

/** Of people on one side, the passer follows his pass. Otherwise the ball is for whoever is nearest. */
function hasFirstClaim(
  situation: Situation,
  present: Footballer | undefined,
  onBall: Footballer,
): boolean {
  if (onBall.isTaken) return false;
  if (!present || present === onBall) return true;
  const mine = remoteness(situation, present, onBall);
  const { us } = situation;
  for (let index = 0; index < us.size; index++) {
    const other = us.players[index];
    if (other.isTaken && remoteness(situation, other, onBall) < mine) return false;
  }
  return true;
}

function remoteness({ game, match, way }: Situation, me: Footballer, onBall: Footballer): number {
  return game.state.kicker.get(match) === me.id ? 0 : way.between(me, onBall).length;
}

/** Whoever cannot cut out the other side's pass races to its receiver instead of to the ball. */
function anticipatePass({ game, match, us, them, way }: Situation): void {
  const receiver = them.find(game.state.receiver.get(match));
  if (!receiver) return;
  for (let index = 0; index < us.size; index++) {
    const me = us.players[index];
    if (me.meetingTicks < receiver.meetingTicks) continue;
    me.meeting.copy(receiver.meeting);
    me.meetingTicks = way.between(me, me.meeting).length / game.rules.runSpeed[match];
  }
  rank(us);
}
