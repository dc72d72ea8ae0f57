import { Disabled, definePlugin, defineSystem, type World } from "tickloom";
import { Body, Collider } from "tickloom/components/collision";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Velocity } from "tickloom/components/motion";
import { collision } from "tickloom/systems/collision";
import { describe, expect, test } from "vitest";
import { arena, body, thing, wall } from "./support.ts";

const PUSH = { response: "push" };
const BOUNCE = { response: "bounce" };
const BALL = { radius: 4 };
const paddle = (x: number, speed: number) =>
  body("paddle", [x, 0], [speed, 0], { width: 8, height: 64 }, PUSH);
const STARTS = Array.from({ length: 20 }, (_, index) => index);

describe("a fast paddle", () => {
  test("knocks a resting ball forward from the moment that they meet", async () => {
    const { engine, log, get } = await arena([
      paddle(-9, 1200),
      body("ball", [0, 0], [0, 0], BALL, BOUNCE),
    ]);
    engine.step();
    expect(log).toEqual(["start paddle ball"]);
    expect(get("ball", Velocity).x).toBe(2400);
    expect(get("ball", Position).x).toBeCloseTo(0.95 * 40, 3);
  });

  test.each([600, 1200, 60_000])("at %d never lets a ball out of its back", async (speed) => {
    for (const start of STARTS) {
      const { engine, get } = await arena([
        paddle(-9 - start / 2, speed),
        body("ball", [0, 0], [0, 0], BALL, BOUNCE),
      ]);
      engine.step(5);
      expect(get("ball", Velocity).x).toBe(2 * speed);
      expect(get("ball", Position).x).toBeGreaterThan(get("paddle", Position).x);
    }
  });

  test("does not touch a ball that outruns it", async () => {
    const { engine, log, get } = await arena([
      paddle(-9, 1200),
      body("ball", [0, 0], [1800, 0], BALL, BOUNCE),
    ]);
    engine.step();
    expect([log, get("ball", Position).x]).toEqual([[], 30]);
  });

  test("passes its blow down a row of balls", async () => {
    const { engine, get } = await arena([
      paddle(-9, 1200),
      ...[0, 1, 2].map((index) => body(`ball${index}`, [index * 9, 0], [0, 0], BALL, BOUNCE)),
    ]);
    engine.step(3);
    const places = ["paddle", "ball0", "ball1", "ball2"].map((name) => get(name, Position).x);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
  });

  test("stops a crate at a thin wall, and goes on", async () => {
    const { engine, get } = await arena([
      paddle(-9, 3000),
      body("crate", [0, 0], [0, 0], { width: 8, height: 8 }),
      wall("wall", 20, 0, { width: 0, height: 99 }),
    ]);
    engine.step();
    expect(get("crate", Position).x).toBeCloseTo(16, 3);
    expect(get("crate", Body).onRightWall).toBe(true);
  });
});

test.each([60, 1200])("a paddle at %d shoves a row of crates along a floor", async (speed) => {
  const crate = (index: number) =>
    body(`crate${index}`, [index * 10, 0], [0, 0], { width: 8, height: 8 }, { gravity: 900 });
  const { engine, get } = await arena([
    crate(1),
    paddle(-9, speed),
    crate(0),
    crate(2),
    wall("floor", 0, -5, { width: 2000, height: 2 }),
  ]);
  engine.step(30);
  for (const index of [0, 1, 2]) {
    const { x, y } = get(`crate${index}`, Position);
    expect(x - get("paddle", Position).x).toBeCloseTo(8 + index * 8, 1);
    expect(y).toBeCloseTo(0, 2);
  }
});

test.each(["slide", "bounce"])(
  "two bodies that %s meet where their paths cross",
  async (response) => {
    for (const start of STARTS) {
      const from = -20.5 - start;
      const { engine, log } = await arena([
        body("east", [from, 0], [1200, 0], { radius: 2 }, { response }),
        body("north", [0, from], [0, 1200], BALL, { response }),
      ]);
      engine.step(3);
      expect(log[0]).toBe("start east north");
    }
  },
);

test("a blow that a body would have dealt after a crossing is taken back", async () => {
  const { engine, log, get } = await arena([
    body("east", [-10, 0], [1800, 0], { width: 2, height: 2 }, BOUNCE),
    body("north", [0, -12], [0, 1800], { width: 8, height: 2 }, BOUNCE),
    body("bystander", [18, 0], [0, 0], { width: 2, height: 2 }, BOUNCE),
  ]);
  engine.step();
  expect(log).toEqual(["start east north"]);
  expect(get("bystander", Position)).toMatchObject({ x: 18, y: 0 });
  expect(get("bystander", Velocity)).toMatchObject({ x: 0, y: 0 });
  expect(get("east", Velocity)).toMatchObject({ x: 1800, y: 1800 });
});

