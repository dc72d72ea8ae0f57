import { defineSystem, type World } from "tickloom";
import { Cell, Grid } from "tickloom/components/grid";
import { Autopilot, Edible, Ghost, Hero, Maze, MazeRules, Walker } from "tickloom/components/maze";
import { cellOf, chartOf } from "./chart.ts";
import { isAtLarge } from "./choose-modes.ts";
import { Flood } from "./flood.ts";
import { DUE, isBlinking, isPlaying } from "./keep-time.ts";

/** Makes for the nearest meal that it can reach before any ghost does, or else for open ground. */
export const flyAutopilot = defineSystem({
  name: "flyAutopilot",
  when: isPlaying,
  run(world) {
    const hero = world.only(Hero);
    if (!world.has(hero, Autopilot) || world.columns(Walker).restTicks[hero] > DUE) return;
    const { sight, daring } = world.read(hero, Autopilot);
    const { heroStep, ghostStep } = world.resource(MazeRules);
    const { streets } = chartOf(world);
    const hunts = world.resource(Maze).state === "Chase" && !isBlinking(world);
    const dares = hunts || world.get(hero, Hero).safeTicks > 0 || world.random.chance(daring);

    const ghosts = new Flood(streets);
    if (hunts || !dares) markGhosts(world, ghosts);
    if (!dares) ghosts.spread((_, steps) => steps <= sight);
    // A ghost may be about to step, hence the one cell less.
    const isSafe = (cell: number, steps: number) =>
      dares || (steps - 1) * heroStep < (ghosts.steps[cell] - 1) * ghostStep;
    const food = new Set(Array.from(world.query(Edible, Cell), (id) => cellOf(world, id)));
    const isMeal = (cell: number, steps: number) =>
      food.has(cell) || (hunts && ghosts.steps[cell] === 0 && steps <= sight);
    const reach = new Flood(streets).from(cellOf(world, hero)).spread(isSafe, isMeal);
    if (reach.cells.length === 1) return;
    const goal = reach.cells[reach.cells.length - 1];
    const { turn, wantsTurn } = world.columns(Hero);
    turn[hero] = reach.firstWay[goal];
    wantsTurn[hero] = 1;
  },
});

function markGhosts(world: World, flood: Flood): void {
  const { width } = world.resource(Grid);
  const { column, row } = world.columns(Cell);
  const { mode } = world.columns(Ghost);
  const ids = world.query(Ghost, Walker, Cell);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    if (isAtLarge(mode[id])) flood.from(row[id] * width + column[id]);
  }
}
