import { Random, restore, Snapshot } from "tickloom";
import { Position } from "tickloom/components/motion";
import { PhysicsShape, RigidBody } from "tickloom/components/physics";
import {
  castRay,
  castShape,
  kNearest,
  nearest,
  outlinesOf,
  overlapping,
} from "tickloom/systems/physics";
import { expect, test } from "vitest";
import { BALL, body, CRATE, ground, joint, wall, yard } from "./support.ts";

const near = (value: number) => expect.closeTo(value, 2);
const RIGHT = { x: 2, y: 0 };
const ORIGIN = { x: 0, y: 0 };
const ROW = [
  wall("gate", [100, 0], { ...CRATE, sensor: true }),
  body("ball", [200, 0], { ...BALL, layers: 2 }),
  wall("diamond", [300, 0], CRATE, { Rotation: { angle: Math.PI / 4 } }),
  {
    name: "part",
    components: { Parent: { entity: "ball", y: 100 }, Position: {}, PhysicsShape: CRATE },
  },
];

test("a ray gives its first hit, before any tick, and a filter narrows it", async () => {
  const { world, id } = await yard(ROW);
  const hit = (filter: object) => castRay(world, ORIGIN, RIGHT, filter)?.entity;
  expect(castRay(world, ORIGIN, RIGHT)).toEqual({
    entity: id("gate"),
    shape: id("gate"),
    x: 75,
    y: 0,
    distance: 75,
    normalX: -1,
    normalY: 0,
  });
  expect(
    [{ sensors: false }, { mask: 2 }, { with: RigidBody }, { except: id("gate") }].map(hit),
  ).toEqual(Array(4).fill(id("ball")));
  expect(hit({ within: 74 })).toBeUndefined();
  expect(castRay(world, { x: 0, y: 100 }, RIGHT)).toMatchObject({
    entity: id("ball"),
    shape: id("part"),
  });
  expect(castRay(world, { x: 0, y: 100 }, RIGHT, { except: id("ball") })).toBeUndefined();
  expect(castRay(world, { x: 250, y: 10 }, RIGHT)).toMatchObject({
    x: near(310 - 25 * Math.SQRT2),
    normalY: near(Math.SQRT1_2),
  });
});

test.each([
  CRATE,
  BALL,
  { kind: "capsule", width: 80, height: 40 },
  { kind: "ellipse", width: 80, height: 40 },
  { kind: "loop", x: [-30, 30, 0], y: [-30, -20, 40] },
])("a ray reflected from %o does not hit it again", async (shape) => {
  const { world } = await yard([wall("it", [300, 200], { ...shape, angle: 0.3 })]);
  for (let angle = 0; angle < 6.2; angle += 0.1) {
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const hit = castRay(world, { x: 300 + 99 * x, y: 200 + 99 * y }, { x: -x, y: -y });
    if (!hit) throw new Error(`No hit from ${angle}.`);
    expect(hit.normalX * x + hit.normalY * y).toBeGreaterThan(0);
    expect(castRay(world, hit, { x: hit.normalX, y: hit.normalY })).toBeUndefined();
  }
});

test("a ray that starts inside a shape hits it at once", async () => {
  const { world, id } = await yard(ROW);
  expect(castRay(world, { x: 200, y: 0 }, RIGHT)).toMatchObject({
    entity: id("ball"),
    distance: 0,
  });
});

test("a circle or a box is cast until it touches", async () => {
  const { world, id } = await yard(ROW);
  expect(castShape(world, { x: 0, y: 30, radius: 10 }, RIGHT, { mask: 2 })).toMatchObject({
    entity: id("ball"),
    distance: near(200 - Math.sqrt(35 * 35 - 30 * 30)),
    normalY: near(30 / 35),
  });
  expect(castShape(world, { x: 400, y: 0, width: 20, height: 20 }, { x: -1, y: 0 })).toMatchObject({
    entity: id("diamond"),
    x: near(300 + 25 * Math.SQRT2),
    y: near(0),
    normalX: near(1),
  });
});

test("an area is a point, a circle or a box, and a hollow holds nothing", async () => {
  const cup = { kind: "polygon", x: [-60, 60, 60, 0, -60], y: [0, 0, 80, 20, 80] };
  const { world, id } = await yard([...ROW, wall("cup", [0, 500], cup)]);
  expect(overlapping(world, { x: 330, y: 0 })).toEqual([id("diamond")]);
  expect(overlapping(world, { x: 322, y: 22 })).toEqual([]);
  expect(overlapping(world, { x: 150, y: 50, radius: 60 })).toEqual([id("gate"), id("ball")]);
  expect(overlapping(world, { x: 150, y: 0, width: 10, height: 99 })).toEqual([]);
  expect(overlapping(world, { x: 150, y: 0, width: 10, height: 99, angle: 1.5 })).toHaveLength(2);
  expect([0, 50].map((x) => overlapping(world, { x, y: 550 }))).toEqual([[], [id("cup")]]);
});

