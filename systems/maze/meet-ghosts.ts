import { defineSystem, type World } from "tickloom";
import { Cell, Grid } from "tickloom/components/grid";
import {
  Caught,
  Ghost,
  GhostEaten,
  Hero,
  Lives,
  Maze,
  MazeRules,
  Walker,
} from "tickloom/components/maze";
import { gridOf } from "tickloom/systems/grid";
import { cellOf } from "./chart.ts";
import { isAtLarge } from "./choose-modes.ts";
import { isPlaying } from "./keep-time.ts";
import { addPoints, loseLife } from "./tally.ts";

/** Contact is sharing a cell, or swapping cells in one tick. */
export const meetGhosts = defineSystem({
  name: "meetGhosts",
  when: isPlaying,
  run(world) {
    const hero = world.only(Hero);
    const isChase = world.resource(Maze).state === "Chase";
    if (!isChase && world.columns(Hero).safeTicks[hero] > 0) return;
    const { width } = world.resource(Grid);
    const { column, row } = world.columns(Cell);
    const { cameFrom } = world.columns(Walker);
    const { mode } = world.columns(Ghost);
    const heroCell = cellOf(world, hero);
    const heroFrom = cameFrom[hero];
    const [heroColumn, fromColumn] = [column[hero], heroFrom % width];
    for (const { start, end } of world.ranges(Ghost, Walker, Cell)) {
      for (let id = start; id < end; id++) {
        if (column[id] !== heroColumn && column[id] !== fromColumn) continue;
        const cell = row[id] * width + column[id];
        const meets = cell === heroCell || (cell === heroFrom && cameFrom[id] === heroCell);
        if (!meets || !isAtLarge(mode[id])) continue;
        if (!isChase) return catchHero(world, hero, id);
        sendHome(world, hero, id);
      }
    }
  },
});

function sendHome(world: World, hero: number, ghost: number): void {
  const points = world.columns(Ghost).points[ghost];
  world.set(ghost, Ghost, { mode: "returning", mayReverse: true });
  addPoints(world, hero, points);
  world.emit(GhostEaten, { ghost, points });
}

function catchHero(world: World, hero: number, ghost: number): void {
  const { safeSeconds, caughtSeconds } = world.resource(MazeRules);
  const maze = world.resource(Maze);
  loseLife(world, hero);
  world.emit(Caught, { ghost, ...world.read(hero, Cell) });
  if (world.get(hero, Lives).count === 0) return;
  gridOf(world).respawn(hero);
  const safeTicks = world.ticksIn(safeSeconds);
  world.set(hero, Hero, { safeTicks, isWalking: false, wantsTurn: false });
  world.set(hero, Walker, { restTicks: 0 });
  maze.heldTicks = world.ticksIn(caughtSeconds);
  maze.roundTicks = 0;
}
