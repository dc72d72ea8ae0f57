import { type Component, defineCheck, Not, type World } from "tickloom";
import { Cell, Grid, Spawns } from "tickloom/components/grid";
import { Edible, Ghost, Hero, Lives, MazeRules, Score, Walker } from "tickloom/components/maze";
import { cellName, gridOf, NO_CELL, UNREACHABLE } from "tickloom/systems/grid";
import { cellOf, chartOf, HOME, homeCells, THROUGH_DOORS } from "./chart.ts";
import { Flood } from "./flood.ts";
import { MOST_FLOW_CELLS } from "./follow-flow.ts";

export const heroIsComplete = defineCheck(Hero, (world, places) => {
  const [hero, second] = world.find(Hero);
  if (second) places.entity(second).report("a maze has one Hero, and this is a second.");
  const needed: Component[] = [Walker, Spawns, Lives, Score];
  const missing = needed.filter((part) => !world.has(hero, part)).map(({ name }) => name);
  if (missing.length > 0) places.entity(hero).report(`a Hero also needs ${missing.join(", ")}.`);
});

export const foodCanBeReached = defineCheck(Edible, (world, places) => {
  const [stray] = world.query(Edible, Not(Cell), Not(Spawns));
  if (stray) places.entity(stray).report("an Edible needs a Cell, or it can never be eaten.");
  if (world.query(Hero).length === 0) return places.scene.report("a maze needs a Hero.");
  const start = heroStart(world);
  if (!start) return;
  const where = world.read(start, Cell);
  const map = gridOf(world);
  if (!map.isOpen(where.column, where.row)) {
    // The grid reports a wall that stops everybody.
    if (!map.isOpen(where.column, where.row, THROUGH_DOORS)) return;
    return places.entity(start).report(`the hero's spawn at ${cellName(where)} is in a door.`);
  }
  const { steps } = new Flood(chartOf(world).streets).from(cellOf(world, start)).spread();
  for (const food of world.query(Edible, Cell)) {
    if (steps[cellOf(world, food)] !== UNREACHABLE) continue;
    const what = `the ${world.read(food, Edible).kind} at ${cellName(world.read(food, Cell))}`;
    places.entity(food).report(`${what} cannot be reached from the hero's spawn.`);
  }
});

export const ghostsCanGoHome = defineCheck(Ghost, (world, places) => {
  const [lame] = world.query(Ghost, Not(Walker));
  if (lame) places.entity(lame).report("a Ghost also needs Walker.");
  const start = heroStart(world);
  if (!start) return;
  const map = gridOf(world);
  const { column, row } = world.columns(Cell);
  const isWalled = (id: number) => !map.isOpen(column[id], row[id], THROUGH_DOORS);
  for (const ghost of world.query(Ghost, Cell, Not(Spawns))) {
    if (!isWalled(ghost) || cellOf(world, ghost) === NO_CELL) continue;
    places.entity(ghost).report(`the ghost at ${cellName(world.read(ghost, Cell))} is in a wall.`);
  }
  if (homeCells(world).length === 0) {
    return places.scene.report(`eaten ghosts need a spawn point named "${HOME}" to return to.`);
  }
  if (isWalled(start)) return;
  const { steps } = new Flood(chartOf(world).throughDoors).from(cellOf(world, start)).spread();
  for (const home of map.spawnPoints(HOME)) {
    if (isWalled(home) || steps[cellOf(world, home)] !== UNREACHABLE) continue;
    const where = cellName(world.read(home, Cell));
    places.entity(home).report(`the ghosts' home at ${where} is walled off. Give it a door.`);
  }
});

export const flowsHaveRoom = defineCheck(Ghost, (world, places) => {
  const { width, height } = world.read(Grid);
  if (!world.read(MazeRules).followsFlow || width * height <= MOST_FLOW_CELLS) return;
  places.scene.report(
    `MazeRules.followsFlow takes a maze of up to ${MOST_FLOW_CELLS} cells, not ${width} by ${height}. Make it smaller, or turn the rule off.`,
  );
});

/** His spawn point, or 0 if other checks find fault with it. Checks run before he is put there. */
function heroStart(world: World): number {
  const [hero] = world.query(Hero, Spawns);
  if (!hero || world.resource(Grid).width === 0) return 0;
  const [point] = gridOf(world).spawnPoints(world.read(hero, Spawns).at);
  return point && cellOf(world, point) !== NO_CELL ? point : 0;
}
