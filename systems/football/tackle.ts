import { Act, Intent } from "tickloom/components/football";
import { forEachMatch } from "./game.ts";

/** A carrier who is tackled loses the ball and is stopped, whatever he was about to do with it. */
export const tackle = forEachMatch("tackle", (game, match) => {
  const { state, decision, action, rules, first, next } = game;
  const carrier = state.carrier.get(match);
  if (!carrier) return;
  for (let id = first[match]; id; id = next[id]) {
    if (action.act[id] !== Act.take || decision.intent[id] !== Intent.tackle) continue;
    state.carrier.set(match, 0);
    game.stop(carrier, rules.stoppedAfterTackle[match]);
    return;
  }
});
