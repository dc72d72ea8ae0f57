import * as T from "tickloom";
import { defineEach } from "tickloom";
import { describe, expect, test } from "vitest";
import { bare } from "../support/bare.ts";
import { BODIES } from "./bodies.ts";
import {
  IsHidden,
  Met,
  nearEach,
  outcomeOf,
  type Pair,
  type Point,
  Prey,
  Seen,
  Sight,
  Spot,
  scatter,
  start,
  Tile,
} from "./crowds.ts";
import { threadsThatWait } from "./fuzz/threads.ts";

const components = { seen: Seen };
const within = (world: T.World) => world.resource(Sight).range;
const neighbours = { at: Spot, within, components };
const everyone = { components, neighbours };

function note(seen, other: T.Neighbour): void {
  seen.count++;
  seen.sum += other.id;
  seen.trail = Math.imul(seen.trail, 31) + other.id;
}

function noteAll({ seen }, context: T.EachContext): void {
  for (const other of context.neighbours) note(seen, other);
}

const census: Pair = [defineEach({ name: "all", components, neighbours, run: noteAll }), everyone];
const census32: Pair = [
  defineEach({ name: "all", components, neighbours, precision: "f32", run: noteAll }),
  everyone,
];

const sumOf = (numbers: number[]) => numbers.reduce((sum, one) => sum + one, 0);
const line = (count: number, dx: number, dy: number) =>
  Array.from({ length: count }, (_, index): Point => [index * dx, index * dy]);
const ROW = line(5, 6, 0);
/** Entities whose distance is about the range, at cells' edges and where the grid changes its step. */
const EDGES = [0, 1, -1, 2 ** 27, 2 ** 28, -(2 ** 28), 2 ** 29, 2 ** 40].flatMap((cell) =>
  [-10, -9.999999, -5, -1e-9, 0, 4.9, 9.999999, 10].flatMap((step): Point[] => {
    const at = cell * 10 * (1 + 1 / 1024) + step;
    return [
      [at, 3],
      [3, at],
    ];
  }),
);
const WILD = [Number.NaN, Infinity, -Infinity, Number.MAX_VALUE, -1e300, 1e39, 0, -0, 1];

describe.each<[string, Point[], number?]>([
  ["alone", [[1, 1]]],
  ["even", scatter(300, 100)],
  ["sparse", scatter(300, 700)],
  ["at one point", line(40, 0, 0)],
  ["in clumps far apart", [-1e6, 0, 3e4, 1e9].flatMap((at) => scatter(50, 40, [at, at % 7]))],
  ["tall and thin", scatter(300, 3000).map(([x, y]) => [x / 200, y])],
  ["in a row with one stray", [...line(200, 3, 0), [1e15, 0]]],
  ["in rows that share a band", line(60, 0, 10 * (1 + 1 / 1024) * 64).concat(scatter(30, 30))],
  ["over a huge area", scatter(100, 1e13).flatMap(([x, y]) => scatter(3, 12, [x, y]))],
  ["at the edges of cells", EDGES],
  [
    "at NaN, infinities and extremes",
    WILD.flatMap((x) =>
      WILD.flatMap((y) => [
        [x, y],
        [x, y],
      ]),
    ),
  ],
  ["with a range of 0", line(5, 0, 0), 0],
  ["with a tiny range", scatter(60, 1e-21), 2e-22],
  ["with an endless range", [...scatter(30, 1e9), [Number.NaN, 0], [0, Infinity]], Infinity],
])("a crowd %s", (_, points, range = 10) => {
  test.each([
    ["the default precision", census, BODIES, undefined],
    ["f32", census32, BODIES.slice(1), Math.fround],
  ])("finds the pairs that brute force does, in %s", async (_, pair, bodies, round) => {
    const { ids, seen } = await outcomeOf(pair, { points, range }, bodies);
    const expected = nearEach(points, range, round).map((near) => near.map((index) => ids[index]));
    expect(seen.map(({ count, sum }) => [count, sum])).toEqual(
      expected.map((near) => [near.length, sumOf(near)]),
    );
  });
});

