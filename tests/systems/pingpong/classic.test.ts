import { Engine, readScene } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { Missed, RacketHit } from "tickloom/components/pingpong";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";

const classic = await readScene("scenes/pingpong/classic.scene.json", nodeHost);

const FALL = Math.sqrt((2 * (100 - 0.2)) / 9.8);
const MISS = 2 * FALL + Math.sqrt((2 * (100 - 0.1)) / 9.8);

test.each([
  [10, 500],
  [501, 700],
  [701, 850],
  [851, 1000],
])(
  "at every tick rate from %d to %d the ball is returned, regains its height and is missed",
  async (from, to) => {
    for (let tickRate = from; tickRate <= to; tickRate++) {
      const engine = new Engine(await classic.with({ tickRate }));
      const seen: { event: string; x: number; seconds: number }[] = [];
      const note = (event: string, x: number) =>
        seen.push({ event, x, seconds: engine.tick / tickRate });
      engine.watch(RacketHit, ({ x }) => note("RacketHit", x));
      engine.watch(Missed, ({ x }) => note("Missed", x));
      engine.step(Math.round(2 * FALL * tickRate));
      const apex = engine.get(engine.find("ball"), Position).y;
      engine.step(10 * tickRate);

      const at = `at ${tickRate} ticks a second`;
      expect([...seen.map(({ event }) => event), engine.outcome], at).toEqual([
        "RacketHit",
        "Missed",
        "missed",
      ]);
      const [hit, miss] = seen;
      // The slack is for 32-bit columns, rounded up to 13,000 times.
      expect(Math.abs(hit.x - 10 * FALL), at).toBeLessThan(0.02);
      expect(Math.abs(hit.seconds - FALL), at).toBeLessThan(1 / tickRate + 0.002);
      expect(Math.abs(apex - 100), at).toBeLessThan(0.05);
      expect(Math.abs(miss.x - (2 * 49.9 - 10 * MISS)), at).toBeLessThan(0.05);
    }
  },
);

test.each([
  [["KeyA"], -5],
  [["ArrowLeft"], -5],
  [["KeyA", "KeyD"], 0],
  [["ArrowLeft", "KeyD"], 0],
  [["KeyD"], 5],
  [["ArrowRight"], 5],
])("holding %j for a second moves the racket by %d", (keys, distance) => {
  const engine = new Engine(classic);
  const racket = engine.find("racket");
  engine.edit((world) => world.set(racket, Position, { x: -25 }));
  for (const key of keys) engine.controls.set(key, 1);
  engine.step(60);
  expect(engine.get(racket, Position).x).toBeCloseTo(-25 + distance, 3);
});

test.each([
  ["KeyA", -50],
  ["KeyD", 0],
])("%s takes the racket no further than the wall", (key, x) => {
  const engine = new Engine(classic);
  const racket = engine.find("racket");
  engine.edit((world) => {
    world.despawn(world.named("ball"));
    world.set(racket, Position, { x: -25.01 });
  });
  engine.controls.set(key, 1);
  engine.step(400);
  expect([engine.get(racket, Position).x, engine.get(racket, Velocity).x]).toEqual([x, 0]);
});

test("a player who moves left after the first return saves the second", () => {
  const engine = new Engine(classic);
  let hits = 0;
  engine.watch(RacketHit, () => hits++);
  engine.step(280);
  engine.controls.set("KeyA", 1);
  engine.step(600);
  expect([hits, engine.status]).toEqual([2, "running"]);
});
