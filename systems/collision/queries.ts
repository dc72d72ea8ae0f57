import { defineCache, type World } from "tickloom";
import { IdBuffer } from "./buffers.ts";
import { plainCandidates } from "./candidates.ts";
import { make } from "./extension.ts";
import { NearestFirst } from "./nearest-first.ts";
import type { Area, Filter, Point, RayHit, Reach } from "./query-types.ts";
import { sortDistinct } from "./sort-ids.ts";

/** A point on an edge counts as this much above and right of it, so that a seam has no gap. */
const NUDGE = 1e-12;
/** Measuring the distance to every collider costs as much as this many plain scans. */
const SCANS_TO_MEASURE = 4;
const NO_FILTER: Reach = {};

const Scratch = /* @__PURE__ */ defineCache("collision queries", (world) => {
  const candidates = make(world, plainCandidates);
  return { candidates, walk: new NearestFirst(candidates), entities: new IdBuffer() };
});

/** By id: 1 for an entity that the present query has listed. */
const Listed = /* @__PURE__ */ defineCache(
  "listed entities",
  ({ idLimit }) => new Uint8Array(idLimit),
  { survivesRewind: true },
);

/** The entities whose colliders overlap an area, by id. */
export function overlapping(world: World, area: Area, filter: Filter = NO_FILTER): number[] {
  return toArray(findOverlapping(world, area, filter));
}

/**
 * `overlapping` with no garbage. It writes the ids to the start of `ids`, and gives how many it
 * wrote. If they do not all fit, it writes the lowest.
 */
export function overlappingInto(
  world: World,
  area: Area,
  ids: Uint32Array | Int32Array,
  filter: Filter = NO_FILTER,
): number {
  return copyTo(ids, findOverlapping(world, area, filter));
}

/** The entity whose collider's edge is nearest to a point, or 0. Of equals, the lowest id. */
export function nearest(world: World, point: Point, options: Reach = NO_FILTER): number {
  return walkFrom(world, point, options, true)?.next() ?? 0;
}

/** Up to `k` entities, in order of how near their edges are to a point, and then of id. */
export function kNearest(
  world: World,
  point: Point,
  k: number,
  options: Reach = NO_FILTER,
): number[] {
  if (!(k >= 0 && Math.floor(k) === k)) {
    throw new Error(`kNearest takes a whole number of entities from 0 up, not ${k}.`);
  }
  return toArray(findNearest(world, point, k, options));
}

/** `kNearest` with no garbage, where `k` is the length of `ids`. It gives how many it wrote. */
export function kNearestInto(
  world: World,
  point: Point,
  ids: Uint32Array | Int32Array,
  options: Reach = NO_FILTER,
): number {
  return copyTo(ids, findNearest(world, point, ids.length, options));
}

/**
 * The first collider along a ray. One that the ray starts in is hit at a distance of 0, but not
 * one whose surface it starts on and leaves.
 */
export function castRay(
  world: World,
  from: Point,
  direction: Point,
  options: Reach = NO_FILTER,
): RayHit | undefined {
  return castRayInto(world, from, direction, {}, options);
}

/** `castRay` with no garbage. It fills in `hit` and gives it, or leaves it and gives `undefined`. */
export function castRayInto(
  world: World,
  from: Point,
  direction: Point,
  hit: { -readonly [Key in keyof RayHit]?: number },
  options: Reach = NO_FILTER,
): RayHit | undefined {
  const { x, y } = from;
  const length = Math.sqrt(direction.x * direction.x + direction.y * direction.y);
  if (!(length > 0 && length < Infinity && Number.isFinite(x + y))) return undefined;
  const { candidates, walk } = world.cache(Scratch);
  // Adding 0 turns a negative zero into a plain one.
  const wayX = direction.x / length + 0;
  const wayY = direction.y / length + 0;
  candidates.pairing.moveX = wayX;
  candidates.pairing.moveY = wayY;
  walk.fromX = x;
  walk.fromY = y;
  walk.limit = Math.min(options.within ?? Infinity, Number.MAX_VALUE);
  candidates.x = wayX === 0 ? nudged(x) : x;
  candidates.y = wayY === 0 ? nudged(y) : y;
  const reach = walk.limit + (Math.abs(x) + Math.abs(y) + walk.limit + 1) * NUDGE;
  candidates.reachX = candidates.reachY = reach;
  candidates.begin(options, SCANS_TO_MEASURE);
  walk.begin(true, true);
  const collider = walk.next();
  if (collider === 0) return undefined;

  const pairing = candidates.pair(collider);
  hit.entity = candidates.entityOf(collider);
  hit.collider = collider;
  pairing.sweep();
  const distance = pairing.time;
  hit.distance = distance;
  hit.x = x + wayX * distance;
  hit.y = y + wayY * distance;
  hit.normalX = pairing.normalX;
  hit.normalY = pairing.normalY;
  return hit as RayHit;
}

