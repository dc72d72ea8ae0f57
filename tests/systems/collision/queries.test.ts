import { Body } from "tickloom/components/collision";
import { castRay, nearest, overlapping } from "tickloom/systems/collision";
import { expect, test } from "vitest";
import { arena, body, thing, tiles, wall } from "./support.ts";

const EAST = { x: 1, y: 0 };
const ORIGIN = { x: 0, y: 0 };

const { world } = await arena([
  thing("eye", 0, 0, {}),
  wall("mist", 5, 0, { trigger: true }),
  body("rat", [10, 0], [0, 0], { radius: 2, layers: 2 }),
  ...tiles("cliff", 2, 4, (index) => [10_000, index * 4 - 2]),
]);
const [eye, mist, rat, cliff] = [1, 2, 3, 4];

test("a ray gives the entity, the point, the distance and the normal", () => {
  expect(castRay(world, ORIGIN, { x: 7, y: 0 }, { with: Body })).toMatchObject({
    entity: rat,
    x: 8,
    y: 0,
    distance: 8,
    normalX: -1,
  });
});

test("a ray heeds its filter and its length", () => {
  const hit = (options: object) => castRay(world, ORIGIN, EAST, options)?.entity;
  expect(hit({})).toBe(eye);
  expect(hit({ except: eye })).toBe(mist);
  expect(hit({ except: eye, triggers: false })).toBe(rat);
  expect(hit({ mask: 2 })).toBe(rat);
  expect(hit({ mask: 2, within: 7.9 })).toBeUndefined();
});

test("a ray along the seam of two tiles is stopped, and names their entity", () => {
  const hit = castRay(world, { x: 20, y: 0 }, EAST);
  expect(hit).toMatchObject({ entity: cliff, collider: cliff + 2, x: 9998 });
});

test("a point on a seam overlaps the tiles' entity, and an area names it once", () => {
  expect(overlapping(world, { x: 10_000, y: 0 })).toEqual([cliff]);
  expect(overlapping(world, { x: 10_000, y: 0, radius: 9 })).toEqual([cliff]);
});

test("nearest measures to edges, and gives 0 when nothing is within reach", () => {
  expect(nearest(world, { x: 7, y: 0 })).toBe(rat);
  expect(nearest(world, { x: 7, y: 0 }, { within: 0.9 })).toBe(0);
  expect(nearest(world, ORIGIN, { mask: 4 })).toBe(0);
});

test("a query from nowhere, or along no direction, finds nothing", () => {
  for (const x of [Number.NaN, Infinity]) {
    expect(overlapping(world, { x, y: 0, radius: 1 })).toEqual([]);
    expect(nearest(world, { x, y: 0 })).toBe(0);
    expect(castRay(world, { x, y: 0 }, EAST)).toBeUndefined();
  }
  expect(castRay(world, ORIGIN, ORIGIN)).toBeUndefined();
});

test.each([{ radius: 7.3 }, { width: 7.3, height: 3.1 }])(
  "a ray from its own hit on %o leaves outward, and hits again inward",
  async (shape) => {
    const centre = { x: 31.7, y: -12.9 };
    const { world } = await arena([wall("rock", centre.x, centre.y, shape)]);
    for (let turn = 0; turn < 200; turn++) {
      const way = { x: Math.cos(turn), y: Math.sin(turn) };
      const hit = castRay(world, { x: centre.x - 50 * way.x, y: centre.y - 49 * way.y }, way);
      if (!hit) throw new Error("The ray missed.");
      const outward = { x: hit.normalX, y: hit.normalY };
      expect(castRay(world, hit, outward)).toBeUndefined();
      const stored = { x: Math.fround(hit.x), y: Math.fround(hit.y) };
      expect(castRay(world, stored, outward)).toBeUndefined();
      expect(castRay(world, hit, way)?.distance).toBeCloseTo(0, 9);
    }
  },
);
