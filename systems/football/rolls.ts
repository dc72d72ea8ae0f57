import { Intent } from "tickloom/components/football";
import type { Game } from "./game.ts";

export const AVERAGE = 50;
/** Added to each stat, so that even a 0 has a chance. */
const BASE_SKILL = 25;
/** A roll's weights and its die are whole numbers, which unlike fractions are never allocated. */
const SIDES = 1_000_000;

/** The passer's or shooter's stat, against the distance. */
export function kickSucceeds(game: Game, match: number, id: number, distance: number): boolean {
  const { rules, stats, decision } = game;
  const isShot = decision.intent[id] === Intent.shoot;
  const skill = BASE_SKILL + (isShot ? stats.shooting : stats.passing)[id];
  const difficulty = ((BASE_SKILL + AVERAGE) * distance) / rules.typicalKick[match];
  return roll(
    game,
    isShot ? rules.shotChance : rules.passChance,
    match,
    skill,
    Math.ceil(difficulty),
  );
}

/** The tackler's tackling, against the carrier's pace and how far he has to stretch. */
export function tackleSucceeds(game: Game, match: number, id: number): boolean {
  const { rules, stats, state, position } = game;
  const ball = state.ball.get(match);
  const x = position.x[ball] - position.x[id];
  const y = position.y[ball] - position.y[id];
  const stretch = Math.sqrt(x * x + y * y) / rules.tackleReach[match];
  const difficulty = ((BASE_SKILL + stats.pace[state.carrier.get(match)]) * (1 + stretch)) / 2;
  return roll(
    game,
    rules.tackleChance,
    match,
    BASE_SKILL + stats.tackling[id],
    Math.ceil(difficulty),
  );
}

/** A save or an interception: his tackling, against the ball's speed and how wide of him it passes. */
export function stopSucceeds(game: Game, match: number, id: number): boolean {
  const { rules, stats, state, position, movement, player } = game;
  const ball = state.ball.get(match);
  const isSave = player.isGoalkeeper[id] === 1;
  const x = position.x[ball] - position.x[id];
  const y = position.y[ball] - position.y[id];
  const wide = Math.abs(x * movement.y[ball] - y * movement.x[ball]);
  const stretch = wide / (isSave ? rules.saveReach : rules.takeReach)[match];
  const power = movement.speed[ball] / (isSave ? rules.shotSpeed : rules.passSpeed)[match];
  const difficulty = (BASE_SKILL + AVERAGE) * power * stretch;
  const chances = isSave ? rules.saveChance : rules.interceptChance;
  return roll(game, chances, match, BASE_SKILL + stats.tackling[id], Math.ceil(difficulty));
}

/** Multiplies the odds of a match's chance by skill over difficulty, so 0 and 1 stay certain. */
function roll(
  game: Game,
  chances: Float32Array,
  match: number,
  skill: number,
  difficulty: number,
): boolean {
  const favour = chances[match] * skill;
  const against = (1 - chances[match]) * Math.max(1, difficulty);
  return game.world.random.integer(0, SIDES - 1) * (favour + against) < SIDES * favour;
}
