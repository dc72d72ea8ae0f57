import { defineCommand, defineKey, defineSystem, type World } from "tickloom";
import {
  Edible,
  GameOver,
  Hero,
  Level,
  Lives,
  Maze,
  MazeRules,
  Score,
  Win,
} from "tickloom/components/maze";
import * as z from "zod/mini";
import { isDecided } from "./keep-time.ts";
import { directionAsked } from "./move-hero.ts";

/** What the engine's `run` resolves with. */
export type Outcome = {
  readonly state: "Win" | "GameOver";
  readonly level: number;
  readonly score: number;
  readonly lives: number;
};

const count = z.int().check(z.nonnegative());
/** The storage key of the highest score, which is kept between runs. */
export const BestScore = defineKey("maze.best", count, { persistent: true, merge: Math.max });
/** What the hero takes from one level to the next. */
const Carried = defineKey("maze.carried", z.object({ score: count, lives: count }));

/** Leaves the title, as steering and the action "start" also do. */
export const Start = defineCommand({
  name: "Start",
  run(world) {
    world.resource(Level).showsTitle = false;
  },
});

export const beginLevel = defineSystem({
  name: "beginLevel",
  run(world) {
    world.resource(Maze).heldTicks = world.ticksIn(world.resource(MazeRules).readySeconds);
    const carried = world.storage.getOption(Carried);
    if (!carried) return;
    const hero = world.only(Hero);
    world.set(hero, Score, { points: carried.score });
    world.set(hero, Lives, { count: carried.lives });
    world.storage.unset(Carried);
  },
});

export const leaveTitle = defineSystem({
  name: "leaveTitle",
  when: (world) => world.resource(Level).showsTitle,
  run(world) {
    const { input } = world;
    const starts = input.binds("start") && input.pressed("start");
    if (starts || directionAsked(input, false) !== undefined) Start.run(world, {});
  },
});

export const judge = defineSystem({
  name: "judge",
  when: (world) => !isDecided(world),
  run(world) {
    const hero = world.only(Hero);
    const hasWon = world.query(Edible).length === 0;
    const isOver = hasWon || world.columns(Lives).count[hero] === 0;
    const score = world.columns(Score).points[hero];
    if (isOver || world.resource(MazeRules).keepsBestAtOnce) keepBest(world, score);
    if (!isOver) return;
    const maze = world.resource(Maze);
    maze.state = hasWon ? "Win" : "GameOver";
    maze.chaseTicks = 0;
    maze.heldTicks = world.ticksIn(world.resource(MazeRules).endSeconds);
    world.emit(hasWon ? Win : GameOver, { score });
  },
});

function keepBest({ storage }: World, score: number): void {
  if (score > (storage.getOption(BestScore) ?? 0)) storage.set(BestScore, score);
}

export const leaveLevel = defineSystem({
  name: "leaveLevel",
  when: (world) => isDecided(world) && world.resource(Maze).heldTicks === 0,
  run(world) {
    const hero = world.only(Hero);
    const { state } = world.resource(Maze);
    const { number: level, next } = world.resource(Level);
    const score = world.get(hero, Score).points;
    const lives = world.get(hero, Lives).count;
    if (state === "GameOver" || next === "") return world.stop({ state, level, score, lives });
    // A win in the tick that took his last life is still a win, so he goes on with one.
    world.storage.set(Carried, { score, lives: Math.max(1, lives) });
    world.loadScene(next);
  },
});
