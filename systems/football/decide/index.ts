import { Intent } from "tickloom/components/football";
import { forEachMatch } from "../game.ts";
import { decideAsCarrier } from "./carrier.ts";
import { decideAsGoalkeeper } from "./goalkeeper.ts";
import { markAttackers } from "./marking.ts";
import { decideAsOpponent } from "./opponent.ts";
import { raceToBall } from "./race.ts";
import { type Situation, situations } from "./situation.ts";
import { decideAsTeammate } from "./teammate.ts";

/** Every player chooses from the same unchanged state, by his role in it. */
export const decide = forEachMatch("decide", (game, match) => {
  const situation = game.world.cache(situations);
  survey(situation, match);
  decideForSide(situation);
  situation.turnAround();
  decideForSide(situation);
});

export function survey(situation: Situation, match: number): void {
  situation.read(match);
  raceToBall(situation, situation.us);
  raceToBall(situation, situation.them);
}

function decideForSide(situation: Situation): void {
  const { us, carrier, inPossession } = situation;
  for (let index = 0; index < us.size; index++) {
    const me = us.players[index];
    if (me.isStopped) situation.choose(me, Intent.wait, me);
    else if (me.isGoalkeeper) decideAsGoalkeeper(situation, me);
    else if (me === carrier) decideAsCarrier(situation, me);
    else if (inPossession) decideAsTeammate(situation, me);
    else decideAsOpponent(situation, me);
  }
  if (!inPossession) markAttackers(situation);
}
