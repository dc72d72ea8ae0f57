import type { World } from "tickloom";
import { Cell, Direction } from "tickloom/components/grid";
import { Edible, Ghost, Hero, Level, Lives, Maze, Score, Walker } from "tickloom/components/maze";
import { defineEnvironment } from "tickloom/io/environments";
import { DIRECTIONS, type GridMap, gridOf, NO_CELL } from "tickloom/systems/grid";

/** By direction, the action that steers that way. */
const STEERING = Object.keys(Direction);
/** What the hero looks for down each way. */
const Sight = { path: 0, food: 1, power: 2, danger: 3, prey: 4 };
const SIGHTS = Object.keys(Sight).length;
const POINTS_A_LIFE = 200;

/** One level of Wick. A step is one cell, and the mask rules out walking into a hedge. */
export default defineEnvironment({
  scene: "./training.scene.json",
  sceneToWatch: "./classic.scene.json",
  observation: { size: DIRECTIONS.length * SIGHTS + 3, low: 0, high: 1 },
  observe(world, into) {
    const map = gridOf(world);
    const hero = world.only(Hero);
    const here = cellOf(world, hero);
    const sights = sightsByCell(world, map);
    for (const direction of DIRECTIONS) {
      look(map, here, direction, sights, into.subarray(direction * SIGHTS));
    }
    const rest = DIRECTIONS.length * SIGHTS;
    into[rest] = Math.min(1, world.read(Maze).chaseTicks / world.ticksIn(10));
    into[rest + 1] = Math.min(1, world.read(hero, Hero).safeTicks / world.ticksIn(2.5));
    into[rest + 2] = Math.min(1, world.read(hero, Lives).count / 4);
  },

  actions: { choices: DIRECTIONS.length },
  mask(world, allowed) {
    const { column, row } = world.read(world.only(Hero), Cell);
    for (const direction of DIRECTIONS) {
      allowed[direction] = Number(gridOf(world).canMove(column, row, direction));
    }
  },
  act: (agent, action) => agent.tap(STEERING[action[0]]),

  begin: (agent) => agent.tap("start"),
  // The hero steps in the next tick.
  isReady: (world) =>
    !world.read(Level).showsTitle &&
    world.read(Maze).heldTicks === 0 &&
    world.columns(Walker).restTicks[world.only(Hero)] <= 1,
  score(world) {
    const hero = world.only(Hero);
    return world.read(hero, Score).points + POINTS_A_LIFE * world.read(hero, Lives).count;
  },
  isOver: (world) => ["Win", "GameOver"].includes(world.read(Maze).state),
  maxSteps: 1000,
});

function cellOf(world: World, id: number): number {
  const { column, row } = world.columns(Cell);
  return gridOf(world).indexOf(column[id], row[id]);
}

/** For each cell, a bit for each `Sight` that is there. */
function sightsByCell(world: World, map: GridMap): Uint8Array {
  const sights = new Uint8Array(map.width * map.height).fill(1 << Sight.path);
  const { chaseSeconds } = world.columns(Edible);
  for (const id of world.query(Edible, Cell)) {
    sights[cellOf(world, id)] |= 1 << (chaseSeconds[id] > 0 ? Sight.power : Sight.food);
  }
  for (const id of world.query(Ghost, Cell)) {
    const { mode } = world.read(id, Ghost);
    if (mode === "waiting" || mode === "returning") continue;
    sights[cellOf(world, id)] |= 1 << (mode === "fleeing" ? Sight.prey : Sight.danger);
  }
  return sights;
}

/** For each `Sight`, writes 1 over the steps to the nearest, setting out this way and not coming back. */
function look(map: GridMap, here: number, way: number, sights: Uint8Array, into: Float32Array) {
  const first = map.neighbour(here, way);
  if (first === NO_CELL) return;
  const steps = new Uint16Array(sights.length);
  steps[first] = 1;
  const queue = [first];
  for (const cell of queue) {
    for (let sight = 0; sight < SIGHTS; sight++) {
      if (sights[cell] & (1 << sight)) into[sight] ||= 1 / steps[cell];
    }
    for (const direction of DIRECTIONS) {
      const next = map.neighbour(cell, direction);
      if (next === NO_CELL || next === here || steps[next] > 0) continue;
      steps[next] = steps[cell] + 1;
      queue.push(next);
    }
  }
}
