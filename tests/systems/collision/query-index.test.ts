import {
  defineComponent,
  definePlugin,
  defineSystem,
  Engine,
  Random,
  readScene,
  restore,
  Snapshot,
  verifyRun,
  type World,
} from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import {
  castRay,
  castRayInto,
  collision,
  kNearest,
  kNearestInto,
  nearest,
  overlapping,
  overlappingInto,
  type Point,
  type Reach,
} from "tickloom/systems/collision";
import { expect, test } from "vitest";
import { keepApart } from "../../../docs/excerpts/queries.ts";
import { distanceTo, overlap, type Shape } from "./brute-force.ts";

const IsRare = defineComponent("IsRare");
const rarity = definePlugin({ name: "rarity", requires: [collision], components: [IsRare] });
const empty = await readScene({ plugins: [rarity], entities: [] });

const eighths = (random: Random, low: number, high: number) =>
  random.integer(low * 8, high * 8) / 8;
const around = (random: Random, x: number, y: number, spread: number) => ({
  x: x + eighths(random, -spread, spread),
  y: y + eighths(random, -spread, spread),
});

const PLACES: Record<string, (random: Random) => Point> = {
  "spread evenly": (random) => around(random, 0, 0, 60),
  "in far clumps": (random) =>
    around(random, random.pick([0, 1e4, -1e6]), random.pick([0, 1e5]), 6),
  "at a few points": (random) => ({ x: random.integer(0, 2) * 4, y: 0 }),
  "out of all range": (random) =>
    around(random, random.pick([0, 0, 0, 0, 1e9, -1e30, Number.NaN, Infinity]), 0, 30),
};

function spawn(world: World, random: Random, at: Point, owners: number[]): number {
  const size = () => random.pick([1 / 1024, 0.25, 0.5, 1, 1, 1, 1, 2, 3, 40]);
  const collider = Collider({
    radius: random.chance(0.5) ? size() : 0,
    width: size(),
    height: size(),
    layers: random.pick([1, 1, 1, 1, 2, 0, 0x8000_0000]),
    trigger: random.chance(0.2),
    partOf: random.chance(0.1) ? random.pick(owners) : 0,
  });
  return world.spawn(Position(at), collider, ...(random.chance(0.2) ? [IsStatic] : []));
}

function change(world: World, random: Random, place: () => Point, owners: number[]): void {
  const id = random.pick([...world.query(Collider)]);
  const toggle = (tag: typeof IsRare) =>
    world.has(id, tag) ? world.remove(id, tag) : world.add(id, tag);
  random.pick([
    () => spawn(world, random, place(), owners),
    () => world.despawn(id),
    () => world.set(id, Position, place()),
    () => world.set(id, Collider, { radius: 5, layers: 2 }),
    () => world.columns(Collider).partOf.set(id, random.pick(owners)),
    () => toggle(IsRare),
    () => toggle(IsStatic),
  ])();
}

function passing(world: World, filter: Reach) {
  const { x, y } = world.columns(Position);
  const { width, height, radius, layers, trigger, partOf } = world.columns(Collider);
  return [...world.query(Collider)]
    .map((id) => ({
      id,
      entity: partOf.get(id) || id,
      shape: { x: x[id], y: y[id], width: width[id], height: height[id], radius: radius[id] },
    }))
    .filter(({ id, shape }) => Number.isFinite(shape.x) && layers[id] & (filter.mask ?? -1))
    .filter(({ id }) => filter.triggers !== false || !trigger[id])
    .filter(({ id, entity }) => id !== filter.except && entity !== filter.except)
    .filter(({ entity }) => !filter.with || world.has(entity, filter.with));
}

/** For a direction of length 1 that follows neither axis. */
function distanceAlong({ x, y, width, height, radius }: Shape, from: Point, way: Point): number {
  const [dx, dy] = [x - from.x, y - from.y];
  const along = dx * way.x + dy * way.y;
  const halfChord = Math.sqrt(radius ** 2 - (dx * way.y - dy * way.x) ** 2);
  const [reachX, reachY] = [Math.abs(width / 2 / way.x), Math.abs(height / 2 / way.y)];
  const enter = radius ? along - halfChord : Math.max(dx / way.x - reachX, dy / way.y - reachY);
  const leave = radius ? along + halfChord : Math.min(dx / way.x + reachX, dy / way.y + reachY);
  return enter <= leave && leave > 0 ? Math.max(0, enter) : Infinity;
}

function expectBruteForce(world: World, random: Random, at: Point): void {
  const filter = {
    mask: random.pick([undefined, undefined, 2, 0x8000_0001]),
    with: random.chance(0.3) ? IsRare : undefined,
    except: random.integer(0, 5),
    triggers: random.chance(0.8),
    within: random.pick([undefined, 0, 7]),
  };
  const all = passing(world, filter);
  const limit = filter.within ?? Number.MAX_VALUE;

  const area = { ...at, radius: random.pick([0, 3, 90]), width: 5, height: 2 };
  const inArea = all.filter(({ shape }) => overlap(area, shape)).map(({ entity }) => entity);
  expect(overlapping(world, area, filter).join()).toBe(
    [...new Set(inArea)].sort((a, b) => a - b).join(),
  );

  const byDistance = all
    .map(({ entity, shape }) => ({ entity, distance: distanceTo(shape, at.x, at.y) }))
    .filter(({ distance }) => distance <= limit)
    .sort((a, b) => a.distance - b.distance || a.entity - b.entity);
  const entities = [...new Set(byDistance.map(({ entity }) => entity))];
  const k = random.pick([1, 5, 100]);
  expect(nearest(world, at, filter)).toBe(entities[0] ?? 0);
  expect(kNearest(world, at, k, filter).join()).toBe(entities.slice(0, k).join());

  const turn = random.between(0, 2 * Math.PI);
  const way = { x: Math.cos(turn), y: Math.sin(turn) };
  const from = { x: at.x + 0.03, y: at.y + 0.07 };
  const first = Math.min(...all.map(({ shape }) => distanceAlong(shape, from, way)));
  const hit = castRay(world, from, way, filter);
  // So far out, a start inside a collider may count as one on its surface.
  if (first === 0 && Math.abs(at.x) + Math.abs(at.y) > 1000) return;
  if (first > limit) expect(hit).toBeUndefined();
  else expect(hit?.distance).toBeCloseTo(first, 4);
}

