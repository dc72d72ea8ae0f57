import fc from "fast-check";
import { Disabled, type World } from "tickloom";
import { Cell, Direction, Tunnel, Wall } from "tickloom/components/grid";
import { COLUMN_STEP, DIRECTIONS, type GridMap, ROW_STEP } from "tickloom/systems/grid";
import { expect, test } from "vitest";
import { playRows } from "./support.ts";

const [WIDTH, HEIGHT] = [4, 3];
const CELLS = Array.from({ length: WIDTH * HEIGHT }, (_, index) => index);

type Change = (
  world: World,
  map: GridMap,
  id: number,
  cell: { column: number; row: number },
) => void;

const CHANGES: Change[] = [
  (world, _map, _id, cell) => world.spawn(Cell(cell)),
  (world, _map, _id, cell) => world.spawn(Cell(cell), Wall),
  (world, _map, _id, cell) => world.create(Cell(cell), Wall),
  (world, _map, id, cell) =>
    world.spawn(Cell(cell), Tunnel({ pair: `${id % 2}`, direction: id % 3 ? "up" : "left" })),
  (world, _map, id) => world.despawn(id),
  (world, _map, id) => world.alive(id) && world.add(id, Disabled),
  (world, _map, id) => world.remove(id, Disabled),
  (world, _map, id) => world.disable(id),
  (world, _map, id, { row }) => world.alive(id) && world.add(id, Wall, { blocks: row }),
  (world, _map, id) => world.remove(id, Wall),
  (world, _map, id, cell) => world.has(id, Cell) && Object.assign(world.get(id, Cell), cell),
  (_world, map, id, { column, row }) => map.place(id, column, row),
  (_world, map, id, { column }) => map.move(id, column % 4),
  (_world, map, id) => map.remove(id),
];

function writeColumns(world: World, id: number, column: number): void {
  world.columns(Cell).column[id] = column;
  world.columns(Wall).blocks[id] = column;
}

/** The answers worked out from the columns alone, with no index. */
function bruteForce(world: World, target: number) {
  const { column, row } = world.columns(Cell);
  const indexOf = (x: number, y: number) =>
    x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT ? y * WIDTH + x : -1;
  const cellOf = (id: number) => indexOf(column[id], row[id]);
  const occupants = CELLS.map((cell) => [...world.query(Cell)].filter((id) => cellOf(id) === cell));
  const open = occupants.map(
    (ids) => !ids.some((id) => world.has(id, Wall) && world.read(id, Wall).blocks & 1),
  );
  const tunnels = [...world.query(Cell, Tunnel)].filter((id) => cellOf(id) >= 0);
  const pairOf = (id: number) =>
    tunnels.filter((other) => world.read(other, Tunnel).pair === world.read(id, Tunnel).pair);
  const step = (cell: number, direction: number) => {
    const [entrance] = tunnels
      .filter((id) => cellOf(id) === cell && pairOf(id).length === 2)
      .filter((id) => Direction[world.read(id, Tunnel).direction] === direction)
      // Of two entrances on one cell, that of the pair with the lowest id counts.
      .sort((a, b) => pairOf(a)[0] - pairOf(b)[0]);
    const next = entrance
      ? cellOf(pairOf(entrance).filter((id) => id !== entrance)[0])
      : indexOf(
          (cell % WIDTH) + COLUMN_STEP[direction],
          Math.floor(cell / WIDTH) + ROW_STEP[direction],
        );
    return open[next] ? next : -1;
  };
  const neighbours = CELLS.map((cell) => DIRECTIONS.map((direction) => step(cell, direction)));
  const distances = CELLS.map((cell) => (cell === target && open[cell] ? 0 : Infinity));
  for (const _round of CELLS) {
    for (const cell of CELLS.filter((cell) => open[cell])) {
      const onward = neighbours[cell].map((next) => (distances[next] ?? Infinity) + 1);
      distances[cell] = Math.min(distances[cell], ...onward);
    }
  }
  return { occupants, neighbours, distances };
}

function answersOf(map: GridMap, target: number) {
  const field = map.distancesTo(map.columnOf(target), map.rowOf(target));
  return {
    occupants: CELLS.map((cell) => map.entitiesAt(map.columnOf(cell), map.rowOf(cell))),
    neighbours: CELLS.map((cell) => DIRECTIONS.map((direction) => map.neighbour(cell, direction))),
    distances: CELLS.map((cell) => field.at(map.columnOf(cell), map.rowOf(cell))),
  };
}

test("whatever systems do, the grid answers as a search of the columns would", async () => {
  const step = fc.record({
    change: fc.nat(CHANGES.length),
    id: fc.integer({ min: 1, max: 10 }),
    column: fc.nat(WIDTH),
    row: fc.nat(HEIGHT - 1),
    asks: fc.boolean(),
  });
  const systems = fc.array(fc.array(step, { minLength: 4 }), { minLength: 4, maxLength: 8 });
  const property = fc.asyncProperty(systems, fc.nat(CELLS.length - 1), async (runs, target) => {
    const { engine, edit, map, world } = await playRows(["<# >", " .. ", "# H "]);
    const compare = () => expect(answersOf(map, target)).toEqual(bruteForce(world, target));
    for (const steps of runs) {
      edit(() => {
        for (const { change, id, column, row, asks } of steps) {
          if (change < CHANGES.length) CHANGES[change](world, map, id, { column, row });
          else {
            writeColumns(world, id, column);
            map.refresh();
          }
          if (asks) compare();
        }
        writeColumns(world, steps[0].id, steps[0].column);
      });
      compare();
      engine.step();
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});
