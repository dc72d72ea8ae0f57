import { hypot, type World } from "tickloom";
import { PhysicsShape } from "tickloom/components/physics";
import { ORIGIN, scaleOf } from "./geometry.ts";
import { LARGEST_NUMBER } from "./mirror.ts";
import { type Pose, pointFrom } from "./placement.ts";
import type { Area, Filter, Point, RayHit, Reach } from "./query-types.ts";
import { type Rapier, rapier } from "./rapier.ts";
import { type Search, Shapes } from "./shape-index.ts";
import { partyOf } from "./shapes.ts";

/** In metres: a ray that starts no deeper than this in a shape starts on its surface. */
const SURFACE = 1e-4;
/** In metres. Rapier cannot cast without end. */
const FARTHEST = 1e9;

/** A convex piece of a shape that passes a query's filter, and where it lies, in metres. */
interface Found {
  readonly entity: number;
  readonly shape: number;
  readonly piece: Rapier.Shape;
  readonly pose: Pose;
}

/** An `Area` in metres. A point has no `shape`. */
interface Probe extends Pose {
  readonly shape: Rapier.Shape | undefined;
  /** No part of it is farther than this from its middle. */
  readonly reach: number;
}

/** The bodies and sensors that overlap an area, by id. */
export function overlapping(world: World, area: Area, filter: Filter = {}): number[] {
  const probe = probeOf(world, "overlapping", area);
  const ids = new Set<number>();
  const gapTo: Search["gapTo"] = (x, y, halfWidth, halfHeight) =>
    Math.abs(x - probe.x) <= halfWidth + probe.reach &&
    Math.abs(y - probe.y) <= halfHeight + probe.reach
      ? 0
      : Infinity;
  search(world, filter, gapTo, ({ entity, piece, pose }) => {
    if (ids.has(entity)) return;
    const overlaps = probe.shape
      ? piece.intersectsShape(pose, pose.angle, probe.shape, probe, probe.angle)
      : piece.containsPoint(pose, pose.angle, probe);
    if (overlaps) ids.add(entity);
  });
  return [...ids].sort((a, b) => a - b);
}

/** The body or sensor whose edge is nearest to a point, or 0. */
export function nearest(world: World, point: Point, filter: Reach = {}): number {
  return kNearest(world, point, 1, filter)[0] ?? 0;
}

/** Up to `k` bodies and sensors, the nearest first. Of two equally near, the lower id is first. */
export function kNearest(world: World, point: Point, k: number, filter: Reach = {}): number[] {
  const from = probeOf(world, "kNearest", { x: point.x, y: point.y });
  const best: { entity: number; distance: number }[] = [];
  let limit = limitOf(world, "kNearest", filter);
  const gapTo: Search["gapTo"] = (x, y, halfWidth, halfHeight) => {
    const gapX = Math.max(0, Math.abs(x - from.x) - halfWidth);
    const gapY = Math.max(0, Math.abs(y - from.y) - halfHeight);
    const gap = Math.sqrt(gapX * gapX + gapY * gapY);
    return k >= 1 && gap <= limit ? gap : Infinity;
  };
  search(world, filter, gapTo, ({ entity, piece, pose }) => {
    const { point: edge, isInside } = piece.projectPoint(pose, pose.angle, from, true);
    const distance = isInside ? 0 : hypot(edge.x - from.x, edge.y - from.y);
    if (!(distance <= limit)) return;
    const known = best.find((found) => found.entity === entity);
    if (known) known.distance = Math.min(known.distance, distance);
    else best.push({ entity, distance });
    best.sort((a, b) => a.distance - b.distance || a.entity - b.entity);
    if (best.length > k) best.pop();
    if (best.length >= k) limit = best[best.length - 1].distance;
  });
  return best.map(({ entity }) => entity);
}

/** The first shape along a ray. One that starts inside a shape hits it at once. */
export function castRay(
  world: World,
  from: Point,
  direction: Point,
  filter: Reach = {},
): RayHit | undefined {
  return cast(world, "castRay", { x: from.x, y: from.y }, direction, filter);
}

/** The first shape that a circle or a box would meet if it moved from where it is in a direction. */
export function castShape(
  world: World,
  area: Area,
  direction: Point,
  filter: Reach = {},
): RayHit | undefined {
  return cast(world, "castShape", area, direction, filter);
}

/** A `RayHit` in metres, with no entity yet. */
type Impact = Omit<RayHit, "entity" | "shape">;

