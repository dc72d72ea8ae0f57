import { Body, ContactStarted } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { describe, expect, test } from "vitest";
import { arena, body, stepUntil, thing, tiles, wall } from "./support.ts";

const SHAPES = [
  ["box", { width: 2, height: 2 }],
  ["circle", { radius: 1 }],
] as const;

describe.each(SHAPES)("a %s", (_, shape) => {
  test("at 3,000 units a second hits a 4-unit wall once, on the near side", async () => {
    const { engine, log, get } = await arena([
      body("shot", [0, 0], [3000, 0], shape),
      wall("wall", 120, 0, { width: 4, height: 100 }),
    ]);
    const normals: number[][] = [];
    engine.watch(ContactStarted, ({ normalX, normalY }) => normals.push([normalX, normalY]));
    engine.step(10);
    expect(log).toEqual(["start shot wall"]);
    expect(normals).toEqual([[-1, 0]]);
    expect(get("shot", Position).x).toBe(117);
    expect(get("shot", Velocity).x).toBe(0);
    expect(get("shot", Body).onRightWall).toBe(true);
  });

  test.each([
    { size: 16, from: 0, way: 1 },
    { size: 16, from: 0, way: -1 },
    { size: 1.1, from: -20.3, way: 1 },
    { size: 3.3, from: 20_000.7, way: 1 },
  ])("slides over 50 floor tiles with one start and no snag: %o", async ({ size, from, way }) => {
    const speed = way * size * 15;
    const { engine, log, get } = await arena([
      body("hero", [from, size / 2 + 1], [speed, 0], shape, { gravity: 900 }),
      ...tiles("floor", 50, size, (index) => [from + way * index * size, 0]),
    ]);
    for (let tick = 0; tick < 49 * 4; tick++) {
      engine.step();
      expect(get("hero", Velocity).x).toBe(Math.fround(speed));
      expect(get("hero", Body)).toMatchObject({
        onFloor: true,
        onLeftWall: false,
        onRightWall: false,
      });
    }
    expect(log).toEqual(["start hero floor"]);
    expect(Math.abs(get("hero", Position).x - from) / size).toBeCloseTo(49, 0);
  });

  test("pressed against a wall of tiles falls freely", async () => {
    const { engine, log, get } = await arena([
      body("hero", [-3, 0], [0, -120], shape),
      ...tiles("cliff", 50, 4, (index) => [0, -4 * index]),
    ]);
    for (let tick = 0; tick < 90; tick++) {
      engine.edit((world) => world.set(1, Velocity, { x: 200 }));
      engine.step();
    }
    expect(get("hero", Position)).toMatchObject({ x: -3, y: -180 });
    expect(log).toEqual(["start hero cliff"]);
  });

  test("bounces with the rest of its move, and its bounciness", async () => {
    const { engine, log, get } = await arena([
      body("ball", [0, 0], [600, 60], shape, { response: "bounce", bounciness: 0.5 }),
      wall("wall", 8, 0, { width: 2, height: 100 }),
    ]);
    engine.step();
    expect(get("ball", Position).x).toBeCloseTo(4);
    expect(get("ball", Velocity)).toMatchObject({ x: -300, y: 60 });
    engine.step();
    expect(log).toEqual(["start ball wall", "end ball wall"]);
  });

  test("that loses speed at each bounce comes to rest", async () => {
    const { engine, get } = await arena([
      body("ball", [0, 30], [0, 0], shape, { response: "bounce", bounciness: 0.7, gravity: 500 }),
      wall("floor", 0, -1, { width: 100, height: 2 }),
    ]);
    engine.step(400);
    expect(get("ball", Position).y).toBe(1);
    expect(get("ball", Velocity).y).toBe(0);
  });

  test("spawned in the floor comes out on top", async () => {
    const { engine, get } = await arena([
      body("hero", [7.4, 8.5], [0, 0], shape),
      ...tiles("floor", 3, 16, (index) => [index * 16, 0]),
    ]);
    engine.step();
    expect(get("hero", Position).x).toBeCloseTo(7.4);
    expect(get("hero", Position).y).toBe(9);
  });

  test("jumps up through a one-way ledge and lands on it", async () => {
    const { engine, log, get } = await arena([
      body("hero", [0, 0], [0, 200], shape, { gravity: 600 }),
      wall("ledge", 0, 10, { width: 20, height: 4, oneWay: true }),
    ]);
    engine.step(20);
    expect(log).toEqual([]);
    engine.step(40);
    expect(get("hero", Position).y).toBe(13);
    expect(log).toEqual(["start hero ledge"]);
  });

  test.each([
    [30, 40, false],
    [30, 40, true],
    [-30, -40, false],
    [-30, -40, true],
  ])("rides a lift that moves at %d, %d (one-way: %s)", async (speedX, speedY, oneWay) => {
    const lift = { width: 10, height: 2, oneWay };
    const { engine, log, get } = await arena([
      body("hero", [0, 6], [0, 0], shape, { gravity: 900 }),
      body("lift", [0, 0], [speedX, speedY], lift, { response: "push" }),
    ]);
    stepUntil(engine, () => get("hero", Body).onFloor);
    const along = get("hero", Position).x - get("lift", Position).x;
    engine.step(120);
    expect(get("hero", Position).x - get("lift", Position).x).toBeCloseTo(along, 2);
    expect(get("hero", Position).y - get("lift", Position).y).toBeCloseTo(2, 3);
    expect(log).toEqual(["start hero lift"]);
  });
});

