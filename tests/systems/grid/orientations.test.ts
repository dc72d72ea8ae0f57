import { defineEach, definePlugin, hashWorld } from "tickloom";
import { Cell, Grid, SlantedDirection } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import {
  cellAtPoint,
  costFrom,
  directionAt,
  findPath,
  flowField,
  type GridData,
  type GridMap,
  grid,
  nearestReachable,
  opposite,
} from "tickloom/systems/grid";
import { describe, expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { playRows } from "./support.ts";

const STAGGERS = (["x", "y"] as const).flatMap((staggerAxis) =>
  (["odd", "even"] as const).map((staggerIndex) => ({ staggerAxis, staggerIndex })),
);
const SHAPES: GridData[] = [
  { orientation: "orthogonal" },
  { orientation: "isometric" },
  { orientation: "oblique", skewX: -6, skewY: 3 },
  ...STAGGERS.map((stagger): GridData => ({ orientation: "staggered", ...stagger })),
  ...STAGGERS.map((stagger): GridData => ({ orientation: "hexagonal", sideLength: 6, ...stagger })),
];
const PLACE = { cellSize: [32, 16] as [number, number], left: -40, top: 24 };
const OPEN = Array.from({ length: 6 }, () => "     ");
const MAZE = ["   #   ", " # # # ", " #   # ", " ####  ", "   #  #", "#      ", "  ## # "];

const cellsOf = ({ width, height }: GridMap) =>
  Array.from({ length: width * height }, (_, at) => ({
    column: at % width,
    row: Math.floor(at / width),
  }));

/** How many corners two cells have in common, which owes nothing to the map's idea of a step. */
function sharedCorners(map: GridMap, a: Cellish, b: Cellish) {
  const corners = map.cornersOf(a.column, a.row).map(({ x, y }) => `${x},${y}`);
  return map.cornersOf(b.column, b.row).filter(({ x, y }) => corners.includes(`${x},${y}`)).length;
}
type Cellish = { column: number; row: number };

/** Bellman and Ford's search, over the cells that share a side or, if `diagonal`, a free corner. */
function costsTo(map: GridMap, goal: Cellish, diagonal: boolean) {
  const open = cellsOf(map).filter(({ column, row }) => map.isOpen(column, row));
  const shared = open.map((a) => open.map((b) => sharedCorners(map, a, b)));
  const isFree = (a: number, b: number) =>
    open.filter((_, via) => shared[a][via] === 2 && shared[via][b] === 2).length === 2;
  const step = shared.map((row, a) =>
    row.map((count, b) => {
      if (count === 2) return 1;
      return diagonal && count === 1 && isFree(a, b) ? Math.SQRT2 : Infinity;
    }),
  );
  let costs = open.map((cell) =>
    cell.column === goal.column && cell.row === goal.row ? 0 : 1 / 0,
  );
  for (const _ of open)
    costs = costs.map((cost, a) => Math.min(cost, ...costs.map((rest, b) => rest + step[a][b])));
  return open.map((cell, index) => ({ cell, cost: costs[index] }));
}

describe.each(SHAPES)("on a grid of %j", (shape) => {
  test("a point just inside each corner of a cell picks that cell", async () => {
    const { map } = await playRows(OPEN, [], { ...PLACE, ...shape });
    for (const cell of cellsOf(map)) {
      const centre = map.centreOf(cell.column, cell.row);
      const corners = map.cornersOf(cell.column, cell.row);
      const sides = corners.map(({ x, y }, at) => {
        const next = corners[(at + 1) % corners.length];
        return { x: (x + next.x) / 2, y: (y + next.y) / 2 };
      });
      const pick = ({ x, y }: { x: number; y: number }, share: number) =>
        map.cellAt(centre.x + (x - centre.x) * share, centre.y + (y - centre.y) * share);
      for (const point of [...corners, ...sides]) {
        expect(pick(point, 0.98)).toEqual(cell);
        expect(pick(point, 1.02)).not.toEqual(cell);
      }
    }
  });

  test("neighbours are the cells that share a side, and the opposite step leads back", async () => {
    const { map } = await playRows(OPEN, [], { ...PLACE, ...shape });
    for (const cell of cellsOf(map)) {
      const touching = cellsOf(map).filter((other) => sharedCorners(map, cell, other) === 2);
      const neighbours = map.neighboursOf(cell.column, cell.row);
      expect(neighbours.toSorted((a, b) => a.row - b.row || a.column - b.column)).toEqual(touching);
      const index = map.indexOf(cell.column, cell.row);
      for (const direction of map.directions.filter((to) => map.neighbour(index, to) >= 0))
        expect(map.neighbour(map.neighbour(index, direction), opposite(direction))).toBe(index);
    }
    const goal = { column: 2, row: 3 };
    for (const { cell, cost } of costsTo(map, goal, false))
      expect(map.stepsBetween(cell, goal)).toBe(cost);
  });

  test.each([false, true])("every way is a cheapest one, with diagonal: %s", async (diagonal) => {
    const { world, map } = await playRows(MAZE, [], { ...PLACE, ...shape });
    const goal = { column: 4, row: 5 };
    const flow = flowField(world, goal, { diagonal });
    for (const { cell, cost } of costsTo(map, goal, diagonal)) {
      expect(costFrom(flow, cell)).toBeCloseTo(cost);
      if (!diagonal) expect(map.distancesTo(4, 5).at(cell.column, cell.row)).toBe(cost);
      const path = findPath(world, cell, goal, { diagonal });
      const lengths = path?.map((to, at) =>
        Math.sqrt(3 - sharedCorners(map, path[at - 1] ?? cell, to)),
      );
      expect(lengths?.reduce((sum, length) => sum + length, 0) ?? Infinity).toBeCloseTo(cost);
    }
  });

  test("the nearest open cell to a wall is the first of those the fewest steps away", async () => {
    const { map } = await playRows(["## ####", "#######", "###### ", "#######", " ##### "], [], {
      ...PLACE,
      ...shape,
    });
    const open = cellsOf(map).filter(({ column, row }) => map.isOpen(column, row));
    for (const cell of cellsOf(map)) {
      const [nearest] = open.toSorted(
        (a, b) => map.stepsBetween(a, cell) - map.stepsBetween(b, cell),
      );
      expect(map.nearestOpen(cell.column, cell.row)).toEqual(nearest);
    }
  });

  test("an entity glides to each neighbour's middle, and jumps further", async () => {
    const components = { Cell: { column: 2, row: 2 }, Position: {}, Glide: { ticks: 2 } };
    const { engine, world, map, edit } = await playRows(OPEN, [{ name: "h", components }], {
      ...PLACE,
      ...shape,
    });
    const hero = world.named("h");
    for (const direction of map.directions.flatMap((way) => [way, opposite(way)])) {
      const from = world.read(hero, Position);
      edit((map) => map.move(hero, direction));
      const { column, row } = world.read(hero, Cell);
      const to = map.centreOf(column, row);
      expect(map.directionOf(to.x - from.x, to.y - from.y)).toBe(direction);
      engine.step(1);
      expect(world.read(hero, Position)).toEqual({
        x: (from.x + to.x) / 2,
        y: (from.y + to.y) / 2,
      });
      engine.step(1);
    }
    edit((map) => map.place(hero, 4, 5));
    engine.step(1);
    expect(world.read(hero, Position)).toEqual(map.centreOf(4, 5));
  });
});

const drift = defineEach({
  name: "drift",
  components: { position: Position },
  prepare: (world) => ({ flow: flowField(world, { column: 4, row: 5 }) }),
  run({ position }, _, { flow }) {
    const way = directionAt(flow, position);
    position.x += way.x;
    position.y += way.y;
  },
});

test.each(SHAPES)("a compiled system follows a flow field across %j", async (shape) => {
  const { map } = await playRows(OPEN, [], { ...PLACE, ...shape });
  const engine = await play({
    plugins: [definePlugin({ name: "drifting", requires: [grid], update: [drift] })],
    grid: { rows: OPEN, ...PLACE, ...shape },
    entities: [{ name: "leaf", components: { Position: map.centreOf(0, 0) } }],
  });
  const { world } = engine;
  const before = hashWorld(world);
  engine.step(300);
  expect(hashWorld(world)).not.toBe(before);
  const at = world.read(world.named("leaf"), Position);
  expect(cellAtPoint(world.resource(Grid), at)).toEqual({ column: 4, row: 5 });
});

test.each([
  [{ orientation: "isometric" }, [96, -8], [112, -16], [80, -16]],
  [{ orientation: "oblique", skewX: 8 }, [20, -8], [52, -8], [28, -24]],
  [{ orientation: "staggered" }, [16, -8], [48, -8], [32, -16]],
  [
    { orientation: "hexagonal", staggerAxis: "x", staggerIndex: "even" },
    [16, -16],
    [40, -8],
    [16, -32],
  ],
] as const)("the first cells of %j lie where Tiled has them", async (shape, ...centres) => {
  const { map } = await playRows(OPEN, [], { cellSize: [32, 16], ...shape });
  const found = [map.centreOf(0, 0), map.centreOf(1, 0), map.centreOf(0, 1)];
  expect(found.map(({ x, y }) => [x, y])).toEqual(centres);
});

test("on a diamond the four arrow keys each take another side", async () => {
  const { map } = await playRows(OPEN, [], { ...PLACE, orientation: "isometric" });
  const { upRight, downRight, downLeft, upLeft } = SlantedDirection;
  const ways = [
    map.directionOf(0, 1),
    map.directionOf(1, 0),
    map.directionOf(0, -1),
    map.directionOf(-1, 0),
  ];
  expect(ways).toEqual([upRight, downRight, downLeft, upLeft]);
  expect(map.directionOf(0, 0)).toBeUndefined();
});

test("among hexagons the nearest reachable cell is the nearest to the eye", async () => {
  const { world } = await playRows(["  #", "###", "###"], [], { orientation: "hexagonal" });
  const [from, to] = [
    { column: 0, row: 0 },
    { column: 1, row: 1 },
  ];
  expect(nearestReachable(world, from, to)).toEqual({ column: 1, row: 0 });
});

test("a shape that cannot be is refused with its cause", async () => {
  await expect(playRows(["#"], [], { orientation: "hexagonal", sideLength: 2 })).rejects.toThrow(
    "a hexagon's side of 2 is longer than its cell's 1.",
  );
  await expect(playRows(["#"], [], { orientation: "oblique", skewX: 1, skewY: 1 })).rejects.toThrow(
    "flattens the cells",
  );
});
