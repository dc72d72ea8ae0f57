import type { RowOf } from "tickloom";
import type { SceneryData } from "tickloom/components/scenery";

export type Tiles = RowOf<typeof SceneryData>;

/** A part of the world. */
export interface Bounds {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

/** Some tiles, in drawing order: each one's spot, and the index of its look. */
export interface Found {
  readonly x: number[];
  readonly y: number[];
  readonly looks: number[];
}

/** How far any of the pictures reaches from its spot. */
export function reachOf({ looks }: Tiles): Bounds {
  const reach = { left: 0, right: 0, bottom: 0, top: 0 };
  for (const { x, y, width, height, angle } of looks) {
    const radius = Math.hypot(width, height) / 2;
    const [across, up] = angle === 0 ? [width / 2, height / 2] : [radius, radius];
    reach.left = Math.min(reach.left, x - across);
    reach.right = Math.max(reach.right, x + across);
    reach.bottom = Math.min(reach.bottom, y - up);
    reach.top = Math.max(reach.top, y + up);
  }
  return reach;
}

/** The tiles whose spots lie within some bounds. It reads each run's ends, and no tile outside. */
export function cull({ runs }: Tiles, { left, right, bottom, top }: Bounds): Found {
  const found: Found = { x: [], y: [], looks: [] };
  for (const { x, y, stepX, stepY, tiles } of runs) {
    const first = Math.max(0, entry(x, stepX, left, right), entry(y, stepY, bottom, top));
    const last = -Math.max(entry(x, -stepX, left, right), entry(y, -stepY, bottom, top));
    for (let index = first; index <= last && index < tiles.length; index++) {
      if (tiles[index] === 0) continue;
      found.x.push(x + index * stepX);
      found.y.push(y + index * stepY);
      found.looks.push(tiles[index] - 1);
    }
  }
  return found;
}

export function encloses(outer: Bounds, inner: Bounds): boolean {
  const isWider = outer.left <= inner.left && outer.right >= inner.right;
  return isWider && outer.bottom <= inner.bottom && outer.top >= inner.top;
}

/** How many steps from `start` first lie between `low` and `high`, on a line with no ends. */
function entry(start: number, step: number, low: number, high: number): number {
  if (step === 0) return start < low || start > high ? Infinity : -Infinity;
  return Math.ceil(((step > 0 ? low : high) - start) / step);
}