const listing: Pair = [
  defineEach({
    name: "list",
    components,
    neighbours,
    run(_, { id, neighbours, emit }) {
      for (const other of neighbours) if (id % 4 === 1) emit(Met, { by: id, other: other.id });
    },
  }),
  everyone,
];

test("neighbours come by row, then by column, then by id", async () => {
  const points: Point[] = [
    [1, 1],
    [2, -1],
    [6, 1],
    [3, 2],
    [2, 2],
    [-3, 0],
  ];
  const { ids, met } = await outcomeOf(listing, { points });
  const order = met.filter(([by]) => by === ids[0]).map(([, other]) => ids.indexOf(other));
  expect(order).toEqual([1, 5, 3, 4, 2]);
});

test("events from the loop arrive once each, in order of id", async () => {
  const points = scatter(100, 60);
  const { ids, met } = await outcomeOf(listing, { points });
  const expected = nearEach(points, 10).flatMap((near, index) =>
    ids[index] % 4 === 1 ? near.map(() => ids[index]) : [],
  );
  expect(met.map(([by]) => by)).toEqual(expected);
});

test("a neighbour, and the entity's own position, are as they were when the system began", async () => {
  const options = { components: { seen: Seen, spot: Spot }, neighbours };
  const system = defineEach({
    name: "move",
    components: { seen: Seen, spot: Spot },
    neighbours,
    run({ seen, spot }, { neighbours }) {
      spot.x += 1000;
      seen.count = 7;
      for (const other of neighbours) {
        seen.sum += other.dx + other.dy + other.distanceSquared;
        seen.trail += other.seen.count;
      }
    },
  });
  const { seen } = await outcomeOf([system, options], { points: ROW });
  expect(seen.map(({ sum }) => sum)).toEqual([42, 72, 72, 72, 30]);
  expect(seen.map(({ trail }) => trail)).toEqual([0, 0, 0, 0, 0]);
});

describe("looking at another set", () => {
  const prey = { at: Spot, within, components: { prey: Prey }, without: [IsHidden] };
  const hunt = defineEach({
    name: "hunt",
    components,
    neighbours: prey,
    run({ seen }, { neighbours }) {
      for (const { prey, id } of neighbours) {
        seen.count++;
        seen.sum += id;
        seen.trail += prey.kind === "vole" ? prey.worth : prey.marks[id & 1];
      }
    },
  });
  const pair: Pair = [hunt, { components, neighbours: prey }];

  test("finds those with its components, less the hidden, the disabled and itself", async () => {
    const points = scatter(240, 90);
    const others = (index: number) => ({
      ...(index % 3 === 0 && { Seen: {} }),
      ...(index % 2 === 0 && {
        Prey: { kind: index % 4 ? "vole" : "hare", worth: 5, marks: [100, 100] },
      }),
      ...(index % 10 === 0 && { IsHidden: {} }),
      ...(index % 14 === 0 && index % 3 !== 0 && { Disabled: {} }),
    });
    const isPrey = (index: number) =>
      index % 2 === 0 && index % 10 !== 0 && !("Disabled" in others(index));
    const { ids, seen } = await outcomeOf(pair, { points, others });
    const expected = nearEach(points, 10)
      .filter((_, index) => index % 3 === 0)
      .map((near) => near.filter(isPrey))
      .map((near) => [
        sumOf(near.map((index) => ids[index])),
        sumOf(near.map((index) => (index % 4 ? 5 : 100))),
      ]);
    expect(seen.map(({ sum, trail }) => [sum, trail])).toEqual(expected);
  });

  test("finds nobody in an empty one", async () => {
    const { seen } = await outcomeOf(pair, { points: ROW });
    expect(seen.map(({ count }) => count)).toEqual([0, 0, 0, 0, 0]);
  });

  test("forgets those who have gone", async () => {
    const cull = defineEach({
      name: "cull",
      components,
      neighbours: prey,
      run({ seen }, { neighbours, despawn }) {
        for (const other of neighbours) {
          seen.count++;
          return despawn(other.id);
        }
      },
    });
    const others = (index: number) => (index === 0 ? { Seen: {} } : { Prey: {} });
    const setup = { points: line(4, 1, 0), others };
    const { seen } = await outcomeOf([cull, pair[1]], setup, BODIES, 6);
    expect(seen[0].count).toBe(3);
  });
});

