import type { EntityData } from "tickloom";
import { arena, thing } from "../collision/support.ts";

export type Point = readonly [x: number, y: number];
type Loose = Record<string, unknown>;

export const hills = (entities: readonly EntityData[]) => arena(entities, { plugins: ["slopes"] });

/** Static ground with these corners in the world. */
export function ground(points: readonly Point[], collider: Loose = {}, name?: string): EntityData {
  const [x, y] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [width, height] = [x, y].map((all) => Math.max(...all) - Math.min(...all));
  const [atX, atY] = [x, y].map((all) => (Math.max(...all) + Math.min(...all)) / 2);
  const isBox = points.every(([a, b], index) => a === x.at(index - 1) || b === y.at(index - 1));
  const from = (all: number[], at: number) => all.map((value) => value - at);
  const Slope = isBox ? {} : { Slope: { x: from(x, atX), y: from(y, atY) } };
  const { components } = thing("", atX, atY, { width, height, ...collider }, Slope);
  return { ...(name && { name }), components: { ...components, IsStatic: {} } };
}

/** An entity "land" whose top is this line. As in a tile map, each stretch is a ramp on a box. */
export function land(line: readonly Point[], depth: number): EntityData[] {
  const bottom = Math.min(...line.map(([, y]) => y)) - depth;
  const parts = line.slice(1).flatMap(([right, to], index) => {
    const [left, from] = line[index];
    const low = Math.min(from, to);
    const box: Point[] = [
      [left, bottom],
      [right, bottom],
      [right, low],
      [left, low],
    ];
    const ramp: Point[] = [
      [left, from],
      [right, to],
      [from < to ? right : left, low],
    ];
    return from === to ? [box] : [box, ramp];
  });
  return [{ name: "land" }, ...parts.map((points) => ground(points, { partOf: "land" }))];
}

export interface Shape {
  readonly width?: number;
  readonly height?: number;
  readonly radius?: number;
}

/** How high the middle of a shape rests on a line, found without the engine's geometry. */
export function restingHeight(line: readonly Point[], shape: Shape, x: number): number {
  const { radius = 0, width = 0, height = 0 } = shape;
  const reach = radius || width / 2;
  const heights = line.slice(1).flatMap(([right, to], index) => {
    const [left, from] = line[index];
    const [first, last] = [Math.max(left, x - reach), Math.min(right, x + reach)];
    if (first > last) return [];
    const rise = (to - from) / (right - left);
    const tangent = x + (radius * rise) / Math.hypot(1, rise);
    return [first, last, Math.min(last, Math.max(first, tangent))].map((at) => {
      const above = radius ? Math.sqrt(Math.max(0, radius ** 2 - (at - x) ** 2)) : height / 2;
      return from + (at - left) * rise + above;
    });
  });
  return Math.max(...heights);
}
