import { type Changes, cos, defineCache, sin, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { PhysicsShape, RigidBody } from "tickloom/components/physics";
import { BoxTree } from "../collision/box-tree.ts";
import { BOTTOM, BRANCHES, LEFT, Nodes, RIGHT, SIDES, TOP } from "../collision/tree-nodes.ts";
import { shapesUnder } from "./forces.ts";
import { type Geometry, geometryOf, scaleOf } from "./geometry.ts";
import { inWorld, type Pose, placementOf, pointFrom } from "./placement.ts";

/** More shapes than this, changed since the tree was built, are worth building it again. */
const MOST_LOOSE = 256;
/** Boxes are larger by this share of their size and place, so that rounding loses nothing. */
const MARGIN = 1e-5;

/** A shape as it lies in the world, in metres, and the middle and half the size of a box round it. */
export interface Placed extends Pose {
  readonly id: number;
  readonly body: number;
  readonly geometry: Geometry;
  readonly box: Geometry["box"];
}

/** What a query does with the boxes and shapes that a search comes to. */
export interface Search {
  /** No answer in this box is nearer than this. Infinity if it holds none as good as the best so far. */
  gapTo(x: number, y: number, halfWidth: number, halfHeight: number): number;
  visit(shape: Placed): void;
}

/**
 * The shapes by place. Rapier's own tree knows only of the last step, and to update it would change
 * the state. This follows the components, so a query sees every change, and a view may ask too.
 */
export class ShapeIndex {
  readonly #changes: Changes;
  readonly #tree = new BoxTree();
  readonly #leaves = new Nodes();
  /** Every shape as it was last read, by id. */
  readonly #shapes = new Map<number, Placed>();
  #inTree: Placed[] = [];
  /** By id, what has changed since the tree was built. A shape that is gone is undefined. */
  readonly #loose = new Map<number, Placed | undefined>();
  #scale = 0;
  #hasOrphans = false;

  constructor(private readonly world: World) {
    this.#changes = world.track(PhysicsShape, RigidBody, Position, Rotation, Scale, Parent);
  }

  search(search: Search): void {
    if (this.#scale !== scaleOf(this.world)) this.#changes.reset();
    this.#changes.catchUp(this);
    if (this.#hasOrphans) this.#dropOrphans();
    if (this.#loose.size > MOST_LOOSE) this.#build();
    if (this.#inTree.length > 0) this.#searchGroup(this.#tree.top, search);
    for (const shape of this.#loose.values()) {
      if (!shape) continue;
      const { x, y, halfWidth, halfHeight } = shape.box;
      if (search.gapTo(x, y, halfWidth, halfHeight) < Infinity) search.visit(shape);
    }
  }

  readAll(): void {
    const { world } = this;
    const ids = world.query(PhysicsShape);
    let present = 0;
    for (let index = 0; index < ids.length; index++) if (this.#read(ids[index])) present++;
    if (present < this.#shapes.size) for (const id of this.#shapes.keys()) this.#read(id);
    this.#scale = scaleOf(world);
  }

  readOne(changed: number): void {
    const { world } = this;
    // The children of the despawned can no longer be found from it.
    if (!world.alive(changed)) this.#hasOrphans = true;
    for (const id of [changed, ...shapesUnder(world, changed)]) this.#read(id);
  }

  #read(id: number): Placed | undefined {
    const { world } = this;
    const known = this.#shapes.get(id);
    const isShape = world.has(id, PhysicsShape) && world.active(id);
    const shape = isShape ? placed(world, id, known) : undefined;
    if (shape === known) return shape;
    if (shape) this.#shapes.set(id, shape);
    else this.#shapes.delete(id);
    this.#loose.set(id, shape);
    return shape;
  }

  #build(): void {
    const leaves = this.#leaves;
    const shapes = [...this.#shapes.values()];
    leaves.reserve(shapes.length);
    shapes.forEach(({ box: { x, y, halfWidth, halfHeight } }, leaf) => {
      leaves.boxes[leaf * SIDES + LEFT] = x - halfWidth;
      leaves.boxes[leaf * SIDES + BOTTOM] = y - halfHeight;
      leaves.boxes[leaf * SIDES + RIGHT] = x + halfWidth;
      leaves.boxes[leaf * SIDES + TOP] = y + halfHeight;
      leaves.margins[leaf] = Math.max(halfWidth, halfHeight);
      leaves.links[leaf] = leaf;
    });
    this.#tree.build(leaves, shapes.length);
    this.#inTree = shapes;
    this.#loose.clear();
  }

  #dropOrphans(): void {
    const { world } = this;
    const { entity } = world.columns(Parent);
    for (const id of world.query(Parent)) if (entity.hasLapsed(id)) this.readOne(id);
    this.#hasOrphans = false;
  }

  /** The nearest first, so that what it finds rules out most of the rest. */
  #searchGroup(first: number, search: Search): void {
    const { nodes, leaves } = this.#tree;
    const reached: { node: number; gap: number }[] = [];
    for (let node = first; node < first + BRANCHES; node++) {
      const gap = this.#gapTo(node, search);
      if (gap < Infinity) reached.push({ node, gap });
    }
    for (const { node } of reached.sort((a, b) => a.gap - b.gap)) {
      if (this.#gapTo(node, search) === Infinity) return;
      const link = nodes.links[node];
      if (node >= leaves) this.#searchGroup(link, search);
      else if (!this.#loose.has(this.#inTree[link].id)) search.visit(this.#inTree[link]);
    }
  }

  #gapTo(node: number, search: Search): number {
    const { boxes } = this.#tree.nodes;
    const left = boxes[node * SIDES + LEFT];
    const bottom = boxes[node * SIDES + BOTTOM];
    // A group is filled up with nodes that are nowhere.
    if (Number.isNaN(left)) return Infinity;
    const halfWidth = (boxes[node * SIDES + RIGHT] - left) / 2;
    const halfHeight = (boxes[node * SIDES + TOP] - bottom) / 2;
    return search.gapTo(left + halfWidth, bottom + halfHeight, halfWidth, halfHeight);
  }
}

export const Shapes = defineCache("physics shapes", (world) => new ShapeIndex(world), {
  survivesRewind: true,
});

/**
 * Undefined for the shape of a body that is disabled, and for one that is nowhere. It gives `known`
 * back if that is still right.
 */
export function placed(world: World, id: number, known?: Placed): Placed | undefined {
  const placement = placementOf(world, id);
  const { body, isAbsent } = placement;
  if (isAbsent) return undefined;
  const scale = scaleOf(world);
  const geometry = geometryOf(world, id);
  const pose = inWorld(world, placement);
  const x = pose.x / scale;
  const y = pose.y / scale;
  const { angle } = pose;
  const isAlike = known?.geometry === geometry && known.body === body;
  if (isAlike && known.x === x && known.y === y && known.angle === angle) return known;
  if (!Number.isFinite(x + y + angle)) return undefined;
  return { id, body, geometry, x, y, angle, box: boxRound(geometry, { x, y, angle }) };
}

function boxRound(geometry: Geometry, frame: Pose): Placed["box"] {
  const { halfWidth, halfHeight } = geometry.box;
  const { x, y } = pointFrom(frame, geometry.box.x, geometry.box.y);
  const along = Math.abs(cos(frame.angle));
  const across = Math.abs(sin(frame.angle));
  const margin = MARGIN * (1 + Math.abs(x) + Math.abs(y) + halfWidth + halfHeight);
  const reachX = halfWidth * along + halfHeight * across + margin;
  const reachY = halfWidth * across + halfHeight * along + margin;
  return { x, y, halfWidth: reachX, halfHeight: reachY };
}
