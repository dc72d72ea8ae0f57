import { type EngineOptions, hashWorld } from "tickloom";
import { Velocity } from "tickloom/components/motion";
import { nodeThreads } from "tickloom/io/node";
import { expect, test } from "vitest";
import { drag } from "../../docs/examples/drag.ts";
import { Spark, sparks } from "../../docs/examples/sparks.ts";
import { play } from "../support/play.ts";

const crowd = { Velocity: { x: { between: [-9, 9] }, y: { between: [-9, 9] } } };
const airy = (options: EngineOptions = {}) =>
  play(
    {
      plugins: [drag],
      tickRate: 2,
      resources: { Air: { drag: 0.01 } },
      entities: [
        { components: { Velocity: { x: 200, y: -400 } } },
        { components: { Velocity: { x: 200 }, IsStreamlined: {} } },
        { count: 70_001, pool: true, components: crowd },
      ],
    },
    options,
  );

test("drag slows all but the streamlined", async () => {
  const engine = await airy();
  engine.step();
  expect([1, 2].map((id) => engine.world.read(id, Velocity))).toEqual([
    { x: 199, y: -398 },
    { x: 200, y: 0 },
  ]);
});

test("drag gives one hash as its twin, on SIMD, and on threads", async () => {
  const threads = nodeThreads(3);
  const shared = await airy({ threads });
  const workersTookPart = () => shared.step(5) > 0 && threads.slicesByWorkers > 0;
  await expect.poll(workersTookPart, { timeout: 30_000, interval: 20 }).toBe(true);
  for (const backend of ["scalar", "simd"] as const) {
    const alone = await airy({ backend });
    alone.step(shared.tick);
    expect(hashWorld(alone.world)).toBe(hashWorld(shared.world));
  }
  shared.stop();
});

test("sparks come in showers until their pool is full, and go when cold", async () => {
  const engine = await play({
    plugins: [sparks],
    prefabs: { spark: { components: { Spark: {} } } },
    entities: [{ prefab: "spark", count: 0, pool: 1200 }],
  });
  const counts = [1, 2, 3].map(() => engine.step() && engine.world.entityCount);
  expect(counts).toEqual([500, 1000, 1200]);
  engine.step(3);
  const { heat } = engine.world.columns(Spark);
  expect(engine.world.entityCount).toBeLessThan(1200);
  expect(engine.world.query(Spark).every((id) => heat[id] > 0)).toBe(true);
});
