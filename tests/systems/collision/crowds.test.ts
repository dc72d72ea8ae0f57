import fc from "fast-check";
import { Engine, Random, readScene, type World } from "tickloom";
import { Body, Collider } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { collision, nearest, overlapping } from "tickloom/systems/collision";
import { expect, test } from "vitest";
import {
  allPairs,
  colliders,
  coordinates,
  distanceTo,
  type Made,
  make,
  overlap,
  shapeOf,
  sizes,
} from "./brute-force.ts";
import { pairsIn } from "./support.ts";

const empty = await readScene({ plugins: [collision], entities: [] });
const strangers = fc.array(colliders, { maxLength: 12 });

/** A crowd of mixed sizes that does not meet itself, among a few colliders of any kind. */
function crowded(count: number, seed: number, others: readonly Made[] = []): Engine {
  const random = new Random(seed);
  const eighths = (low: number, high: number) => random.integer(low, high) / 8;
  const engine = new Engine(empty);
  engine.edit((world) => {
    for (let member = 0; member < count; member++) {
      const radius = random.chance(0.5) ? 0 : eighths(1, 12);
      const shape = { radius, width: eighths(1, 24), offsetX: eighths(-8, 8) };
      const at = { x: eighths(-160, 160), y: eighths(-160, 160) };
      world.spawn(Position(at), Collider({ ...shape, layers: 2, mask: 1 }));
    }
    for (const other of others) make(world, other);
  });
  return engine;
}

test("a crowd's contacts equal a brute-force search", () => {
  const property = fc.property(fc.nat(), strangers, (seed, others) => {
    const engine = crowded(300, seed, others);
    engine.step();
    expect(pairsIn(engine.world)).toEqual(allPairs(engine.world));
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test("a fast shot meets every member of a crowd that lies along its way", () => {
  const engine = crowded(300, 1);
  const way = { x: 0, y: 0.0625, width: 61, height: 1, radius: 0 };
  const { world } = engine;
  const onTheWay = [...world.query(Collider)].filter((id) => overlap(way, shapeOf(world, id)));
  let shot = 0;
  engine.edit(() => {
    const start = Position({ x: -30, y: way.y });
    shot = world.spawn(start, Velocity({ x: 3600 }), Collider({ trigger: true }), Body);
  });
  engine.step();
  expect(onTheWay.length).toBeGreaterThan(5);
  expect(pairsIn(world)).toEqual(onTheWay.map((id) => `${id} ${shot}`));
});

function expectBruteForce(world: World, area: ReturnType<typeof shapeOf>, within: number): void {
  const all = [...world.query(Collider)].map((id) => ({ id, shape: shapeOf(world, id) }));
  const overlaps = all.filter(({ shape }) => overlap(area, shape));
  expect(overlapping(world, area)).toEqual(overlaps.map(({ id }) => id));
  const inReach = all
    .map(({ id, shape }) => ({ id, distance: distanceTo(shape, area.x, area.y) }))
    .filter(({ distance }) => distance <= within)
    .sort((a, b) => a.distance - b.distance);
  expect(nearest(world, area, { within })).toBe(inReach[0]?.id ?? 0);
}

test("the first queries of a tick in a large crowd, and the many after, equal a brute-force search", () => {
  const radius = fc.oneof(fc.constant(0), sizes);
  const area = fc.record({ x: coordinates, y: coordinates, width: sizes, height: sizes, radius });
  const queries = fc.array(fc.tuple(area, sizes), { minLength: 12, maxLength: 12 });
  const property = fc.property(fc.nat(), strangers, queries, (seed, others, asked) => {
    crowded(1100, seed, others).edit((world) => {
      for (const [shape, within] of asked) {
        expectBruteForce(world, shape, within);
        world.despawn(nearest(world, shape, { within: Number.MAX_VALUE }));
      }
    });
  });
  fc.assert(property, { seed: 6, numRuns: 12 });
});
