import { expect, test } from "vitest";
import { worldPoint } from "../../../io/input/pointer.ts";

test.each([0.0007, 0.113, 1, 37])(
  "at %d units a pixel, a point is rounded by under a pixel",
  (scale) => {
    const toWorld = (x: number, y: number) => ({ x: 3 + x * scale, y: -y * scale });
    const seen = new Set<number>();
    for (let x = 0; x < 10; x += 0.01) {
      const point = worldPoint({ x, y: 5 }, toWorld) ?? { x: Number.NaN };
      expect(Math.abs(point.x - toWorld(x, 5).x)).toBeLessThan(0.71 * scale);
      seen.add(point.x);
    }
    expect(seen.size).toBeLessThanOrEqual(16);
  },
);

test("a canvas with no size gives no point", () => {
  expect(worldPoint({ x: 1, y: 1 }, (x, y) => ({ x: x / 0, y: y / 0 }))).toBeUndefined();
});

test("at the edge between two viewports, it is as exact as anywhere", () => {
  const toWorld = (x: number, y: number) => ({ x: x < 100 ? x : x + 5000, y });
  expect(worldPoint({ x: 99, y: 7 }, toWorld)).toEqual({ x: 99, y: 7 });
  expect(worldPoint({ x: 100, y: 7 }, toWorld)).toEqual({ x: 5100, y: 7 });
});
