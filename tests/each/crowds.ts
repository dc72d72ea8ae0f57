// Crowds for the tests of `neighbours`, and who is near whom in them, by trying every pair.
import * as T from "tickloom";
import { expect, vi } from "vitest";
import { bare } from "../support/bare.ts";
import { BODIES, type Body } from "./bodies.ts";

export const Spot = T.defineComponent("Spot", { x: T.f64(), y: T.f64() });
export const Tile = T.defineComponent("Tile", { x: T.i16(), y: T.u32() });
export const Seen = T.defineComponent("Seen", {
  count: T.u32(),
  /** Of the neighbours' ids, whatever their order. */
  sum: T.f64(),
  /** Of the same ids, in their order. */
  trail: T.i32(),
});
export const Prey = T.defineComponent("Prey", {
  worth: T.u8(),
  kind: T.oneOf(T.defineEnum(["hare", "vole"])),
  marks: T.array(T.i16(), 2),
  label: T.text(),
});
export const IsHidden = T.defineComponent("IsHidden");
export const Sight = T.defineResource("Sight", { range: T.f64(10) });
export const Met = T.defineEvent("Met", { by: T.f64(), other: T.f64() });

export type Point = readonly [x: number, y: number];

/** A system, and the options that would define it with no build step. */
export type Pair = readonly [compiled: T.System, options: object];

export interface Setup {
  readonly points: readonly Point[];
  readonly range?: number;
  /** What the entity at an index has beside a `Spot`. */
  readonly others?: (index: number) => object;
  readonly options?: T.EngineOptions;
}

export async function start(body: Body, [compiled, each]: Pair, setup: Setup) {
  const { points, range = 10, others = () => ({ Seen: {} }), options } = setup;
  const { name, perEntity: run } = compiled as T.System & { perEntity: unknown };
  const system =
    body === "source" ? T.defineEach.call(undefined, { name, run, ...each }) : compiled;
  const met: number[][] = [];
  const engine = await bare(
    {
      components: [Spot, Tile, Seen, Prey, IsHidden],
      resources: [Sight],
      events: [Met],
      watchers: [T.watch(Met, (_, { by, other }) => void met.push([by, other]))],
      update: [system],
    },
    { entities: points.map((_, index) => ({ components: { Spot: {}, ...others(index) } })) },
    { backend: body === "simd" ? "simd" : "scalar", ...options },
  );
  const { world } = engine;
  // A scene cannot hold NaN or an infinity.
  const ids = Array.from(world.find(Spot));
  const { x, y } = world.columns(Spot);
  for (const [index, id] of ids.entries()) [x[id], y[id]] = points[index];
  world.state.store(Sight).column("range").data[0] = range;
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(system.report(world).body).toBe(body);
  warn.mockRestore();
  return { engine, world, ids, met };
}

/** Steps each body, and gives what they all agree on. */
export async function outcomeOf(pair: Pair, setup: Setup, bodies = BODIES, ticks = 1) {
  const outcomes = [];
  for (const body of bodies) {
    const { engine, world, ids, met } = await start(body, pair, setup);
    engine.step(ticks);
    const seen = Array.from(world.find(Seen), (id) => ({ id, ...world.read(id, Seen) }));
    outcomes.push({ ids, seen, met, hash: T.hashWorld(world) });
  }
  expect(outcomes).toEqual(bodies.map(() => outcomes[0]));
  return outcomes[0];
}

/** For each point, the indexes of the others that are nearer than `range`. */
export function nearEach(points: readonly Point[], range: number, round = (n: number) => n) {
  const square = (n: number) => round(n * n);
  const apart = (a: number, b: number) => square(round(round(a) - round(b)));
  return points.map(([x, y], self) => {
    const near: number[] = [];
    for (let index = 0; index < points.length; index++) {
      const distanceSquared = round(apart(points[index][0], x) + apart(points[index][1], y));
      if (index !== self && distanceSquared < square(round(range))) near.push(index);
    }
    return near;
  });
}

export function scatter(count: number, side: number, [x, y]: Point = [0, 0], seed = 1): Point[] {
  const random = new T.Random(seed, count);
  const along = () => (random.float() - 0.5) * side;
  return Array.from({ length: count }, () => [x + along(), y + along()]);
}
