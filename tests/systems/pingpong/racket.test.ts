import fc from "fast-check";
import { Position, Velocity } from "tickloom/components/motion";
import { Missed, RacketHit, WallHit } from "tickloom/components/pingpong";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

interface Setup {
  /** Position, then velocity. */
  ball: [x: number, y: number, velocityX: number, velocityY: number];
  radius?: number;
  left?: number;
  racketVelocity?: number;
  gravity?: number;
  tickRate?: number;
}

/** Walls at ±50, and a racket of 10 by 2 whose top is at 12. */
async function court(setup: Setup) {
  const { ball, radius = 1, left = 0, racketVelocity = 0, gravity = 0, tickRate = 10 } = setup;
  const engine = await play({
    plugins: ["pingpong"],
    tickRate,
    capacity: 16,
    resources: { Gravity: { y: gravity }, Bounds: { left: -50, right: 50, bottom: 0 } },
    entities: [
      {
        components: {
          Position: { x: ball[0], y: ball[1] },
          Velocity: { x: ball[2], y: ball[3] },
          Ball: { radius },
        },
      },
      {
        components: {
          Position: { x: left, y: 10 },
          Velocity: { x: racketVelocity },
          Racket: { width: 10, height: 2, axis: "" },
        },
      },
    ],
  });
  const events: string[] = [];
  const hits: { x: number; y: number; offset: number; normalY: number }[] = [];
  engine.watch(RacketHit, (hit) => hits.push(hit));
  for (const type of [RacketHit, WallHit, Missed]) engine.watch(type, () => events.push(type.name));
  const state = () => [Position, Velocity].flatMap((c) => Object.values(engine.world.read(1, c)));
  return { engine, events, hits, state, racketLeft: () => engine.get(2, Position).x };
}

const close = (values: number[]) => values.map((value) => expect.closeTo(value, 3));

test.each<[string, Setup, number[], string[]]>([
  ["the top, however fast", { ball: [5, 113, 0, -3000] }, [5, 213, 0, 3000], ["RacketHit"]],
  ["the left side", { ball: [-3, 11, 50, 0] }, [-4, 11, -50, 0], ["RacketHit"]],
  ["the right side", { ball: [13, 11, -50, 0] }, [14, 11, 50, 0], ["RacketHit"]],
  ["the underside", { ball: [5, 7, 0, 50] }, [5, 6, 0, -50], ["RacketHit"]],
  [
    "a corner, which only its radius reaches",
    { ball: [-Math.SQRT1_2, 14 + Math.SQRT1_2, 0, -50] },
    [-3 - Math.SQRT1_2, 12 + Math.SQRT1_2, -50, 0],
    ["RacketHit"],
  ],
  ["nothing, a hair beyond its radius", { ball: [-1.001, 14, 0, -50] }, [-1.001, 9, 0, -50], []],
  [
    "nothing, where a square corner would stick out",
    { ball: [-2.8, 10.8, 40, 40] },
    [1.2, 14.8, 40, 40],
    [],
  ],
  [
    "a side that moves into it",
    { ball: [13, 11, 0, 0], racketVelocity: 40 },
    [17, 11, 80, 0],
    ["RacketHit"],
  ],
  [
    "a racket that is only under it in the middle of the tick",
    { ball: [25, 15, 0, -40], racketVelocity: 380 },
    [25, 15, 0, 40],
    ["RacketHit"],
  ],
  [
    "nothing, when the racket leaves in time",
    { ball: [1, 15, 0, -40], racketVelocity: 100 },
    [1, 11, 0, -40],
    [],
  ],
  [
    "a racket that has stopped at the wall earlier in the tick",
    { ball: [33, 11, 100, 0], left: 39, racketVelocity: 100 },
    [35, 11, -100, 0],
    ["RacketHit"],
  ],
  [
    "wall and racket in one tick",
    { ball: [48, 15, 40, -40], left: 40 },
    [46, 15, -40, 40],
    ["WallHit", "RacketHit"],
  ],
  [
    "wall and racket in one instant",
    { ball: [47, 15, 40, -40], left: 40 },
    [47, 15, -40, 40],
    ["WallHit", "RacketHit"],
  ],
  [
    "the racket at the top of its arc, which a straight line between ticks would miss",
    { ball: [5, 8.2, 0, 50], gravity: -1000 },
    [5, 3.4, 0, -110],
    ["RacketHit"],
  ],
])("a ball meets %s", async (_, setup, after, expected) => {
  const { engine, events, state } = await court(setup);
  engine.step();
  expect(events).toEqual(expected);
  expect(state()).toEqual(close(after));
});

