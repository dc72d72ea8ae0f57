import { cos, defineCache, hypot, sin, type World } from "tickloom";
import { Physics, PhysicsShape, ShapeKind } from "tickloom/components/physics";
import { type Mass, massOfShape } from "./mass.ts";
import { convexPieces, distinctPoints, signedArea } from "./polygons.ts";
import type { Point } from "./query-types.ts";
import { type Rapier, rapier } from "./rapier.ts";
import { type Outline, shapeProblem } from "./shape-problem.ts";

const ELLIPSE_SIDES = 32;
export const ORIGIN: Point = { x: 0, y: 0 };

/** A convex part of a shape, and a circle that holds it. */
export interface Piece extends Point {
  readonly shape: Rapier.Shape;
  readonly radius: number;
}

/** What a `PhysicsShape` looks like, in metres, about its own origin. */
export interface Geometry {
  readonly whole: Rapier.Shape;
  readonly pieces: readonly Piece[];
  /** To add to the shape's angle, since Rapier's capsules are upright. */
  readonly angle: number;
  /** Its corners, if it is made of points. */
  readonly points: readonly Point[];
  /** The middle of an upright box round it, and half that box's size. */
  readonly box: Point & { readonly halfWidth: number; readonly halfHeight: number };
  /** At a density of 1. */
  readonly mass: Mass;
}

/** A geometry, and the numbers that it was made from. */
type Known = Record<"kind" | "width" | "height" | "radius" | "points" | "scale", number> & {
  readonly geometry: Geometry;
};

const Geometries = defineCache("physics geometries", () => new Map<number, Known>(), {
  survivesRewind: true,
});

/** The entity's shape as it is now. It is an error, which names the entity, if that is no shape. */
export function geometryOf(world: World, id: number): Geometry {
  const { kind, width, height, radius } = world.columns(PhysicsShape);
  const scale = scaleOf(world);
  const points = pointsDigest(world, id);
  const geometries = world.cache(Geometries);
  const known = geometries.get(id);
  const isAlike = known?.kind === kind[id] && known.points === points && known.scale === scale;
  if (
    isAlike &&
    known.width === width[id] &&
    known.height === height[id] &&
    known.radius === radius[id]
  ) {
    return known.geometry;
  }
  const outline = world.read(id, PhysicsShape);
  const problem = shapeProblem(outline, scale);
  if (problem) throw new Error(`The PhysicsShape of ${world.describe(id)}: ${problem}`);
  const geometry = makeGeometry(outline, scale);
  const size = { width: width[id], height: height[id], radius: radius[id] };
  geometries.set(id, { kind: kind[id], ...size, points, scale, geometry });
  return geometry;
}

/** How many of the scene's units make a metre. */
export function scaleOf(world: World): number {
  return world.columns(Physics).unitsPerMetre[0];
}

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** 53 bits that change when a shape's points do, so that nobody need keep a copy of them. */
export function pointsDigest(world: World, id: number): number {
  const { kind, x, y } = world.columns(PhysicsShape);
  if (kind[id] < ShapeKind.polygon) return 0;
  let low = x.length(id);
  let high = y.length(id);
  for (const list of [x, y]) {
    for (let index = 0, length = list.length(id); index < length; index++) {
      float[0] = list.get(id, index);
      low = Math.imul(low ^ (low >>> 15) ^ floatBits[0], 0x85eb_ca6b);
      high = Math.imul((high ^ (high >>> 13)) + floatBits[0], 0xc2b2_ae35);
    }
  }
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}

function makeGeometry(outline: Outline, scale: number): Geometry {
  const { kind } = outline;
  const halfWidth = (kind === "circle" ? outline.radius : outline.width / 2) / scale;
  const halfHeight = (kind === "circle" ? outline.radius : outline.height / 2) / scale;
  if (kind === "box" || kind === "circle" || kind === "capsule") {
    return primitive(kind, halfWidth, halfHeight);
  }
  const points =
    kind === "ellipse"
      ? ellipse(halfWidth, halfHeight)
      : distinctPoints(outline.x, outline.y, kind !== "chain").map(({ x, y }) => ({
          x: x / scale,
          y: y / scale,
        }));
  const isLine = kind === "chain" || kind === "loop";
  if (kind === "loop") points.push(points[0]);
  if (!isLine && signedArea(points) < 0) points.reverse();
  const corners = isLine
    ? points.slice(1).map((point, index) => [points[index], point])
    : convexPieces(points);
  const pieces = corners.map(pieceThrough);
  const whole = isLine ? new rapier.Polyline(coordinates(points)) : joined(pieces);
  const mass = massOfShape(isLine ? { line: points } : { polygon: points });
  return { whole, pieces, angle: 0, points, box: boxRound(points), mass };
}

function primitive(kind: Outline["kind"], halfWidth: number, halfHeight: number): Geometry {
  const radius = kind === "box" ? 0 : Math.min(halfWidth, halfHeight);
  const straight = Math.max(halfWidth, halfHeight) - radius;
  const round = straight > 0 ? new rapier.Capsule(straight, radius) : new rapier.Ball(radius);
  const whole = kind === "box" ? new rapier.Cuboid(halfWidth, halfHeight) : round;
  return {
    whole,
    pieces: [{ shape: whole, ...ORIGIN, radius: hypot(halfWidth, halfHeight) }],
    angle: kind === "capsule" && halfWidth > halfHeight ? Math.PI / 2 : 0,
    points: [],
    box: { ...ORIGIN, halfWidth, halfHeight },
    mass: massOfShape(kind === "box" ? { halfWidth, halfHeight } : { radius, straight }),
  };
}

function ellipse(halfWidth: number, halfHeight: number): Point[] {
  return Array.from({ length: ELLIPSE_SIDES }, (_, index) => {
    const angle = (2 * Math.PI * index) / ELLIPSE_SIDES;
    return { x: halfWidth * cos(angle), y: halfHeight * sin(angle) };
  });
}

function pieceThrough(corners: readonly Point[]): Piece {
  const { x, y, halfWidth, halfHeight } = boxRound(corners);
  const radius = hypot(halfWidth, halfHeight);
  if (corners.length > 2) {
    const shape = new rapier.ConvexPolygon(coordinates(corners), false);
    const accepted = shape.intoRaw() as ReturnType<typeof shape.intoRaw> | undefined;
    accepted?.free();
    if (accepted) return { shape, x, y, radius };
  }
  // Rapier refuses a sliver as a polygon. It is as good as the line between its ends.
  const along = halfWidth > halfHeight ? "x" : "y";
  const ends = corners.toSorted((a, b) => a[along] - b[along]);
  return { shape: new rapier.Segment(ends[0], ends[ends.length - 1]), x, y, radius };
}

function joined(pieces: readonly Piece[]): Rapier.Shape {
  const shapes = pieces.map(({ shape }) => shape);
  if (shapes.length === 1) return shapes[0];
  return new rapier.Compound(
    shapes,
    shapes.map(() => ORIGIN),
    shapes.map(() => 0),
  );
}

function coordinates(points: readonly Point[]): Float32Array {
  return Float32Array.from(points.flatMap(({ x, y }) => [x, y]));
}

function boxRound(points: readonly Point[]): Geometry["box"] {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [bottom, top] = [Math.min(...ys), Math.max(...ys)];
  const [halfWidth, halfHeight] = [(right - left) / 2, (top - bottom) / 2];
  return { x: left + halfWidth, y: bottom + halfHeight, halfWidth, halfHeight };
}
