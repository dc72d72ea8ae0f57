import { type Columns, type Component, defineCache, Not, type World } from "tickloom";
import { ALL_LAYERS, Collider, IsStatic } from "tickloom/components/collision";
import { Bounds } from "./bounds.ts";
import type { BoxTree } from "./box-tree.ts";
import { IdBuffer } from "./buffers.ts";
import { Pairing } from "./pairing.ts";
import { QueryIndex, TREES } from "./query-index.ts";
import type { Filter } from "./query-types.ts";
import { Scanner } from "./scanner.ts";
import { LiveShapes, type Shapes } from "./shapes.ts";

const Indexes = /* @__PURE__ */ defineCache(
  "query indexes",
  (world) => [new QueryIndex(world, IsStatic), new QueryIndex(world, Not(IsStatic))],
  { survivesRewind: true },
);

/** What all kinds of query share: where to look for colliders, and which of them pass the filter. */
export class Candidates {
  /** Set these before `begin`. Nothing beyond the reach from the point matters to the query. */
  x = 0;
  y = 0;
  reachX = 0;
  reachY = 0;
  /** The shape around the point, for `measure`. */
  halfWidth = 0;
  halfHeight = 0;
  radius = 0;
  /** Set by `measure`. As a result, a float could be garbage. */
  distance = 0;
  readonly area = new Bounds();
  /** Set by `begin`: the trees to search, the tags to look for in each, and what a scan found. */
  readonly trees: BoxTree[] = [];
  readonly tags = new Int32Array(2 * TREES);
  treeCount = 0;
  readonly found = new IdBuffer();
  mask = 0;
  readonly pairing = new Pairing();
  #hasParts = false;
  #except = 0;
  #triggers = true;
  #with: Component | undefined;
  readonly #indexes: readonly QueryIndex[];
  readonly #scanner: Scanner;
  readonly #shapes: Shapes;
  readonly #colliders: Columns<typeof Collider.fields>;

  constructor(private readonly world: World) {
    this.#indexes = world.cache(Indexes);
    this.#scanner = new Scanner(world);
    this.#shapes = world.cache(LiveShapes);
    this.#colliders = world.columns(Collider);
  }

  /** `scans` is what reading through the whole crowd would cost this query, in plain scans. */
  begin(filter: Filter, scans: number): void {
    this.mask = (filter.mask ?? ALL_LAYERS) | 0;
    this.#except = filter.except ?? 0;
    this.#triggers = filter.triggers ?? true;
    this.#with = filter.with;
    this.treeCount = this.found.length = 0;
    const { area } = this;
    area.left = Math.fround(this.x - this.reachX);
    area.bottom = Math.fround(this.y - this.reachY);
    area.right = Math.fround(this.x + this.reachX);
    area.top = Math.fround(this.y + this.reachY);
    this.#hasParts = false;
    this.#use(this.#indexes[0]);
    if (this.#scanner.isWorthwhile(scans)) this.#scanner.search(this.area, this.found);
    else this.#use(this.#indexes[1]);
    this.#hasParts ||= this.found.length > 0;
  }

  /** The entity that a collider names, or 0 if it does not pass the filter. */
  entityOf(id: number): number {
    const { layers, trigger, partOf } = this.#colliders;
    if ((layers[id] & this.mask) === 0 || (!this.#triggers && trigger[id] === 1)) return 0;
    const entity = (this.#hasParts && partOf.get(id)) || id;
    if (entity === this.#except || id === this.#except) return 0;
    return this.#with && !this.world.has(entity, this.#with) ? 0 : entity;
  }

  /** `Pairing.distance` from the query's shape to a collider, or NaN if that is not in the mask. */
  measure(id: number): void {
    const { x, y, offsetX, offsetY, width, height, radius } = this.#shapes.columns;
    const size = radius[id];
    let outX = Math.abs(this.x - (x[id] + offsetX[id]));
    let outY = Math.abs(this.y - (y[id] + offsetY[id]));
    outX -= size > 0 ? this.halfWidth : Math.abs(width[id]) / 2 + this.halfWidth;
    outY -= size > 0 ? this.halfHeight : Math.abs(height[id]) / 2 + this.halfHeight;
    const out = outX > 0 && outY > 0 ? Math.sqrt(outX * outX + outY * outY) : Math.max(outX, outY);
    this.distance = out - (Math.max(0, size) + this.radius);
    if ((this.#colliders.layers[id] & this.mask) === 0) this.distance = Number.NaN;
  }

  /** Pairs the query's point with a collider. */
  pair(id: number): Pairing {
    const { pairing } = this;
    const { x, y, offsetX, offsetY, width, height, radius } = this.#shapes.columns;
    const isCircle = radius[id] > 0;
    pairing.x = this.x - (x[id] + offsetX[id]);
    pairing.y = this.y - (y[id] + offsetY[id]);
    pairing.halfWidth = isCircle ? 0 : Math.abs(width[id]) / 2;
    pairing.halfHeight = isCircle ? 0 : Math.abs(height[id]) / 2;
    pairing.radius = Math.max(0, radius[id]);
    return pairing;
  }

  #use(index: QueryIndex): void {
    const tags = index.update(this.#with);
    this.#hasParts ||= index.hasHadParts;
    for (let tree = 0; tree < TREES; tree++) {
      if (index.trees[tree].count === 0) continue;
      this.tags[this.treeCount] = tags;
      this.trees[this.treeCount++] = index.trees[tree];
    }
  }
}

export const plainCandidates = (world: World) => new Candidates(world);
