import { Random } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Slope } from "tickloom/components/slopes";
import { castRay, kNearest, nearest, overlapping } from "tickloom/systems/collision";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { body, thing, wall } from "../collision/support.ts";
import { ground, hills, type Point } from "./support.ts";

const ramp = (slope: object, more: object = {}) =>
  thing("ramp", 0, 0, { width: 80, height: 60, ...more }, { Slope: slope, IsStatic: {} });

function randomPolygon(random: Random): Point[] {
  const [x, y] = [random.between(-60, 60), random.between(-60, 60)];
  const [across, up] = [random.between(5, 30), random.between(5, 30)];
  const angles = Array.from({ length: random.integer(2, 8) }, () => random.between(0, 6.28));
  const way = random.pick([1, -1]);
  return angles
    .sort((a, b) => way * (a - b))
    .map((angle) => [x + across * Math.cos(angle), y + up * Math.sin(angle)]);
}

const sidesOf = (points: readonly Point[]) =>
  points.map((to, index) => [points.at(index - 1) as Point, to]);

/** 0 inside. */
function distanceTo(points: readonly Point[], x: number, y: number): number {
  const sides = sidesOf(points);
  const turns = sides.map(([a, b]) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
  if (turns.every((turn) => turn > 0) || turns.every((turn) => turn < 0)) return 0;
  const distances = sides.map(([a, b]) => {
    const [alongX, alongY] = [b[0] - a[0], b[1] - a[1]];
    const along = ((x - a[0]) * alongX + (y - a[1]) * alongY) / (alongX ** 2 + alongY ** 2);
    const share = Math.max(0, Math.min(1, along));
    return Math.hypot(a[0] + alongX * share - x, a[1] + alongY * share - y);
  });
  return Math.min(...distances);
}

/** How far along a ray, of length 1, it first crosses a side. */
function crossing(points: readonly Point[], [x, y]: Point, [wayX, wayY]: Point): number {
  const distances = sidesOf(points).map(([a, b]) => {
    const [alongX, alongY] = [b[0] - a[0], b[1] - a[1]];
    const cross = wayX * alongY - wayY * alongX;
    const distance = ((a[0] - x) * alongY - (a[1] - y) * alongX) / cross;
    const share = ((a[0] - x) * wayY - (a[1] - y) * wayX) / cross;
    return distance >= 0 && share >= 0 && share <= 1 ? distance : Infinity;
  });
  return distanceTo(points, x, y) === 0 ? 0 : Math.min(...distances);
}

test("queries and rays equal a search through every side of random polygons", async () => {
  const random = new Random(1);
  const polygons = Array.from({ length: 12 }, () => randomPolygon(random));
  const { world } = await hills(polygons.map((points) => ground(points)));
  const idsWhere = (test: (points: Point[]) => boolean) =>
    polygons.flatMap((points, index) => (test(points) ? [index + 1] : []));
  for (let round = 0; round < 300; round++) {
    const [x, y] = [random.between(-90, 90), random.between(-90, 90)];
    const distance = (points: Point[]) => distanceTo(points, x, y);
    const radius = random.between(0, 25);
    expect(overlapping(world, { x, y })).toEqual(idsWhere((points) => distance(points) === 0));
    expect(overlapping(world, { x, y, radius })).toEqual(idsWhere((one) => distance(one) < radius));
    const order = idsWhere(() => true).sort(
      (a, b) => distance(polygons[a - 1]) - distance(polygons[b - 1]),
    );
    expect([nearest(world, { x, y }), kNearest(world, { x, y }, 4)]).toEqual([
      order[0],
      order.slice(0, 4),
    ]);

    const [width, height] = [random.between(1, 40), random.between(1, 40)];
    const box = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([a, b]): Point => [x + (a * width) / 2, y + (b * height) / 2]);
    const meetsBox = (points: Point[]) =>
      distanceTo(box, ...points[0]) === 0 ||
      sidesOf(box).some(([a, b]) => crossing(points, a, [b[0] - a[0], b[1] - a[1]]) <= 1);
    expect(overlapping(world, { x, y, width, height })).toEqual(idsWhere(meetsBox));

    const angle = random.between(0, 6.28);
    const way: Point = [Math.cos(angle), Math.sin(angle)];
    const first = Math.min(...polygons.map((points) => crossing(points, [x, y], way)));
    const hit = castRay(world, { x, y }, { x: way[0], y: way[1] });
    expect(hit?.distance ?? Infinity).toBeCloseTo(first, 2);
    if (!hit || first === 0) continue;
    const out = distanceTo(polygons[hit.entity - 1], hit.x + hit.normalX, hit.y + hit.normalY);
    expect(out).toBeCloseTo(1, 3);
  }
});

