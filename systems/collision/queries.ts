import { type Component, defineCache, type World } from "tickloom";
import { ALL_LAYERS, Collider } from "tickloom/components/collision";
import { Bounds } from "./bounds.ts";
import { IdBuffer } from "./buffers.ts";
import { type ColliderIndex, Others, Statics } from "./collider-index.ts";
import { Pairing } from "./pairing.ts";
import { CrowdScanner, type Scanner } from "./scanner.ts";
import { LiveShapes, ROUNDING } from "./shapes.ts";

/** A place in the world, in the scene's units. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Centred on `x` and `y`: a circle if it has a `radius`, a box if it has a size, or else a point. */
export interface Area extends Point {
  readonly radius?: number;
  readonly width?: number;
  readonly height?: number;
}

/** Narrows the colliders that a query finds. By default it leaves none out. */
export interface Filter {
  /** Only colliders on one of these layers. */
  readonly mask?: number;
  /** Only entities with this component. */
  readonly with?: Component;
  /** Leaves this entity out, such as the one that is looking. */
  readonly except?: number;
  /** `false` leaves triggers out. */
  readonly triggers?: boolean;
}

/** A `Filter` with a limit on distance. */
export interface Reach extends Filter {
  /** How far to look. By default there is no limit. */
  readonly within?: number;
}

/** Where a ray met a collider, how far it had come, and which way the surface faces there. */
export interface RayHit extends Point {
  readonly entity: number;
  /** The same as `entity`, unless what was hit is a part of it, such as one tile. */
  readonly collider: number;
  readonly distance: number;
  readonly normalX: number;
  readonly normalY: number;
}

/** Either finds the colliders that are not static. An index must be up to date. */
type Finder = ColliderIndex | Scanner;

/** A point on an edge counts as this much above and right of it, so that a seam has no gap. */
const NUDGE = 1e-12;

/** Of a shape's size: the error in a hit of a ray that came from a million times as far. */
const FAR_ROUNDING = 1e-9;

const Scratch = defineCache("collision queries", () => ({
  area: new Bounds(),
  extent: new Bounds(),
  found: new IdBuffer(),
  pairing: new Pairing(),
}));

/** The entities whose colliders overlap an area, by id. */
export function overlapping(world: World, area: Area, filter: Filter = {}): number[] {
  const { radius = 0, width = 0, height = 0 } = area;
  const halfWidth = radius > 0 ? 0 : width / 2;
  const halfHeight = radius > 0 ? 0 : height / 2;
  const x = halfWidth + radius > 0 ? area.x : nudged(area.x);
  const y = halfHeight + radius > 0 ? area.y : nudged(area.y);
  world.cache(Scratch).area.setAround(x, y, halfWidth + radius, halfHeight + radius);
  const entities = new Set<number>();
  const others = scannerIfWorthwhile(world) ?? world.cache(Others).update();
  forEachInArea(world, others, filter, x, y, (pairing, _, entity) => {
    pairing.halfWidth += halfWidth;
    pairing.halfHeight += halfHeight;
    pairing.radius += radius;
    if (pairing.gap() < 0) entities.add(entity);
  });
  return [...entities].sort((a, b) => a - b);
}

/** The entity whose collider's edge is nearest to a point, or 0. Of equals, the lowest id. */
export function nearest(world: World, { x, y }: Point, options: Reach = {}): number {
  let best = 0;
  let least = options.within ?? Infinity;
  const search = (others: Finder, reach: number): boolean => {
    const limit = Math.min(reach, least);
    world.cache(Scratch).area.setAround(x, y, limit, limit);
    forEachInArea(world, others, options, x, y, (pairing, _, entity) => {
      const distance = Math.max(0, pairing.gap());
      if (distance > least || (distance === least && best !== 0 && entity > best)) return;
      best = entity;
      least = distance;
    });
    return least <= reach;
  };
  const scanner = Number.isFinite(x + y + least) ? scannerIfWorthwhile(world) : undefined;
  if (scanner) search(scanner, least);
  else widen(world, x, y, (_, reach) => search(world.cache(Others), reach));
  return best;
}

/**
 * The first collider along a ray. One that the ray starts in is hit at a distance of 0, but not
 * one whose surface it starts on and leaves.
 */
