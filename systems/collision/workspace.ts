import { type Columns, defineCache, type World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Paths } from "./paths.ts";
import { LiveShapes, type Shapes } from "./shapes.ts";
import { Touches } from "./touches.ts";

/** How a collider that is not static moves in this tick. Static ones read as `still`. */
export const Motion = {
  still: 0,
  /** A body that nothing stops: a trigger, or one that pushes. */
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
  /** By id. */
  readonly motion: Uint8Array;

  constructor(world: World) {
    this.shapes = world.cache(LiveShapes);
    this.colliders = world.columns(Collider);
    this.paths = new Paths(this.shapes, this.colliders);
    this.motion = new Uint8Array(world.idLimit);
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

export const TickWorkspace = defineCache("collision workspace", (world) => new Workspace(world));