function findOverlapping(world: World, area: Area, filter: Filter): IdBuffer {
  const { candidates, entities } = world.cache(Scratch);
  const { radius = 0, width = 0, height = 0 } = area;
  const halfWidth = radius > 0 ? 0 : width / 2;
  const halfHeight = radius > 0 ? 0 : height / 2;
  candidates.x = halfWidth + radius > 0 ? area.x : nudged(area.x);
  candidates.y = halfHeight + radius > 0 ? area.y : nudged(area.y);
  const { found, trees, tags, area: box } = candidates;
  candidates.halfWidth = halfWidth;
  candidates.halfHeight = halfHeight;
  candidates.radius = radius;
  candidates.reachX = halfWidth + radius;
  candidates.reachY = halfHeight + radius;
  candidates.begin(filter, 1);
  for (let tree = 0; tree < candidates.treeCount; tree++) {
    trees[tree].search(box, candidates.mask, tags[tree], found);
  }
  const { ids, length } = found;
  let kept = 0;
  for (let index = 0; index < length; index++) {
    candidates.measure(ids[index]);
    // With no branch on the outcome, the processor fetches many colliders at once.
    ids[kept] = ids[index];
    kept += +(candidates.distance < 0);
  }
  entities.length = 0;
  for (let index = 0; index < kept; index++) {
    const entity = candidates.entityOf(ids[index]);
    if (entity !== 0) entities.push(entity);
  }
  sortDistinct(entities);
  return entities;
}

function findNearest(world: World, point: Point, most: number, options: Reach): IdBuffer {
  const { entities } = world.cache(Scratch);
  const listed = world.cache(Listed);
  const walk = walkFrom(world, point, options, most === 1);
  entities.length = 0;
  while (walk && entities.length < most) {
    const entity = walk.next();
    if (entity === 0) break;
    // An entity of several parts comes up once for each.
    if (listed[entity] === 0) entities.push(entity);
    listed[entity] = 1;
  }
  for (let index = 0; index < entities.length; index++) listed[entities.ids[index]] = 0;
  return entities;
}

function walkFrom(world: World, { x, y }: Point, options: Reach, wantsOne: boolean) {
  if (!Number.isFinite(x + y)) return undefined;
  const { candidates, walk } = world.cache(Scratch);
  const within = options.within ?? Infinity;
  walk.limit = within;
  candidates.x = x;
  candidates.y = y;
  candidates.reachX = candidates.reachY = within;
  candidates.begin(options, within < Infinity ? 1 : SCANS_TO_MEASURE);
  walk.begin(false, wantsOne);
  return walk;
}

function nudged(coordinate: number): number {
  return coordinate + (Math.abs(coordinate) + 1) * NUDGE;
}

function toArray({ ids, length }: IdBuffer): number[] {
  const array = new Array<number>(length);
  for (let index = 0; index < length; index++) array[index] = ids[index];
  return array;
}

function copyTo(target: Uint32Array | Int32Array, { ids, length }: IdBuffer): number {
  const count = Math.min(length, target.length);
  for (let index = 0; index < count; index++) target[index] = ids[index];
  return count;
}
