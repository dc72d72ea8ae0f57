import { forEachMatch, type Game } from "./game.ts";

/** Position plus movement. Only a loose ball can leave the field, and only it meets friction. */
export const move = forEachMatch("move", (game, match) => {
  const { state, movement, rules, first, next } = game;
  for (let id = first[match]; id; id = next[id]) {
    advance(game, id);
    keepOnField(game, match, id);
  }
  const ball = state.ball.get(match);
  advance(game, ball);
  if (state.carrier.get(match)) keepOnField(game, match, ball);
  else movement.speed[ball] *= 1 - rules.friction[match];
});

function advance({ position, movement }: Game, id: number): void {
  position.x[id] += movement.x[id] * movement.speed[id];
  position.y[id] += movement.y[id] * movement.speed[id];
}

export function keepOnField({ position, pitch }: Game, match: number, id: number): void {
  const endX = pitch.length[match] / 2;
  const endY = pitch.width[match] / 2;
  position.x[id] = Math.max(-endX, Math.min(endX, position.x[id]));
  position.y[id] = Math.max(-endY, Math.min(endY, position.y[id]));
}
