import type { Values } from "tickloom";
import type { Human } from "tickloom/components/football";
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
  const receiver = findAmongUs(situation, game.state.receiver.get(match));
  if (receiver) return receiver;

  const present = findAmongUs(situation, human.player);
  if (!present || !us.first) return present ?? us.first;
  if (asked) {
    human.holdTicksLeft = human.switchHold;
    return present === us.first ? (us.second ?? present) : us.first;
  }
  if (present.isStopped) return us.first;
  const isOutrun = us.first.meetingTicks + human.switchMargin < present.meetingTicks;
  return isOutrun && human.holdTicksLeft === 0 ? us.first : present;
}

function findAmongUs({ us }: Situation, id: number): Footballer | undefined {
  for (let index = 0; index < us.size; index++) {
    if (us.players[index].id === id) return us.players[index];
  }
  return undefined;
}
