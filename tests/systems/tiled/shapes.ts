// Shapes that the collision and physics plugins must both get right.

import type { World } from "tickloom";
import { expect } from "vitest";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, properties } from "./support.ts";

interface Point {
  readonly x: number;
  readonly y: number;
}

/** It has no symmetry, and a dent. */
export const CORNER_TILE =
  '<tile id="0"><objectgroup><object y="16"><polygon points="0,0 0,-12 4,-4 16,0"/></object></objectgroup></tile>';
const isInCornerTile = (x: number, y: number) => y > Math.min(4 + 2 * x, 12 + (x - 4) / 3);

export const ORIENTATIONS = Array.from(
  { length: 8 },
  (_, bits) => 1 + (bits & 1) * FLIP_X + ((bits >> 1) & 1) * FLIP_Y + (bits >> 2) * FLIP_DIAGONAL,
);

/** For a row of that tile in those orientations. Tiled flips along the diagonal first. */
export function expectTiles(isSolid: (point: Point) => boolean): void {
  for (let bits = 0; bits < 8; bits++) {
    for (let x = 0.7; x < 16; x += 2) {
      for (let y = 0.97; y < 16; y += 2) {
        const [across, down] = bits & 4 ? [y, x] : [x, y];
        const point = {
          x: 16 * bits + (bits & 1 ? 16 - across : across),
          y: bits & 2 ? down - 16 : -down,
        };
        expect(isSolid(point), `orientation ${bits} at ${x}, ${y}`).toBe(isInCornerTile(x, y));
      }
    }
  }
}

const object = (name: string, attributes: string, shape = "") =>
  `<object name="${name}" ${attributes}>${properties({ solid: true })}${shape}</object>`;

export const SHAPED_OBJECTS = [
  object("bowl", 'x="0" y="0"', '<polygon points="0,0 20,20 40,0 40,30 0,30"/>'),
  object("turned", 'x="100" y="0" width="40" height="10" rotation="30"'),
  object("egg", 'x="200" y="0" width="80" height="20" rotation="90"', "<ellipse/>"),
  object("pill", 'x="300" y="0" width="60" height="20"', "<capsule/>"),
  object("wire", 'x="400" y="0" rotation="180"', '<polyline points="0,0 -20,-10 -40,-10"/>'),
];

/** An x, the name of what lies there, and how far down its top is. */
const TOPS = [
  [10, "bowl", 10],
  [25, "bowl", 15],
  [120, "turned", 20 * Math.tan(Math.PI / 6)],
  [97, "turned", 3 / Math.tan(Math.PI / 6)],
  [190.01, "egg", 0],
  [195, "egg", 40 - 40 * Math.sqrt(0.75)],
  [305, "pill", 10 - Math.sqrt(75)],
  [340, "pill", 0],
  [410, "wire", 5],
  [430, "wire", 10],
] as const;

export function expectObjects(
  world: World,
  cast: (from: Point, way: Point) => (Point & { entity: number }) | undefined,
): void {
  for (const [x, name, top] of TOPS) {
    const hit = cast({ x, y: 50 }, { x: 0, y: -1 });
    expect([hit?.entity, hit?.y], `at ${x}`).toEqual([
      world.named(name),
      expect.closeTo(-top, 0.3),
    ]);
  }
  expect(cast({ x: 160, y: 50 }, { x: 0, y: -1 })).toBeUndefined();
}
