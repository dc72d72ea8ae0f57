import { type Columns, defineCache, type IdList, type World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import type { Bounds } from "./bounds.ts";
import { make } from "./extension.ts";
import { Hits } from "./hits.ts";
import { Paths } from "./paths.ts";
import { LiveShapes, type Shapes } from "./shapes.ts";
import { Touches } from "./touches.ts";

/** How a collider that is not static moves in this tick. Static ones read as `still`. */
export const Motion = {
  still: 0,
  /** A body that nothing stops: a trigger, or one that pushes, with its solid children. */
  free: 1,
  /** A body that solids stop, before and after its turn. */
  waiting: 2,
  moved: 3,
} as const;

/** Skins within which a body and a solid count as touching. */
export const TOUCH_SKINS = 4;

/** What the steps of one tick's collision pass hand each other. Nothing in it outlives the pass. */
export class Workspace {
  readonly shapes: Shapes;
  readonly colliders: Columns<typeof Collider.fields>;
  readonly paths: Paths;
  readonly touches = new Touches();
  readonly hits: Hits;
  /** By id, as are the rest. */
  readonly motion: Uint8Array;
  /** The solid body that nothing stops which moves this collider, or 0. It may be the same entity. */
  readonly driver: Int32Array;
  /** The driver that a body rides on, or 0. */
  readonly carrier: Int32Array;
  /** 1 for a body that was taken back into the tick, and meets others only in mid-move. */
  readonly isRedone: Uint8Array;

  constructor(world: World) {
    this.shapes = world.cache(LiveShapes);
    this.colliders = world.columns(Collider);
    this.paths = new Paths(this.shapes, this.colliders);
    this.hits = new Hits(world.idLimit);
    this.motion = new Uint8Array(world.idLimit);
    this.driver = new Int32Array(world.idLimit);
    this.carrier = new Int32Array(world.idLimit);
    this.isRedone = new Uint8Array(world.idLimit);
  }

  clearMoves(colliders: IdList): void {
    const first = colliders[0];
    const end = colliders[colliders.length - 1] + 1;
    this.paths.clear();
    this.hits.clear();
    this.motion.fill(Motion.still, first, end);
    this.driver.fill(0, first, end);
    this.carrier.fill(0, first, end);
    this.isRedone.fill(0, first, end);
  }

  pathOf(id: number): number {
    return this.motion[id] === Motion.still ? this.paths.stay(id) : this.paths.of(id);
  }

  /** Sets `bounds` to all that a path may touch. */
  boundPath(path: number, bounds: Bounds): Bounds {
    const id = this.paths.id(path);
    this.paths.bound(path, bounds);
    if (this.motion[id] === Motion.moved) bounds.pad(TOUCH_SKINS * this.shapes.skin(id));
    return bounds;
  }

  /** The entity that a collider's contacts name. */
  owner(id: number): number {
    return this.colliders.partOf.get(id) || id;
  }

  meet(first: number, second: number): boolean {
    const { layers, mask } = this.colliders;
    return (
      (layers[first] & mask[second]) !== 0 &&
      (layers[second] & mask[first]) !== 0 &&
      this.owner(first) !== this.owner(second)
    );
  }

  /** Whether a solid is in a body's way: a one-way solid is only if the body began above it. */
  blocks(solid: number, body: number): boolean {
    if (this.colliders.oneWay[solid] === 0) return true;
    const { shapes } = this;
    const feet = this.#startY(body) - shapes.reachY(body);
    return feet >= this.#startY(solid) + shapes.reachY(solid) - TOUCH_SKINS * shapes.skin(body);
  }

  #startY(id: number): number {
    const motion = this.motion[id];
    const hasPath = motion === Motion.free || motion === Motion.moved;
    return hasPath ? this.paths.startY(id) : this.shapes.y(id);
  }
}

export const plainWorkspace = (world: World) => new Workspace(world);

export const TickWorkspace = defineCache(
  "collision workspace",
  (world) => make(world, plainWorkspace),
  {
    survivesRewind: true,
  },
);
