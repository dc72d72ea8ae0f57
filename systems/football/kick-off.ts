import { forwardOf, type Game } from "./game.ts";

/** Where the goalkeeper and the back and front lines stand, in shares of their half from the middle. */
const GOALKEEPER = 0.95;
const BACK_LINE = 0.68;
const FRONT_LINE = 0.17;

/** Puts each team in its own half, and the most forward player of `side` on the ball. */
export function kickOff(game: Game, match: number, side: number): void {
  const { player, position, movement, pitch, state, rules, first, next } = game;
  let taker = 0;
  for (let id = first[match]; id; id = next[id]) {
    const forward = forwardOf(player.side[id]);
    const line = BACK_LINE + (FRONT_LINE - BACK_LINE) * player.depth[id];
    // Both sides are worked out, since V8 boxes a choice between a constant and a result.
    const share = player.isGoalkeeper[id] ? -forward * GOALKEEPER : -forward * line;
    position.x[id] = (share * pitch.length[match]) / 2;
    position.y[id] = (forward * player.across[id] * pitch.width[match]) / 2;
    movement.x[id] = forward;
    movement.y[id] = 0;
    movement.speed[id] = 0;
    if (player.side[id] === side && (!taker || player.depth[id] > player.depth[taker])) taker = id;
  }
  const ball = state.ball.get(match);
  position.x[ball] = 0;
  position.y[ball] = 0;
  movement.speed[ball] = 0;
  game.giveBall(match, taker);
  state.possession[match] = side;
  if (!taker) return;
  position.x[taker] =
    -forwardOf(side) * Math.min(rules.carryDistance[match], pitch.length[match] / 2);
  position.y[taker] = 0;
}