export function castRay(
  world: World,
  from: Point,
  direction: Point,
  options: Reach = {},
): RayHit | undefined {
  const length = Math.sqrt(direction.x * direction.x + direction.y * direction.y);
  if (!(length > 0 && length < Infinity)) return undefined;
  const wayX = direction.x / length;
  const wayY = direction.y / length;
  const x = wayX === 0 ? nudged(from.x) : from.x;
  const y = wayY === 0 ? nudged(from.y) : from.y;
  let hit: RayHit | undefined;
  let least = options.within ?? Number.MAX_VALUE;
  widen(world, x, y, (searched, reach) => {
    const half = (Math.min(reach, least) - searched) / 2;
    const middle = searched + half;
    const { area } = world.cache(Scratch);
    area.setAround(
      x + wayX * middle,
      y + wayY * middle,
      Math.abs(wayX) * half,
      Math.abs(wayY) * half,
    );
    area.pad((area.magnitude + reach) * NUDGE);
    forEachInArea(world, world.cache(Others), options, x, y, (pairing, collider, entity) => {
      const distance = pairing.entry(wayX, wayY);
      if (distance > least || (distance === least && hit && collider > hit.collider)) return;
      const { normalX, normalY } = pairing;
      if (distance === 0 && leavesSurface(pairing, from, wayX, wayY)) return;
      least = distance;
      const at = { x: from.x + wayX * distance, y: from.y + wayY * distance };
      hit = { entity, collider, distance, ...at, normalX, normalY };
    });
    return least <= reach;
  });
  return hit;
}

/** A point that was worked out to be on a surface, or kept in a Position, may be just under it. */
function leavesSurface(pairing: Pairing, { x, y }: Point, wayX: number, wayY: number): boolean {
  const size = pairing.halfWidth + pairing.halfHeight + pairing.radius;
  const rounding = (Math.abs(x) + Math.abs(y)) * ROUNDING + (size + 1) * FAR_ROUNDING;
  return pairing.gap() >= -rounding && pairing.normalX * wayX + pairing.normalY * wayY > 0;
}

function scannerIfWorthwhile(world: World): Scanner | undefined {
  const scanner = world.cache(CrowdScanner);
  return scanner.isWorthwhile() ? scanner : undefined;
}

function nudged(coordinate: number): number {
  return coordinate + (Math.abs(coordinate) + 1) * NUDGE;
}

/** Searches twice as far each time, until `search` is content or has been past every collider. */
function widen(
  world: World,
  x: number,
  y: number,
  search: (searched: number, reach: number) => boolean,
): void {
  const { extent } = world.cache(Scratch);
  extent.clear();
  let reach = 0;
  let most = 0;
  for (const { settled, strays } of [world.cache(Statics).update(), world.cache(Others).update()]) {
    for (const level of [...settled.levels, ...strays.levels]) {
      extent.include(level.extent);
      // The first step suits the commonest size of collider.
      if (level.count > most) reach = 4 * level.cellSize;
      most = Math.max(most, level.count);
    }
  }
  const farthest = 2 * (extent.magnitude + Math.abs(x) + Math.abs(y));
  if (most === 0 || !Number.isFinite(farthest)) return;
  for (let searched = 0; !search(searched, reach) && reach < farthest; reach *= 2) searched = reach;
}

/** Visits what passes the filter near the scratch area, paired with the point `x`, `y`. */
function forEachInArea(
  world: World,
  others: Finder,
  filter: Filter,
  x: number,
  y: number,
  visit: (pairing: Pairing, collider: number, entity: number) => void,
): void {
  const { mask = ALL_LAYERS, except = 0, triggers = true } = filter;
  const { area, found, pairing } = world.cache(Scratch);
  const { layers, trigger, partOf } = world.columns(Collider);
  const shapes = world.cache(LiveShapes);
  found.length = 0;
  world.cache(Statics).update().search(area, found);
  others.search(area, found);
  for (let index = 0; index < found.length; index++) {
    const id = found.ids[index];
    if ((layers[id] & mask) === 0 || (!triggers && trigger[id] === 1)) continue;
    const entity = partOf.get(id) || id;
    if (entity === except || id === except) continue;
    if (filter.with && !world.has(entity, filter.with)) continue;
    pairing.x = x - shapes.x(id);
    pairing.y = y - shapes.y(id);
    pairing.halfWidth = shapes.halfWidth(id);
    pairing.halfHeight = shapes.halfHeight(id);
    pairing.radius = shapes.radius(id);
    visit(pairing, id, entity);
  }
}
