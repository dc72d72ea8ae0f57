import { type World, watch } from "tickloom";
import { BallOut, GoalEast, GoalWest, Side } from "tickloom/components/football";
import { forEachMatch, type Game, games, opponentOf, slotOf } from "./game.ts";
import { kickOff } from "./kick-off.ts";
import { keepOnField } from "./move.ts";

/** A ball that has left the field is a goal or else out, so a match has at most one ruling a tick. */
export const referee = forEachMatch("referee", (game, match) => {
  const { state, position, pitch, world } = game;
  const ball = state.ball.get(match);
  const isOverGoalLine = Math.abs(position.x[ball]) > pitch.length[match] / 2;
  if (isOverGoalLine && crossedBetweenPosts(game, match, ball)) {
    const goal = world.emitBorrowed(position.x[ball] > 0 ? GoalWest : GoalEast);
    goal.match = match;
    goal.player = state.kicker.get(match);
  } else if (isOverGoalLine || Math.abs(position.y[ball]) > pitch.width[match] / 2) {
    world.emitBorrowed(BallOut).match = match;
  }
});

export const rulings = [
  watch(GoalWest, (world, { match }) => awardGoal(world, match, Side.west), { borrowed: true }),
  watch(GoalEast, (world, { match }) => awardGoal(world, match, Side.east), { borrowed: true }),
  watch(BallOut, (world, { match }) => bounceBack(world, match), { borrowed: true }),
];

/** Judged where the ball crossed the line, which for a fast ball is not where it is now. */
function crossedBetweenPosts(
  { position, movement, pitch }: Game,
  match: number,
  ball: number,
): boolean {
  const beyond = Math.abs(position.x[ball]) - pitch.length[match] / 2;
  const y = position.y[ball] - (movement.y[ball] * beyond) / Math.abs(movement.x[ball]);
  return Math.abs(y) <= pitch.goalWidth[match] / 2;
}

function awardGoal(world: World, match: number, side: number): void {
  const game = world.cache(games);
  game.state.goals[slotOf(match, side)]++;
  kickOff(game, match, opponentOf(side));
  for (let id = game.first[match]; id; id = game.next[id]) {
    game.stop(id, game.rules.stoppedAfterGoal[match]);
  }
}

function bounceBack(world: World, match: number): void {
  const game = world.cache(games);
  const { position, movement, pitch, rules } = game;
  const ball = game.state.ball.get(match);
  mirror(position.x, movement.x, ball, pitch.length[match] / 2);
  mirror(position.y, movement.y, ball, pitch.width[match] / 2);
  keepOnField(game, match, ball);
  movement.speed[ball] *= rules.bounce[match];
}

function mirror(position: Float32Array, direction: Float32Array, ball: number, edge: number): void {
  if (Math.abs(position[ball]) <= edge) return;
  const outward = Math.sign(position[ball]);
  position[ball] = 2 * outward * edge - position[ball];
  direction[ball] = -outward * Math.abs(direction[ball]);
}
