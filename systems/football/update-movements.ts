import { Act, Flight, Intent, Pass, Shot } from "tickloom/components/football";
import { forEachMatch, type Game } from "./game.ts";

/** A move sets the player's movement and a hit the ball's. Any other action stands still. */
export const updateMovements = forEachMatch("updateMovements", (game, match) => {
  const { action, movement, first, next } = game;
  for (let id = first[match]; id; id = next[id]) {
    if (action.act[id] === Act.move) setMovement(game, id, id);
    else if (action.act[id] === Act.hit) hit(game, match, id);
    else movement.speed[id] = 0;
  }
  const carrier = game.state.carrier.get(match);
  if (carrier) carryBall(game, match, carrier);
});

function setMovement({ action, movement }: Game, mover: number, actor: number): void {
  movement.x[mover] = action.x[actor];
  movement.y[mover] = action.y[actor];
  movement.speed[mover] = action.speed[actor];
}

function hit(game: Game, match: number, kicker: number): void {
  const { state, decision, rules } = game;
  const isShot = decision.intent[kicker] === Intent.shoot;
  setMovement(game, state.ball.get(match), kicker);
  state.carrier.set(match, 0);
  state.kicker.set(match, kicker);
  state.receiver.set(match, decision.target.get(kicker));
  state.flight[match] = isShot ? Flight.shot : Flight.pass;
  state.ticksSinceTouch[match] = 0;
  game.stop(kicker, rules.stoppedAfterKick[match]);
  game.announce(isShot ? Shot : Pass, match, kicker);
}

/** Sends the ball to just ahead of where its carrier is about to be. */
function carryBall(
  { state, position, movement, rules }: Game,
  match: number,
  carrier: number,
): void {
  const ball = state.ball.get(match);
  const ahead = movement.speed[carrier] + rules.carryDistance[match];
  const x = position.x[carrier] + movement.x[carrier] * ahead - position.x[ball];
  const y = position.y[carrier] + movement.y[carrier] * ahead - position.y[ball];
  const distance = Math.sqrt(x * x + y * y);
  movement.speed[ball] = Math.min(distance, movement.speed[carrier] + rules.carrySpeed[match]);
  if (distance === 0) return;
  movement.x[ball] = x / distance;
  movement.y[ball] = y / distance;
}