test("a circle or a box of any speed is stopped just where it first touches a polygon", async () => {
  const random = new Random(2);
  for (let round = 0; round < 30; round++) {
    const points = randomPolygon(random);
    const shape = random.pick([{ radius: 7 }, { width: 9, height: 4 }]);
    const angle = random.between(0, 6.28);
    const [wayX, wayY] = [Math.cos(angle), Math.sin(angle)];
    const [aimX, aimY] = random.pick(points);
    const from = [aimX - 100 * wayX, aimY - 100 * wayY];
    const shot = body("shot", from, [12_000 * wayX, 12_000 * wayY], shape, { response: "bounce" });
    const { engine, world, get } = await hills([shot, ground(points)]);
    const at = (far: number) => ({ x: from[0] + far * wayX, y: from[1] + far * wayY, ...shape });
    let far = 0;
    for (const step of [1, 0.01]) {
      while (overlapping(world, at(far + step), { except: 1 }).length === 0) far += step;
    }
    engine.step();
    const { x, y } = get("shot", Position);
    expect(Math.hypot(x - at(far).x, y - at(far).y), `round ${round}`).toBeCloseTo(200 - far, 1);
  }
});

test.each([
  [{}, [30, -20], [-0.6, 0.8]],
  [{ flipX: true }, [-30, -20], [0.6, 0.8]],
  [{ flipY: true }, [30, 20], [-0.6, -0.8]],
  [{ flipX: true, flipY: true }, [-30, 20], [0.6, -0.8]],
])("a ramp with %o fills half of its box", async (slope, [x, y], [normalX, normalY]) => {
  const { world } = await hills([ramp(slope)]);
  expect([overlapping(world, { x, y }), overlapping(world, { x: -x, y: -y })]).toEqual([[1], []]);
  const hit = castRay(world, { x: 0, y: -y }, { x: 0, y });
  expect(hit).toMatchObject({ distance: expect.closeTo(20, 9), normalX, normalY });
  // A reflected ray leaves it.
  expect(castRay(world, hit ?? { x, y }, { x: normalX, y: normalY })).toBeUndefined();
});

test("triggers and children touch a slope's outline, and not its box", async () => {
  const spark = (name: string, y: number) =>
    body(name, [-100, y], [6000, 0], { radius: 2, trigger: true });
  const { engine, log } = await hills([
    body("misses", [-100, -60], [6000, 6000], { radius: 2, trigger: true }),
    ramp({}),
    spark("hits", -20),
    thing("above", -20, 15, { width: 4, height: 4 }),
    thing("inside", 20, -15, { width: 4, height: 4 }),
    body("arm", [-100, 200], [6000, 0], { mask: 0 }),
    thing("blade", 0, 0, {}, { Parent: { entity: "arm", y: -190 } }),
  ]);
  engine.step();
  expect(log.filter((line) => line.includes("ramp"))).toEqual([
    "start ramp inside",
    "start ramp hits",
  ]);
});

test("a slope that is spawned, or changed, is seen at once", async () => {
  const { engine, world } = await hills([wall("far", 500, 0, {})]);
  engine.edit(() => {
    const id = world.spawn(Position(), Collider({ width: 8, height: 8 }), Slope(), IsStatic);
    expect(overlapping(world, { x: -2, y: 1 })).toEqual([]);
    world.set(id, Slope, { flipX: true });
    expect(overlapping(world, { x: -2, y: 1 })).toEqual([id]);
    world.set(id, Slope, { x: [0, 2, 1, 2, 0], y: [0, 0, 1, 2, 2] });
    expect(() => overlapping(world, { x: 0, y: 0 })).toThrow(`Entity ${id}: its Slope has a dent`);
  });
});

test.each([
  [ramp({ x: [0, 1, 1], y: [0, 0] }), 'has 3 numbers in "x" but 2 in "y"'],
  [ramp({ x: [0, 1, 2], y: [5, 5, 5] }), "no width or no height"],
  [ramp({ x: [3], y: [5] }), "no width or no height"],
  [ramp({ x: [0, 2, 1, 2, 0], y: [0, 0, 1, 2, 2] }), "has a dent"],
  [ramp({ x: [0, 1, 0, 1], y: [0, 0, 1, 1] }), "crosses itself"],
  [ramp({}, { radius: 3 }), 'no "radius"'],
  [thing("ramp", 0, 0, {}, { Slope: {} }), 'Add "IsStatic"'],
  [{ components: { Slope: {} } }, "needs a Collider"],
])("a bad slope is named with its place: %#", async (entity, message) => {
  const loading = play({ plugins: ["slopes"], entities: [wall("a", 0, 0, {}), entity] });
  await expect(loading).rejects.toThrow(new RegExp(`entities\\[1\\].*${message}`));
});