test.each(Object.keys(PLACES))(
  "among colliders %s, queries between changes and rewinds equal a brute-force search",
  (name) => {
    for (const count of [40, 1400]) {
      const random = new Random(count);
      const place = () => PLACES[name](random);
      const engine = new Engine(empty);
      const owners: number[] = [];
      engine.edit((world) => {
        owners.push(world.spawn(IsRare), world.spawn());
        for (let made = 0; made < count; made++) spawn(world, random, place(), owners);
      });
      const start = new Snapshot(engine.world);
      for (let round = 0; round < 2; round++) {
        engine.edit((world) => {
          for (let step = 0; step < 20; step++) {
            const at = place();
            expectBruteForce(world, random, Math.abs(at.x) < 1e7 ? at : { x: 0, y: at.y });
            for (let left = random.pick([1, 3, 40]); left > 0; left--) {
              change(world, random, place, owners);
              if (random.chance(0.5)) nearest(world, at, { with: IsRare });
            }
          }
        });
        restore(engine, start);
      }
    }
  },
);

/** Circles of radius 1, ten apart along the x axis. */
function row(count: number): Engine {
  const engine = new Engine(empty);
  engine.edit((world) => {
    for (let x = 0; x < count; x++) world.spawn(Position({ x: 10 * x }), Collider({ radius: 1 }));
  });
  return engine;
}

test("the forms without garbage write what fits, and say how much that is", () => {
  const { world } = row(5);
  const ids = new Uint32Array(3);
  expect(overlappingInto(world, { x: 40, y: 0, radius: 10 }, ids)).toBe(2);
  expect([...ids]).toEqual([4, 5, 0]);
  expect(overlappingInto(world, { x: 40, y: 0, radius: Infinity }, ids, { except: 2 })).toBe(3);
  expect([...ids]).toEqual([1, 3, 4]);
  expect(kNearestInto(world, { x: 29, y: 0 }, ids)).toBe(3);
  expect([...ids]).toEqual([4, 3, 5]);
  expect(kNearestInto(world, { x: 29, y: 0 }, ids, { within: 1 })).toBe(1);

  const hit = {};
  expect(castRayInto(world, { x: 5, y: 0 }, { x: 1, y: 0 }, hit)).toBe(hit);
  expect(castRayInto(world, { x: 5, y: 0 }, { x: 0, y: 1 }, hit)).toBeUndefined();
  expect(hit).toMatchObject({ entity: 2, collider: 2, distance: 4, x: 9, y: 0, normalX: -1 });
});

test("the manual's example steers away from the neighbours within its reach", () => {
  row(9).edit((world) => {
    for (const id of [1, 5]) world.add(id, Velocity);
    keepApart.run(world);
    expect(world.read(1, Velocity).x).toBeCloseTo(-(10 + 20 + 30 + 40) / 60);
    expect(world.read(5, Velocity).x).toBeCloseTo(0);
  });
});

test("kNearest takes any whole number, or Infinity for all", () => {
  const { world } = row(3);
  const at = { x: 15, y: 0 };
  expect(kNearest(world, at, 0)).toEqual([]);
  expect(kNearest(world, at, Infinity)).toEqual([2, 3, 1]);
  for (const k of [-1, 1.5, Number.NaN]) {
    expect(() => kNearest(world, at, k)).toThrow(`a whole number of entities from 0 up, not ${k}.`);
  }
});

test("a collider with a radius of NaN is never the nearest, and no ray hits at Infinity", () => {
  const engine = row(2);
  engine.edit((world) => world.set(1, Collider, { radius: Number.NaN }));
  expect(nearest(engine.world, { x: 0, y: 0 })).toBe(2);
  const pastItsCorner = [{ x: 8.5, y: 0 }, { x: 1, y: 1 }, { within: Infinity }] as const;
  expect(castRay(engine.world, ...pastItsCorner)).toBeUndefined();
});

test("a collider that a system moves a little through its columns is measured where it is", () => {
  row(2).edit((world) => {
    const middle = { x: 5, y: 0 };
    expect(nearest(world, middle)).toBe(1);
    world.columns(Position).x[2] -= 0.5;
    expect(nearest(world, middle)).toBe(2);
    expect(castRay(world, middle, { x: 1, y: 0 })?.distance).toBeCloseTo(3.5);
  });
});

test("a crowd that is moved through its columns between queries keeps the state rule", async () => {
  const gather = defineSystem({
    name: "gather",
    run(world) {
      const { x } = world.columns(Position);
      for (let id = 1; id < 30; id++) {
        x[id + 1] = 1000 * id;
        x[id] += overlapping(world, { x: 1000 * id, y: 0, radius: 1 }).length;
      }
    },
  });
  const plugin = definePlugin({ name: "gather", requires: [collision], update: [gather] });
  const components = { Position: { x: { between: [-9000, -9] } }, Collider: {} };
  const scene = await readScene({ plugins: [plugin], entities: [{ count: 1000, components }] });
  expect((await verifyRun(scene, { ticks: 3 })).divergence).toBeUndefined();
});
