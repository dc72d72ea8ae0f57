import { defineCheck, unknownName, type World } from "tickloom";
import { Cell, Grid, SpawnPoint, Spawns, Tunnel } from "tickloom/components/grid";
import { cellName, outsideProblem, sizeProblem } from "./cells.ts";
import { shapeProblem } from "./geometry.ts";
import { gridOf } from "./grid-map.ts";
import { tunnelGroups } from "./terrain.ts";

export const cellsAreOnTheMap = defineCheck(Cell, (world, places) => {
  const size = world.read(Grid);
  const problem = sizeProblem(size);
  if (problem)
    return places.scene.report(`entities have a Cell, so the scene needs a "grid": ${problem}`);
  const misshapen = shapeProblem(size);
  if (misshapen) return places.scene.report(misshapen);
  const { column, row } = world.columns(Cell);
  for (const id of world.find(Cell)) {
    const outside = outsideProblem(size, column[id], row[id]);
    if (outside) places.entity(id).report(outside);
  }
});

export const spawnPointsExist = defineCheck(Spawns, (world, places) => {
  const { name } = world.columns(SpawnPoint);
  const { at } = world.columns(Spawns);
  const known = new Set(Array.from(world.query(SpawnPoint, Cell), (id) => name[id]));
  const reported = new Set<number>();
  for (const id of world.find(Spawns)) {
    if (known.has(at[id]) || reported.has(at[id])) continue;
    reported.add(at[id]);
    const names = [...known].map((code) => world.textOf(code));
    places.entity(id).report(unknownName("spawn point", world.textOf(at[id]), names));
  }
});

/** A wall that lets some kind of mover through, such as a door, may hold a spawn point. */
export const spawnPointsAreOpen = defineCheck(SpawnPoint, (world, places) => {
  if (sizeProblem(world.read(Grid)) ?? shapeProblem(world.read(Grid))) return;
  const grid = gridOf(world);
  for (const id of world.query(SpawnPoint, Cell)) {
    const { column, row } = world.read(id, Cell);
    if (!grid.contains(column, row)) continue;
    if (MOVERS.some((mover) => grid.isOpen(column, row, mover))) continue;
    const name = JSON.stringify(world.read(id, SpawnPoint).name);
    places.entity(id).report(`the spawn point ${name} at ${cellOf(world, id)} is in a wall.`);
  }
});

export const tunnelsArePaired = defineCheck(Tunnel, (world, places) => {
  const tunnels = world.find(Tunnel).filter((id) => world.has(id, Cell));
  for (const group of tunnelGroups(world, tunnels)) {
    if (group.length === 2) continue;
    const id = group[group.length === 1 ? 0 : 2];
    const pair = JSON.stringify(world.read(id, Tunnel).pair);
    const fault =
      group.length === 1
        ? `has no partner. Add another whose "pair" is ${pair}.`
        : `is one of ${group.length} whose "pair" is ${pair}. Give each two a "pair" of their own.`;
    places.entity(id).report(`the tunnel at ${cellOf(world, id)} ${fault}`);
  }
});

const MOVERS = [1, 2, 4, 8, 16, 32, 64, 128];

function cellOf(world: World, id: number): string {
  return cellName(world.read(id, Cell));
}