test("a loop can stop early, and can be repeated and nested", async () => {
  function countUpTo(most: number, others: Iterable<T.Neighbour>): number {
    let count = 0;
    for (const _ of others) if (++count === most) break;
    return count;
  }
  const system = defineEach({
    name: "loops",
    components,
    neighbours,
    run({ seen }, { neighbours }) {
      seen.count = countUpTo(3, neighbours);
      outer: for (const one of neighbours) {
        for (const another of neighbours) {
          if (another.id === one.id) continue outer;
          seen.sum++;
        }
      }
      let nearest: T.Neighbour | undefined;
      for (const other of neighbours) {
        if (!nearest || other.distanceSquared < nearest.distanceSquared) nearest = other;
      }
      if (nearest) seen.trail = nearest.id;
    },
  });
  const points = scatter(150, 110);
  const { ids, seen } = await outcomeOf([system, everyone], { points });
  const expected = nearEach(points, 10).map((near, self) => {
    const distance = (index: number) =>
      Math.hypot(...points[index].map((n, i) => n - points[self][i]));
    return {
      id: ids[self],
      count: Math.min(near.length, 3),
      sum: Math.abs(near.length * (near.length - 1)) / 2,
      trail: ids[near.toSorted((a, b) => distance(a) - distance(b))[0]] ?? 0,
    };
  });
  expect(seen).toEqual(expected);
});

test("positions may be whole numbers", async () => {
  const onTiles = { at: Tile, within: 3 };
  const system = defineEach({ name: "tiles", components, neighbours: onTiles, run: noteAll });
  const points = scatter(80, 20).map(([x, y]): Point => [Math.floor(x), 2 ** 31 + Math.floor(y)]);
  const others = (index: number) => ({
    Seen: {},
    Tile: { x: points[index][0], y: points[index][1] },
  });
  const { seen } = await outcomeOf([system, { components, neighbours: onTiles }], {
    points,
    others,
  });
  expect(seen.map(({ count }) => count)).toEqual(nearEach(points, 3).map(({ length }) => length));
});

test.each(BODIES)("a range that is no distance is an error on the %s body", async (body) => {
  for (const range of [-1, Number.NaN]) {
    const { engine } = await start(body, census, { points: ROW, range });
    expect(() => engine.step()).toThrow(`"within" is ${range}. Give a distance of 0 or more.`);
  }
});

test("with no build step, bad options are refused by the system's name", () => {
  const define = (options: object) => () =>
    T.defineEach.call(undefined, { name: "all", components, neighbours: options, run: noteAll });
  expect(define({ at: Seen, within: 1 })).toThrow(/"all", "at" takes a component with the numbers/);
  expect(define({ ...neighbours, components: { dx: Seen } })).toThrow(/its own "dx"/);
});

test("threads share the sort and the search of a large crowd, with the same bits", async () => {
  const anywhere = { between: [-900, 900] };
  const entities = [
    { count: 40_000, components: { Spot: { x: anywhere, y: anywhere }, Seen: {} } },
  ];
  const parts = { components: [Spot, Seen], resources: [Sight], update: [census32[0]] };
  const threads = threadsThatWait(3);
  const hashes = [];
  for (const options of [{ backend: "scalar" }, {}, { threads }] as const) {
    const engine = await bare(parts, { entities }, options);
    engine.step(2);
    hashes.push(T.hashWorld(engine.world));
    if ("threads" in options) expect(census32[0].report(engine.world).threads).toBe(3);
    engine.stop();
  }
  expect(hashes).toEqual([hashes[0], hashes[0], hashes[0]]);
  // In each tick the search has 20 slices, and four other passes have 5. The engine takes one of each.
  expect(threads.slicesByWorkers).toBe(2 * (19 + 4 * 4));
});
