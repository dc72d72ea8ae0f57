import { defineCommand, defineKey, defineSystem } from "tickloom";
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
export const BestScore = defineKey("maze.best", count, { persistent: true });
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
    if (!hasWon && world.columns(Lives).count[hero] > 0) return;
    const maze = world.resource(Maze);
    const score = world.get(hero, Score).points;
    maze.state = hasWon ? "Win" : "GameOver";
    maze.chaseTicks = 0;
    maze.heldTicks = world.ticksIn(world.resource(MazeRules).endSeconds);
    if (score > (world.storage.getOption(BestScore) ?? 0)) world.storage.set(BestScore, score);
    world.emit(hasWon ? Win : GameOver, { score });
  },
});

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
