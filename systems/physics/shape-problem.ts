import type { Values } from "tickloom";
import type { PhysicsShape } from "tickloom/components/physics";
import { crossingIn, distinctPoints, signedArea, turn } from "./polygons.ts";
import type { Point } from "./query-types.ts";

/** Cutting a polygon up takes time that grows faster than its number of points. */
const MOST_POLYGON_POINTS = 512;
/** In metres. Outside these, 32-bit arithmetic loses the shape. */
const SMALLEST = 0.001;
const LARGEST = 100_000;

type ShapeValues = Values<(typeof PhysicsShape)["fields"]>;
/** The fields of a `PhysicsShape` that give its outline. */
export type Outline = Pick<ShapeValues, "kind" | "width" | "height" | "radius" | "x" | "y">;

/** Why these fields make no shape, if they do not. With a scale, it checks the size too. */
export function shapeProblem(shape: Partial<Outline>, unitsPerMetre?: number): string | undefined {
  const { kind = "box", width = 0, height = 0, radius = 0, x = [], y = [] } = shape;
  const named = `${kind === "ellipse" ? "an" : "a"} ${kind}`;
  const sized = (...sizes: number[]) => sizeProblem(named, sizes, unitsPerMetre);
  if (kind === "circle")
    return radius > 0 ? sized(2 * radius) : `${named} needs a "radius" above 0.`;
  if (kind === "box" || kind === "capsule" || kind === "ellipse") {
    if (width > 0 && height > 0) return sized(width, height);
    const meant = radius > 0 ? "circle" : x.length > 0 ? "polygon" : undefined;
    const hint = meant && kind === "box" ? ` For a ${meant}, add "kind": "${meant}".` : "";
    return `${named} needs a "width" and a "height" above 0.${hint}`;
  }
  if (x.length !== y.length) {
    return `${named} needs a "y" for each "x", but has ${x.length} of "x" and ${y.length} of "y".`;
  }
  const bad = x.findIndex((_, index) => !Number.isFinite(x[index] + y[index]));
  if (bad !== -1) return `point ${bad} of the ${kind} is (${x[bad]}, ${y[bad]}).`;
  const points = distinctPoints(x, y, kind !== "chain");
  const fewest = kind === "chain" ? 2 : 3;
  if (points.length < fewest) {
    return `${named} needs at least ${fewest} different points in "x" and "y", not ${points.length}.`;
  }
  const across = Math.max(Math.max(...x) - Math.min(...x), Math.max(...y) - Math.min(...y));
  const reach = Math.max(across, ...x.map(Math.abs), ...y.map(Math.abs));
  if (kind !== "polygon") return sized(across, reach);
  return polygonProblem(points) ?? sized(Math.abs(2 * signedArea(points)) / across, reach);
}

function polygonProblem(points: readonly Point[]): string | undefined {
  if (points.length > MOST_POLYGON_POINTS) {
    return `a polygon has at most ${MOST_POLYGON_POINTS} points, not ${points.length}. Split it, or make it a "loop".`;
  }
  if (points.every((point) => turn(points[0], points[1], point) === 0)) {
    return 'the polygon has no area, since its points lie in a line. Make it a "chain".';
  }
  const starts = crossingIn(points)?.map(({ x, y }) => `(${short(x)}, ${short(y)})`);
  return (
    starts &&
    `the polygon crosses itself: the side from ${starts[0]} meets the side from ${starts[1]}. List its points in order round the shape.`
  );
}

function sizeProblem(named: string, sizes: number[], unitsPerMetre?: number): string | undefined {
  if (unitsPerMetre === undefined) return undefined;
  const metres = sizes.map((size) => size / unitsPerMetre);
  const bad = metres.find((size) => !(size >= SMALLEST && size <= LARGEST));
  if (bad === undefined) return undefined;
  return `${named} must be from ${SMALLEST} to ${LARGEST} metres across, not ${short(bad)}. Resize it, or change Physics.unitsPerMetre.`;
}

/** Without the digits that a 32-bit float adds. */
export function short(value: number): number {
  return Number(value.toPrecision(6));
}
