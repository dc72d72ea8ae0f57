import fc from "fast-check";
import { type Engine, hashWorld, Timeline } from "tickloom";
import { Ballistic } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { BACKENDS } from "./support.ts";

const between = (low: number, high: number) => ({ between: [low, high] });
const tenths = (min: number, max: number) =>
  fc.integer({ min: min * 10, max: max * 10 }).map((whole) => whole / 10);

function crowd(count: number, speed: number, pool: boolean) {
  const components = {
    Position: { x: between(-12, 12), y: between(-12, 12) },
    Velocity: { x: between(-speed, speed), y: { pick: [0, speed, -speed / 3] } },
    Ballistic: { radius: { pick: [0, 0.1, 0.7, 6] } },
  };
  return { count, components, ...(pool && { pool }) };
}

const scenes = fc.record({
  plugins: fc.constant(["ballistics"]),
  seed: fc.nat(),
  tickRate: fc.constantFrom(1, 10, 60, 144),
  resources: fc.record({
    Gravity: fc.record({ x: tenths(-20, 20), y: tenths(-900, 900) }, { requiredKeys: [] }),
    Bounds: fc.record(
      {
        left: tenths(-10, 0),
        right: tenths(0.1, 10),
        bottom: tenths(-10, 0),
        top: tenths(0.1, 10),
        restitution: fc.constantFrom(0, 0.3, 0.9, 0.9999, 1),
      },
      { requiredKeys: [] },
    ),
  }),
  entities: fc.array(
    fc
      .tuple(fc.integer({ min: 1, max: 90 }), fc.constantFrom(0, 0.01, 9, 4000, 3e38), fc.boolean())
      .map((parts) => crowd(...parts)),
    { minLength: 1, maxLength: 3 },
  ),
});

/** Takes bodies out of the kernel in each possible way, and gives others any bits at all. */
function disturb(engine: Engine, values: readonly number[]): void {
  engine.edit((world) => {
    const columns = [Position, Velocity, Ballistic].flatMap((component) =>
      Object.values<Float32Array>(world.columns(component as typeof Position)),
    );
    for (const id of world.query(Ballistic)) {
      const fate = world.random.integer(0, 15);
      if (fate === 0) world.despawn(id);
      else if (fate === 1) world.disable(id);
      else if (fate === 2) world.remove(id, Ballistic);
      else if (fate < 6) world.random.pick(columns)[id] = world.random.pick(values);
    }
  });
}

test("SIMD and the scalar body give the same hash", async () => {
  const anyFloats = fc.array(fc.float()).map((floats) => [...floats, -0, Number.NaN, Infinity]);
  await fc.assert(
    fc.asyncProperty(scenes, anyFloats, async (scene, values) => {
      const [simd, scalar] = await Promise.all(BACKENDS.map((backend) => play(scene, { backend })));
      for (let round = 0; round < 3; round++) {
        for (const engine of [simd, scalar]) engine.step(25);
        expect(hashWorld(simd.world)).toBe(hashWorld(scalar.world));
        for (const engine of [simd, scalar]) disturb(engine, values);
      }
    }),
    { seed: 2, numRuns: 200 },
  );
});

test.each(BACKENDS)("on the %s backend only enabled bodies move", async (backend) => {
  const components = { Position: {}, Velocity: { x: 60 }, Ballistic: {} };
  const scene = { plugins: ["ballistics"], entities: [{ count: 200, pool: true, components }] };
  const engine = await play(scene, { backend });
  const ids = [...engine.world.query(Ballistic)];
  const keeps = (index: number) => index % 7 === 0 && (index < 64 || index > 130);
  engine.step();
  engine.edit((world) => {
    for (const id of ids.filter((_, index) => !keeps(index))) {
      if (id % 2) world.disable(id);
      else world.remove(id, Ballistic);
    }
  });
  engine.step(2);
  const { x } = engine.world.columns(Position);
  expect(ids.map((id) => Math.round(x[id]))).toEqual(ids.map((_, index) => (keeps(index) ? 3 : 1)));
});

test("bodies rewind and run on to the same hash", async () => {
  const resources = { Gravity: { y: -9.8 }, Bounds: { bottom: -12, restitution: 0.8 } };
  const engine = await play({ plugins: ["ballistics"], resources, entities: [crowd(99, 9, true)] });
  const timeline = new Timeline(engine);
  engine.step(300);
  const hash = hashWorld(engine.world);
  timeline.seek(70);
  expect(hashWorld(engine.world)).not.toBe(hash);
  engine.step(230);
  expect(hashWorld(engine.world)).toBe(hash);
});