function cast(world: World, call: string, area: Area, direction: Point, filter: Reach) {
  const probe = probeOf(world, call, area);
  const length = hypot(direction.x, direction.y);
  if (!Number.isFinite(length)) {
    throw new Error(`${call} was given the direction (${direction.x}, ${direction.y}).`);
  }
  if (length === 0) return undefined;
  const way = { x: direction.x / length, y: direction.y / length };
  const within = limitOf(world, call, filter);
  let best: RayHit | undefined;
  const gapTo: Search["gapTo"] = (x, y, halfWidth, halfHeight) => {
    const dx = x - probe.x;
    const dy = y - probe.y;
    const along = dx * way.x + dy * way.y;
    const depth = halfWidth * Math.abs(way.x) + halfHeight * Math.abs(way.y) + probe.reach;
    const breadth = halfWidth * Math.abs(way.y) + halfHeight * Math.abs(way.x) + probe.reach;
    const isBeside = Math.abs(dx * way.y - dy * way.x) > breadth;
    const isBeyond = along - depth > (best?.distance ?? within);
    return isBeside || isBeyond || along + depth < 0 ? Infinity : along - depth;
  };
  search(world, filter, gapTo, (found) => {
    const { shape } = probe;
    const impact = shape
      ? sweep(found, shape, probe, way, within)
      : shoot(found, probe, way, within);
    if (!impact) return;
    const order = best ? impact.distance - best.distance || found.shape - best.shape : -1;
    if (order < 0) best = { entity: found.entity, shape: found.shape, ...impact };
  });
  const scale = scaleOf(world);
  return best && { ...best, x: best.x * scale, y: best.y * scale, distance: best.distance * scale };
}

function shoot(
  { piece, pose }: Found,
  from: Point,
  way: Point,
  within: number,
): Impact | undefined {
  const hitFrom = (start: Point) =>
    piece.castRayAndGetNormal(new rapier.Ray(start, way), pose, pose.angle, within, true);
  const at = (distance: number) => ({ x: from.x + way.x * distance, y: from.y + way.y * distance });
  const hit = hitFrom(from);
  if (!hit) return undefined;
  const { timeOfImpact: distance, normal } = hit;
  // A ray that leaves a surface, as a reflected one does, must not hit it again.
  const isLine = piece.type === rapier.ShapeType.Segment;
  if (distance < SURFACE && (isLine || !hitFrom(at(distance + 2 * SURFACE)))) return undefined;
  const facing = distance === 0 ? { x: 0 - way.x, y: 0 - way.y } : normal;
  return { ...at(distance), distance, normalX: facing.x + 0, normalY: facing.y + 0 };
}

function sweep(
  { piece, pose }: Found,
  shape: Rapier.Shape,
  from: Pose,
  way: Point,
  within: number,
): Impact | undefined {
  const { angle } = pose;
  const hit = piece.castShape(pose, angle, ORIGIN, shape, from, from.angle, way, 0, within, true);
  if (!hit) return undefined;
  const normal = pointFrom({ ...ORIGIN, angle }, hit.normal1.x, hit.normal1.y);
  const point = pointFrom(pose, hit.witness1.x, hit.witness1.y);
  return { ...point, distance: hit.time_of_impact, normalX: normal.x, normalY: normal.y };
}

function search(
  world: World,
  { mask = -1, with: needed, except = 0, sensors = true }: Filter,
  gapTo: Search["gapTo"],
  visit: (found: Found) => void,
): void {
  const { layers, sensor } = world.columns(PhysicsShape);
  world.cache(Shapes).search({
    gapTo,
    visit(placed) {
      const { id, body, geometry } = placed;
      const entity = partyOf(world, id, body);
      if ((mask !== -1 && (layers[id] & mask) === 0) || (sensor[id] === 1 && !sensors)) return;
      if (except !== 0 && (id === except || body === except)) return;
      if (needed && !world.has(entity, needed)) return;
      const pose = { x: placed.x, y: placed.y, angle: placed.angle + geometry.angle };
      for (const { shape, x, y, radius } of geometry.pieces) {
        const middle = pointFrom(placed, x, y);
        const reach = radius + SURFACE;
        if (gapTo(middle.x, middle.y, reach, reach) < Infinity)
          visit({ entity, shape: id, piece: shape, pose });
      }
    },
  });
}

function probeOf(world: World, call: string, area: Area): Probe {
  const { x, y, angle = 0, radius = 0, width = 0, height = 0 } = area;
  for (const [key, value] of Object.entries({ x, y, angle, radius, width, height })) {
    if (!(Math.abs(value) <= LARGEST_NUMBER))
      throw new Error(`${call} was given ${key}: ${value}.`);
  }
  const scale = scaleOf(world);
  const pose = { x: x / scale, y: y / scale, angle };
  if (radius > 0) return { ...pose, shape: new rapier.Ball(radius / scale), reach: radius / scale };
  if (width <= 0 && height <= 0) return { ...pose, shape: undefined, reach: 0 };
  const [halfWidth, halfHeight] = [width, height].map((size) => Math.max(size, 0) / scale / 2);
  const shape = new rapier.Cuboid(halfWidth, halfHeight);
  return { ...pose, shape, reach: hypot(halfWidth, halfHeight) };
}

function limitOf(world: World, call: string, { within = Infinity }: Reach): number {
  if (!(within >= 0)) throw new Error(`${call} was given within: ${within}.`);
  return Math.min(within / scaleOf(world), FARTHEST);
}