test("a query sees a spawn, a move and a despawn at once", async () => {
  const { engine, world, id } = await yard(ROW);
  const at = (x: number, y: number) => overlapping(world, { x, y });
  engine.edit(() => {
    expect(at(0, 0)).toEqual([]);
    const crate = world.spawn(PhysicsShape(CRATE));
    expect(at(0, 0)).toEqual([crate]);
    world.get(id("ball"), Position).x = 600;
    expect([at(200, 100), at(600, 100)]).toEqual([[], [id("ball")]]);
    world.despawn(id("ball"));
    expect([at(600, 0), at(600, 100)]).toEqual([[], []]);
  });
});

test("among many circles, every query agrees with arithmetic", async () => {
  const random = new Random(5);
  const anywhere = () => ({ x: random.between(-900, 900), y: random.between(-900, 900) });
  const circles = Array.from({ length: 400 }, (_, at) => ({
    id: at + 1,
    ...anywhere(),
    radius: random.between(2, 30),
  }));
  const { world } = await yard(
    circles.map(({ id, x, y, radius }) => wall(`${id}`, [x, y], { kind: "circle", radius })),
  );
  for (let round = 0; round < 50; round++) {
    const [from, way] = [anywhere(), anywhere()];
    const gap = ({ x, y, radius }: (typeof circles)[0]) =>
      Math.max(0, Math.hypot(x - from.x, y - from.y) - radius);
    const byGap = circles.toSorted((a, b) => gap(a) - gap(b)).map(({ id }) => id);
    expect(kNearest(world, from, 5)).toEqual(byGap.slice(0, 5));
    expect(nearest(world, from, { within: 20 })).toBe(
      gap(circles[byGap[0] - 1]) <= 20 ? byGap[0] : 0,
    );
    expect(overlapping(world, { ...from, radius: 99 })).toEqual(
      circles.filter((it) => gap(it) < 99).map(({ id }) => id),
    );
    const distances = circles.map((it) => {
      const along = ((it.x - from.x) * way.x + (it.y - from.y) * way.y) / Math.hypot(way.x, way.y);
      const entry =
        along -
        Math.sqrt(it.radius ** 2 + along ** 2 - (it.x - from.x) ** 2 - (it.y - from.y) ** 2);
      return gap(it) === 0 ? 0 : entry > 0 ? entry : Infinity;
    });
    expect(castRay(world, from, way)?.distance ?? Infinity).toBeCloseTo(Math.min(...distances), 0);
  }
});

test("outlines give the shapes, joints and contacts in the scene's units", async () => {
  const rope = joint("rope", {
    kind: "rope",
    a: "ground",
    b: "crate",
    anchorAY: 99,
    length: 500,
    collide: true,
  });
  const { engine, world, id } = await yard([ground, body("crate", [100, 25], CRATE), rope]);
  expect(outlinesOf(world).shapes[1]).toMatchObject({
    entity: id("crate"),
    type: "dynamic",
    points: [125, 50, 75, 50, 75, 0, 125, 0],
  });
  engine.step(5);
  const { joints, contacts } = outlinesOf(world);
  expect(joints).toMatchObject([{ kind: "rope", ax: 0, ay: 74, bx: near(100) }]);
  expect(contacts.map(({ x }) => Math.round(x)).sort()).toEqual([125, 75]);
});

test("queries follow a few shapes, and many, that move or go between ticks and are rewound", async () => {
  const posts = Array.from({ length: 600 }, (_, at) => wall(`post ${at}`, [100 * at, 0], CRATE));
  const { engine, world } = await yard(posts);
  const rowAt = (y: number) => overlapping(world, { x: 0, y, width: 1e6, height: 1 }).length;
  const start = new Snapshot(world);
  engine.step();
  expect(rowAt(0)).toBe(600);
  for (const moved of [3, 400]) {
    engine.edit(() => world.columns(Position).y.fill(200, 1, moved + 1));
    engine.edit(() => world.despawn(moved + 1));
    engine.step();
    const gone = moved === 3 ? 0 : 1;
    expect([rowAt(0), rowAt(200)]).toEqual([599 - moved, moved - gone]);
  }
  restore(engine, start);
  expect([rowAt(0), rowAt(200)]).toEqual([600, 0]);
});
