import { Act, Intent } from "tickloom/components/football";
import { forEachMatch, type Game } from "./game.ts";
import { AVERAGE, kickSucceeds, stopSucceeds, tackleSucceeds } from "./rolls.ts";

/** A failed kick misses by at least this share of `stray`. */
const LEAST_STRAY = 0.3;

/** Turns each decision into an action. Whatever takes skill is left to a roll. */
export const validate = forEachMatch("validate", (game, match) => {
  const { decision, action, first, next } = game;
  for (let id = first[match]; id; id = next[id]) {
    switch (decision.intent[id]) {
      case Intent.wait:
        game.stop(id, Math.max(0, action.ticks[id] - 1));
        break;
      case Intent.shoot:
      case Intent.pass:
      case Intent.distribute:
        kick(game, match, id);
        break;
      case Intent.tackle:
        if (tackleSucceeds(game, match, id)) action.act[id] = Act.take;
        else game.stop(id, game.rules.stoppedAfterFailedTackle[match]);
        break;
      case Intent.receive:
      case Intent.chase:
      case Intent.intercept:
      case Intent.save:
        goForBall(game, match, id);
        break;
      default:
        run(game, match, id);
    }
  }
});

function kick(game: Game, match: number, id: number): void {
  const { decision, position, movement, action, rules, world } = game;
  const ball = game.state.ball.get(match);
  const toX = decision.x[id] - position.x[ball];
  const toY = decision.y[id] - position.y[ball];
  const distance = Math.sqrt(toX * toX + toY * toY);
  const x = distance > 0 ? toX / distance : movement.x[id];
  const y = distance > 0 ? toY / distance : movement.y[id];

  let aside = 0;
  if (!kickSucceeds(game, match, id, Math.round(distance))) {
    const roll = world.random.between(-1, 1);
    aside = rules.stray[match] * (Math.sign(roll) * LEAST_STRAY + roll * (1 - LEAST_STRAY));
  }
  const length = Math.sqrt(1 + aside * aside);
  const weighted = rules.passArrivalSpeed[match] + rules.friction[match] * distance;
  action.act[id] = Act.hit;
  action.x[id] = (x - y * aside) / length;
  action.y[id] = (y + x * aside) / length;
  action.speed[id] =
    decision.intent[id] === Intent.shoot
      ? rules.shotSpeed[match]
      : Math.min(rules.passSpeed[match], weighted);
}

function goForBall(game: Game, match: number, id: number): void {
  const { position, movement, decision, action, rules } = game;
  const ball = game.state.ball.get(match);
  const intent = decision.intent[id];
  const x = position.x[ball] - position.x[id];
  const y = position.y[ball] - position.y[id];
  const reach = (intent === Intent.save ? rules.saveReach : rules.takeReach)[match];
  const isEasy = intent === Intent.receive || movement.speed[ball] <= rules.easySpeed[match];
  if (x * x + y * y > reach * reach) run(game, match, id);
  else if (isEasy || stopSucceeds(game, match, id)) action.act[id] = Act.take;
  else game.stop(id, rules.stoppedAfterMiss[match]);
}

/** Bends his movement toward the spot that he chose, as far as his agility allows in a tick. */
function run(game: Game, match: number, id: number): void {
  const { position, movement, decision, action, rules, stats } = game;
  const pace = 1 + rules.paceEffect[match] * (stats.pace[id] / AVERAGE - 1);
  const topSpeed = speedsFor(game, match, id)[match] * pace;
  const toX = decision.x[id] - position.x[id];
  const toY = decision.y[id] - position.y[id];
  const scale = topSpeed / Math.max(rules.brakingDistance[match], Math.sqrt(toX * toX + toY * toY));
  const agility = rules.agility[match];
  const kept = movement.speed[id] * (1 - agility);
  const x = movement.x[id] * kept + toX * scale * agility;
  const y = movement.y[id] * kept + toY * scale * agility;
  const speed = Math.sqrt(x * x + y * y);
  action.act[id] = Act.move;
  action.x[id] = speed > 0 ? x / speed : movement.x[id];
  action.y[id] = speed > 0 ? y / speed : movement.y[id];
  action.speed[id] = speed;
}

function speedsFor({ decision, rules, state }: Game, match: number, id: number): Float32Array {
  const intent = decision.intent[id];
  if (intent === Intent.support || intent === Intent.mark) return rules.jogSpeed;
  if (intent === Intent.save) return rules.diveSpeed;
  return state.carrier.get(match) === id ? rules.dribbleSpeed : rules.runSpeed;
}