test("a hit says where on the racket it was", async () => {
  const { engine, hits } = await court({ ball: [9.5, 15, 0, -40], racketVelocity: 40 });
  engine.step();
  expect(hits).toMatchObject([{ x: 9.5, y: 13, offset: expect.closeTo(0.5), normalY: 1 }]);
});

test("a ball at rest on the racket stays on it", async () => {
  const { engine, state } = await court({ ball: [5, 13, 0, 0], gravity: -10, tickRate: 60 });
  engine.step(1000);
  expect(state()[1]).toBeCloseTo(13, 2);
});

test("a ball pinched against the wall slips through, at a sane speed", async () => {
  const setup = { left: 35, racketVelocity: 100, gravity: -100, tickRate: 60 };
  const { engine, events, state } = await court({ ball: [48, 11.5, 0, 0], ...setup });
  engine.step(40);
  expect(events).toContain("Missed");
  expect(state()[0]).toBeLessThanOrEqual(49);
  expect(Math.abs(state()[2])).toBeLessThan(300);
});

const between = (min: number, max: number) =>
  fc.integer({ min: min * 64, max: max * 64 }).map((steps) => steps / 64);
const throws = fc.record({
  ball: fc.tuple(between(-6, 16), between(15, 20), between(-30, 30), between(-60, 5)),
  radius: between(0.25, 2),
  racketVelocity: between(-30, 30),
  tickRate: fc.constantFrom(10, 30, 60, 250),
  gravity: fc.constant(-40),
});

function distanceToRacket(x: number, y: number, left: number) {
  return Math.hypot(Math.max(left - x, 0, x - left - 10), Math.max(10 - y, 0, y - 12));
}

test("the first hit is where a search along the parabola in tiny steps finds it", async () => {
  const found = { top: 0, corner: 0, side: 0, none: 0 };
  const agrees = fc.asyncProperty(throws, async (setup) => {
    const { engine, events, hits } = await court(setup);
    engine.step(setup.tickRate);
    const [x, y, velocityX, velocityY] = setup.ball;
    for (let t = 0; t < 1; t += 2e-5) {
      const at = { x: x + velocityX * t, y: y + velocityY * t - 20 * t * t };
      if (at.y < setup.radius) break;
      if (distanceToRacket(at.x, at.y, setup.racketVelocity * t) >= setup.radius) continue;
      expect(Math.hypot(hits[0].x - at.x, hits[0].y - at.y)).toBeLessThan(0.01);
      found[hits[0].normalY === 1 ? "top" : hits[0].normalY === 0 ? "side" : "corner"]++;
      return;
    }
    expect(events[0]).not.toBe("RacketHit");
    found.none++;
  });
  await fc.assert(agrees, { seed: 3, numRuns: 400 });
  expect(Math.min(...Object.values(found))).toBeGreaterThan(3);
});

test("off a racket that stands still, a ball keeps its energy and never ends a tick inside", async () => {
  const holds = fc.asyncProperty(throws, async (setup) => {
    const { engine, state } = await court({ ...setup, racketVelocity: 0 });
    const energy = ([, y, vx, vy]: number[]) => 40 * y + (vx * vx + vy * vy) / 2;
    const before = energy(state());
    let nearest = Infinity;
    for (let tick = 0; tick < 2 * setup.tickRate; tick++) {
      engine.step();
      const [x, y] = state();
      nearest = Math.min(nearest, distanceToRacket(x, y, 0), 50 - Math.abs(x), y);
    }
    expect(nearest).toBeGreaterThan(setup.radius - 1e-4);
    expect(energy(state()) / before).toBeCloseTo(1, 3);
  });
  await fc.assert(holds, { seed: 4, numRuns: 100 });
});

test("a scene is told what its ball and racket lack", async () => {
  const loading = play({
    plugins: ["pingpong"],
    resources: { Bounds: { left: 0, right: 5 } },
    entities: [
      { components: { Ball: {}, Position: {} } },
      { components: { Racket: {}, Position: {}, Velocity: {} } },
    ],
  });
  await expect(loading).rejects.toThrow(/Ball needs a Velocity.*10 wide.*"move" is not in/s);
});
