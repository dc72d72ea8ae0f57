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
  if (carrier && inPossession && !carrier.isGoalkeeper) return carrier;
  const receiver = us.find(game.state.receiver.get(match));
  if (receiver) return receiver;

  anticipatePass(situation);
  const present = us.find(human.player);
  if (!present || !us.first) return present ?? us.first;
  if (asked) {
    human.holdTicksLeft = human.switchHold;
    return present === us.first ? (us.second ?? present) : us.first;
  }
  if (present.isStopped) return us.first;
  const isOutrun = us.first.meetingTicks + human.switchMargin < present.meetingTicks;
  return isOutrun && human.holdTicksLeft === 0 ? us.first : present;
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
