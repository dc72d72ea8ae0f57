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
  /** Set these three before `begin`. Nothing outside the area matters to the query. */
  x = 0;
  y = 0;
  readonly area = new Bounds();
  /** Set by `begin`: the trees to search, the tags to look for in each, and what a scan found. */
  readonly trees: BoxTree[] = [];
  readonly tags = new Int32Array(2 * TREES);
  treeCount = 0;
  readonly found = new IdBuffer();
  mask = 0;
  readonly pairing = new Pairing();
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
    this.#use(this.#indexes[0]);
    if (this.#scanner.isWorthwhile(scans)) this.#scanner.search(this.area, this.found);
    else this.#use(this.#indexes[1]);
  }

  /** The entity that a collider names, or 0 if it does not pass the filter. */
  entityOf(id: number): number {
    const { layers, trigger, partOf } = this.#colliders;
    if ((layers[id] & this.mask) === 0 || (!this.#triggers && trigger[id] === 1)) return 0;
    const entity = partOf.get(id) || id;
    if (entity === this.#except || id === this.#except) return 0;
    return this.#with && !this.world.has(entity, this.#with) ? 0 : entity;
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
    for (let tree = 0; tree < TREES; tree++) {
      if (index.trees[tree].count === 0) continue;
      this.tags[this.treeCount] = tags;
      this.trees[this.treeCount++] = index.trees[tree];
    }
  }
}