test("a ball that is put inside another leaves it at once, around a third", async () => {
  const { engine, get } = await arena([
    body("put", [0, 0], [0, -21], { radius: 8 }, BOUNCE),
    body("third", [15.8, -4.6], [0, -63], { radius: 8 }, BOUNCE),
    body("other", [-5.8, 0.7], [0, 0], { radius: 8 }, BOUNCE),
  ]);
  engine.step();
  const [put, other] = [get("put", Position), get("other", Position)];
  expect(Math.hypot(put.x - other.x, put.y - other.y)).toBeGreaterThan(15.99);
});

test("a fast one-way lift picks up a body above it, and goes through one from the side", async () => {
  const ledge = { width: 10, height: 2, oneWay: true };
  const { engine, log, get } = await arena([
    body("lift", [0, 0], [0, 1200], ledge, PUSH),
    body("above", [0, 8], [0, 0], {}),
    body("sled", [100, 0], [1200, 0], ledge, PUSH),
    body("beside", [110, 0], [0, 0], {}),
  ]);
  engine.step(2);
  expect(log).toEqual(["start lift above"]);
  expect(get("above", Position).y).toBeCloseTo(41.5, 3);
});

describe("a lift of two boxes", () => {
  const box = { width: 40, height: 8 };
  const lift = (speed: number[]) => [
    body("lift", [0, 0], speed, box, PUSH),
    thing("wing", 40, 0, { ...box, partOf: "lift" }, { Parent: { entity: "lift", x: 40 } }),
  ];

  test.each([
    [60, 0],
    [-60, 60],
    [1200, -600],
  ])("at %d, %d carries a rider on each", async (speedX, speedY) => {
    const rider = (x: number) => body(`at${x}`, [x, 8], [0, 0], BALL, { gravity: 900 });
    const { engine, log, get } = await arena([...lift([speedX, speedY]), rider(0), rider(40)]);
    engine.step(60);
    for (const x of [0, 40]) {
      expect(get(`at${x}`, Position).x).toBeCloseTo(x + speedX, 2);
      expect(get(`at${x}`, Position).y).toBeCloseTo(8 + speedY, 2);
    }
    expect(log).toEqual(["start lift at0", "start lift at40"]);
  });

  test("strikes a ball with its second box as with its first", async () => {
    const { engine, get } = await arena([
      ...lift([0, 1200]),
      body("ball", [40, 9], [0, 0], BALL, BOUNCE),
    ]);
    engine.step();
    expect(get("ball", Velocity).y).toBe(2400);
  });
});

describe("a child's collider", () => {
  const entities = [
    { name: "hero", components: { Position: { x: 500, y: 300 } } },
    thing("near", 510, 300, BALL),
    thing("far", 0, 0, BALL),
    { ...thing("spare", 1, 1, { trigger: true }, { Parent: { x: 10 } }), enabled: false },
  ];
  const swing = (world: World) => {
    world.spawn(Position, Collider({ trigger: true }), Parent({ entity: 1, x: 10 }));
  };
  const swingSpare = (world: World) => {
    world.set(4, Parent, { entity: 1 });
    world.remove(4, Disabled);
  };
  const playing = (run: (world: World) => void) => {
    const update = [defineSystem({ name: "act", run })];
    return arena(entities, {
      plugins: [definePlugin({ name: "game", requires: [collision], update })],
    });
  };

  test.each([
    ["spawned", swing, "start near 5"],
    ["enabled", swingSpare, "start near spare"],
  ])("is in place in the tick in which it is %s", async (_, run, contact) => {
    const { engine, log } = await playing(run);
    engine.step();
    expect(log).toEqual([contact]);
  });

  test("is in place after it was spawned between ticks", async () => {
    const { engine, log } = await arena(entities);
    engine.edit(swing);
    engine.step();
    expect(log).toEqual(["start near 5"]);
  });

  test("is otherwise tested where the last tick left it", async () => {
    const { engine, log, put } = await arena(entities);
    engine.edit(swing);
    engine.step();
    put("hero", -10, 0);
    engine.step();
    expect(log).toEqual(["start near 5"]);
    engine.step();
    expect(log.slice(1)).toEqual(["end near 5", "start far 5"]);
  });
});

test("two balls that glance off each other only in mid-tick bounce as they do in fine steps", async () => {
  // Their centres are 16.11 apart at both ends of the tick, and 15.72 in its middle.
  const speedsAt = async (ticks: number) => {
    const ball = (name: string, place: number[], speed: number[]) =>
      body(name, place, [speed[0] / ticks, speed[1] / ticks], { radius: 8 }, BOUNCE);
    const { engine, log, get } = await arena([
      ball("one", [0, 0], [-243.6, 108.5]),
      ball("other", [15.2, 5.347], [-194.3, -316.6]),
    ]);
    engine.step(ticks);
    expect(log[0]).toBe("start one other");
    const { x, y } = get("one", Velocity);
    return { x: x * ticks, y: y * ticks };
  };
  const [whole, fine] = [await speedsAt(1), await speedsAt(500)];
  expect(fine.x).toBeLessThan(-300);
  expect(Math.hypot(whole.x - fine.x, whole.y - fine.y)).toBeLessThan(2);
});