test("a body with no size does not slip through a seam", async () => {
  const { engine, get } = await arena([
    body("spark", [8, 100], [0, -3000], { width: 0, height: 0 }),
    ...tiles("floor", 2, 16, (index) => [index * 16, 0]),
  ]);
  engine.step(5);
  expect(get("spark", Position).y).toBeCloseTo(8, 3);
});

test("a body knows which sides touch, and loses them as it leaves", async () => {
  const { engine, get } = await arena([
    body("hero", [0, 0], [-60, 60], {}),
    wall("left", -2, 0, { height: 9 }),
    wall("roof", 0, 3, { width: 9 }),
  ]);
  engine.step(5);
  const sides = { onFloor: false, onCeiling: true, onLeftWall: true, onRightWall: false };
  expect(get("hero", Body)).toMatchObject(sides);
  engine.edit((world) => world.set(1, Velocity, { x: 60 }));
  engine.step();
  expect(get("hero", Body)).toMatchObject({ ...sides, onLeftWall: false });
});

test("a body that fits a gap exactly goes through it", async () => {
  const { engine, get } = await arena([
    body("hero", [-5, 0], [60, 0], {}),
    ...tiles("walls", 10, 1, (index) => [index >> 1, index % 2 ? 1 : -1]),
  ]);
  engine.step(15);
  expect(get("hero", Position).x).toBe(10);
});

test("the offset moves the collider, and not the entity", async () => {
  const { engine, get } = await arena([
    body("hero", [0, 20], [0, -600], { height: 8, offsetY: 4 }),
    wall("floor", 0, 0, { width: 9, height: 2, offsetY: -1 }),
  ]);
  engine.step(5);
  expect(get("hero", Position).y).toBe(0);
});

test("two bouncing bodies trade speeds, however fast they close", async () => {
  const { engine, log, get } = await arena([
    body("a", [-30, 0], [3000, 0], { radius: 1 }, { response: "bounce" }),
    body("b", [30, 0], [-1200, 0], { radius: 1 }, { response: "bounce" }),
  ]);
  engine.step(4);
  expect([get("a", Velocity).x, get("b", Velocity).x]).toEqual([-1200, 3000]);
  expect(log).toEqual(["start a b", "end a b"]);
});

test("a pushing body sends a ball off faster, and moves a sliding body aside", async () => {
  const { engine, get } = await arena([
    body("bat", [0, 0], [30, 0], { height: 20 }, { response: "push" }),
    body("ball", [4, 5], [-60, 0], { radius: 1 }, { response: "bounce" }),
    body("crate", [4, -5], [0, 0], {}),
  ]);
  engine.step(20);
  expect(get("bat", Position).x).toBe(10);
  expect(get("ball", Velocity).x).toBe(120);
  expect(get("crate", Position).x).toBeCloseTo(11);
});

test("a body that is pushed against a thin wall is not forced through it", async () => {
  const { engine, get } = await arena([
    body("ram", [-8, 0], [120, 0], { width: 10, height: 50 }, { response: "push" }),
    body("hero", [0, 0], [0, 0], {}),
    wall("wall", 3, 0, { width: 0.1, height: 99 }),
  ]);
  engine.step(5);
  expect(get("hero", Position).x).toBeCloseTo(2.45);
});

test("boxes stack", async () => {
  const { engine, get } = await arena([
    body("top", [0, 9], [0, 0], {}, { gravity: 50 }),
    body("bottom", [0, 3], [0, 0], {}, { gravity: 50 }),
    thing("floor", 0, 0, { width: 9 }),
  ]);
  engine.step(120);
  expect([get("bottom", Position).y, get("top", Position).y]).toEqual([1, 2]);
  expect(get("top", Body).floor).toBe(engine.find("bottom"));
});

test("a very fast ball never leaves a box of thin walls", async () => {
  const { engine, get } = await arena([
    body("ball", [1, 2], [7919, 3571], { radius: 0.5 }, { response: "bounce" }),
    wall("peg", -4, -3, { radius: 2 }),
    ...[-10, 10].flatMap((side) => [
      wall(`x${side}`, side, 0, { width: 0.01, height: 20 }),
      wall(`y${side}`, 0, side, { width: 20, height: 0.01 }),
    ]),
  ]);
  let farthest = 0;
  for (let tick = 0; tick < 1000; tick++) {
    engine.step();
    const { x, y } = get("ball", Position);
    farthest = Math.max(farthest, Math.abs(x), Math.abs(y));
  }
  expect(farthest).toBeLessThan(9.5);
  const { x, y } = get("ball", Velocity);
  expect(Math.hypot(x, y) / Math.hypot(7919, 3571)).toBeCloseTo(1, 3);
});

test("layers that do not meet do not block", async () => {
  const { engine, log, get } = await arena([
    body("ghost", [0, 0], [600, 0], { mask: 2 }),
    wall("wall", 5, 0, {}),
  ]);
  engine.step();
  expect(get("ghost", Position).x).toBe(10);
  expect(log).toEqual([]);
});

test("a scene is refused if a body cannot move, or a collider is nowhere", async () => {
  const refusal = (components: object) =>
    expect(arena([{ components: { ...components } }])).rejects;
  await refusal({ Collider: {} }).toThrow("entities[0]: a Collider needs a Position");
  await refusal({ Position: {}, Collider: {}, Body: {} }).toThrow("a Body needs a Velocity");
  await refusal({ Position: {}, Velocity: {}, Collider: {}, Body: {}, IsStatic: {} }).toThrow(
    "cannot be IsStatic",
  );
});
