import { defineBehaviour, f32, type World, watch } from "tickloom";
import { Gravity } from "tickloom/components/ballistics";
import { Position } from "tickloom/components/motion";
import { Ball, Missed, Racket } from "tickloom/components/pingpong";
import { floatText } from "tickloom/systems/effects";
import { enterPhase } from "./labels.ts";
import { Best, GameOver, LevelUp, Match, Served } from "./match.ts";
import { resize } from "./paddle.ts";

const LIVES = 3;
const RINGS_A_LEVEL = 8;
const MOST_STREAK = 12;
const LEVEL_TEXT = { colour: "#4de3ff", size: 8, outline: 0, y: 8, seconds: 1.4, layer: 3 };

export const Referee = defineBehaviour("Referee", {
  /** Seconds until a game can start, so that a last desperate tap does not skip the result. */
  fields: { pause: f32() },
  onStart({ world }) {
    enterPhase(world, "title");
    setLevel(world, 1);
    world.emit(Served);
  },
  onUpdate({ world, input, deltaTime }, _id, self) {
    const match = world.resource(Match);
    self.pause = match.phase === "playing" ? 0.5 : Math.max(0, self.pause - deltaTime);
    if (self.pause > 0 || !input.pressed("start")) return;
    Object.assign(match, { score: 0, lives: LIVES, rings: 0, streak: 1 });
    for (const ball of world.query(Ball)) world.despawn(ball);
    enterPhase(world, "playing");
    setLevel(world, 1);
    world.after(world.ticksIn(0.5), Served);
  },
});

export const serve = watch(Served, (world) => {
  const racket = world.only(Racket);
  const x = world.get(racket, Position).x + world.get(racket, Racket).width / 2;
  world.spawn("ball", Position({ x }));
});

export const loseLife = watch(Missed, (world, { ball }) => {
  const match = world.resource(Match);
  world.despawn(ball);
  match.streak = 1;
  if (match.phase === "title") world.emit(Served);
  else if (--match.lives > 0) world.after(world.ticksIn(0.8), Served);
  else {
    enterPhase(world, "over");
    world.emit(GameOver);
  }
});

/** Gives the points that the ring was worth. */
export function scoreRing(world: World): number {
  const match = world.resource(Match);
  const points = 10 * match.level * match.streak;
  match.score += points;
  match.streak = Math.min(match.streak + 1, MOST_STREAK);
  match.lastRingTick = world.tick;
  if (match.score > (world.storage.getOption(Best) ?? 0)) world.storage.set(Best, match.score);
  if (++match.rings % RINGS_A_LEVEL === 0) {
    setLevel(world, match.level + 1);
    floatText(world, { x: 0, y: 26 }, `Level ${match.level}`, LEVEL_TEXT);
    world.emit(LevelUp);
  }
  return points;
}

/** Each level, the ball flies faster and the racket is narrower. */
function setLevel(world: World, level: number): void {
  world.resource(Match).level = level;
  world.resource(Gravity).y = -(75 + 12 * level);
  resize(world, world.only(Racket), Math.max(11, 25 - level));
}
