import { readFileSync } from "node:fs";
import { Bounds } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { fly, timeToReach } from "tickloom/systems/ballistics";
import { describe, expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { BACKENDS, ballOf, launch, type Setting } from "./support.ts";

type Pair = { x: number; y: number };
const CASES = "tests/cases/ballistics";
const expected: Record<string, { ticks: number; ball: { Position: Pair; Velocity: Pair } }> =
  JSON.parse(readFileSync(`${CASES}/expected.json`, "utf8"));
const gravity = { y: -9.8 };

function expectNear(actual: Record<string, number>, wanted: Record<string, number>, by: number) {
  for (const key in wanted) expect(Math.abs(actual[key] - wanted[key]), key).toBeLessThan(by);
}

describe.each(BACKENDS)("on the %s backend", (backend) => {
  async function after(ticks: number, setting: Setting) {
    const engine = await launch(backend, setting);
    engine.step(ticks);
    return ballOf(engine);
  }

  test.each(Object.entries(expected))("%s ends at its closed-form values", async (name, flight) => {
    const engine = await play(`${CASES}/${name}.scene.json`, { backend });
    engine.step(flight.ticks);
    const { Position: position, Velocity: velocity } = flight.ball;
    expectNear(ballOf(engine), { ...position, vx: velocity.x, vy: velocity.y }, 0.02);
  });

  test.each([1, 0.8])(
    "at restitution %d the path is the same at any tick rate",
    async (restitution) => {
      const setting = {
        position: { x: 1, y: 10 },
        velocity: { x: 37, y: 21 },
        radius: 0.5,
        gravity: { x: 2, y: -9.8 },
        bounds: { left: -8, right: 8, bottom: 0, top: 20, restitution },
      };
      const usual = await after(600, setting);
      for (const tickRate of [1, 7, 240]) {
        expectNear(await after(10 * tickRate, { ...setting, tickRate }), usual, 0.02);
      }
    },
  );

  test("a ceiling that an arc grazes between two ticks is hit", async () => {
    const setting = { velocity: { y: 4.9 }, gravity, bounds: { top: 1 } };
    const coarse = await after(1, { ...setting, tickRate: 1 });
    expectNear(coarse, await after(100, { ...setting, tickRate: 100 }), 0.001);
    expect(coarse.y).toBeLessThan(-1);
  });

  test("elastic bodies keep their energy within 0.01% over an hour", async () => {
    const heights = [2, 3, 3.5, 4, 10, 20, 50, 100, 250, 1000];
    const scene = {
      plugins: ["ballistics"],
      resources: { Gravity: gravity, Bounds: { left: -50, right: 50, bottom: 0 } },
      entities: heights.map((y) => ({
        components: { Position: { y }, Velocity: { x: 10 }, Ballistic: { radius: 0.1 } },
      })),
    };
    const engine = await play(scene, { backend });
    const position = engine.world.columns(Position);
    const velocity = engine.world.columns(Velocity);
    for (let minute = 0; minute < 60; minute++) {
      engine.step(3600);
      engine.world.query(Position).forEach((id, index) => {
        const height = position.y[id] + velocity.y[id] ** 2 / 2 / 9.8;
        expect(Math.abs(height / heights[index] - 1)).toBeLessThan(1e-4);
        expect(Math.abs(velocity.x[id])).toBe(10);
      });
    }
  });

  test("a low hop, rounded through 12,000 bounces in an hour, stays within 0.02%", async () => {
    const setting = { position: { y: 0.5 }, radius: 0.1, gravity, bounds: { bottom: 0 } };
    const { y, vy } = await after(216_000, setting);
    expect(Math.abs((y + vy ** 2 / 2 / 9.8) / 0.5 - 1)).toBeLessThan(2e-4);
  });

  test.each([
    [0, 0],
    [0.5, 0],
    [0.9, -3],
    [0.9, 5000],
    [0.99, 300],
  ])("at restitution %d a body comes to rest on a floor at %d", async (restitution, bottom) => {
    const bounds = { bottom, restitution };
    const setting = {
      position: { y: bottom + 2 },
      velocity: { x: 1 },
      radius: 0.25,
      gravity,
      bounds,
    };
    expect(await after(9000, setting)).toMatchObject({ y: bottom + 0.25, vy: 0, vx: 1 });
  });

  test("a body rests against whichever side gravity points to", async () => {
    const bounds = { right: 3, top: 2, restitution: 0.5 };
    const ball = await after(600, { gravity: { x: 4, y: 9 }, bounds });
    expect(ball).toEqual({ x: 3, y: 2, vx: 0, vy: 0 });
  });

  test("a resting body falls when its floor is taken away", async () => {
    const engine = await launch(backend, { gravity, bounds: { bottom: 0 } });
    engine.step(10);
    expect(ballOf(engine)).toMatchObject({ y: 0, vy: 0 });
    engine.edit((world) => {
      world.resource(Bounds).bottom = -Infinity;
    });
    engine.step(60);
    expectNear(ballOf(engine), { y: -4.9, vy: -9.8 }, 0.001);
  });

  test("a body that hits the ceiling with no restitution drops from it", async () => {
    const bounds = { top: 0, restitution: 0 };
    const ball = await after(60, { velocity: { y: 50 }, gravity, bounds });
    expectNear(ball, { y: -4.9, vy: -9.8 }, 0.001);
  });

  test("a body outside the bounds starts from the nearer side", async () => {
    const bounds = { left: 0, right: 10, bottom: 0, top: 10 };
    const setting = { position: { x: -7, y: 99 }, velocity: { x: -2, y: -3 }, radius: 1, bounds };
    expectNear(await after(60, setting), { x: 3, y: 6, vx: 2, vy: -3 }, 0.001);
  });

  test("a body wider than the bounds stays in their middle, and moves along them", async () => {
    const setting = { velocity: { x: 5, y: 1 }, radius: 4, bounds: { left: 0, right: 6 } };
    expectNear(await after(60, setting), { x: 3, y: 1, vx: 0, vy: 1 }, 0.001);
  });

  test("an elastic body is exact through a million impacts in a tick", async () => {
    const setting = { velocity: { x: 1_000_001.25 }, bounds: { left: 0, right: 1 }, tickRate: 1 };
    expectNear(await after(1, setting), { x: 0.75, vx: -1_000_001.25 }, 1e-6);
  });

  test.each([1, 0.999999, 0.5])(
    "at restitution %d no speed escapes or hangs",
    async (restitution) => {
      const bounds = { left: 0, right: 1, bottom: 0, top: 1, restitution };
      const { x, y, vx, vy } = await after(20, {
        velocity: { x: 3e38, y: -1e20 },
        gravity,
        bounds,
      });
      expectNear({ x, y }, { x: 0.5, y: 0.5 }, 0.500001);
      expect(Math.abs(vx)).toBeLessThanOrEqual(Math.fround(3e38));
      expect(Math.abs(vy)).toBeLessThanOrEqual(Math.fround(1e20));
    },
  );

  test("NaN stays on its own axis", async () => {
    const engine = await launch(backend, { velocity: { y: 1 }, bounds: { left: 0, right: 1 } });
    engine.edit((world) => world.set(world.named("ball"), Velocity, { x: Number.NaN }));
    engine.step(60);
    expect(ballOf(engine)).toEqual({ x: Number.NaN, vx: Number.NaN, y: expect.closeTo(1), vy: 1 });
  });
});

test("timeToReach gives the first meeting with a wall, or Infinity", () => {
  expect(timeToReach(10, 5, 0)).toBe(2);
  expect(timeToReach(3, 4, -2)).toBe(1);
  expect(timeToReach(0, -3, 2)).toBe(3);
  expect([timeToReach(5, 4, -2), timeToReach(1, -1, 0)]).toEqual([Infinity, Infinity]);
});

test("fly moves one axis for any time", () => {
  const flight = { position: 4, velocity: 0, acceleration: -2, low: 0, high: 9, restitution: 0.5 };
  fly(flight, 3);
  expect(flight).toMatchObject({ position: 1, velocity: 0 });
});

test("bounds whose sides are swapped are refused, at their place in the scene", async () => {
  await expect(launch("simd", { bounds: { bottom: 600, top: 0 } })).rejects.toThrow(
    /resources\.Bounds: "bottom" \(600\) is above "top" \(0\)/,
  );
});
