import { type IdList, Not, type World } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Bounds } from "./bounds.ts";
import type { IdBuffer } from "./buffers.ts";
import { LARGEST_COORDINATE } from "./grid.ts";
import { LiveShapes, type Shapes } from "./shapes.ts";

const MOVING = /* @__PURE__ */ Not(IsStatic);
/** Fewer colliders than this are indexed in no time. */
const CROWD = 1000;
/** Indexing a crowd that has moved costs about as much as reading through it this many times. */
const MOST_SCANS = 16;

/**
 * Finds the colliders that are not static by reading every one. For a crowd on the move, that
 * answers the first few queries of a tick sooner than its index could be built.
 */
export class Scanner {
  readonly #shapes: Shapes;
  readonly #area = new Bounds();
  readonly #box = new Bounds();
  #tick = -1;
  #scans = 0;

  constructor(private readonly world: World) {
    this.#shapes = world.cache(LiveShapes);
  }

  /**
   * Call once for each query, with its cost in plain scans. The answer depends on this tick alone,
   * since a scan sees writes to columns that an index does not.
   */
  isWorthwhile(scans: number): boolean {
    if (this.#tick !== this.world.tick) {
      this.#tick = this.world.tick;
      this.#scans = 0;
    }
    if (this.#scans + scans > MOST_SCANS) return false;
    this.#scans += scans;
    return this.#colliders().length >= CROWD;
  }

  /** Adds the ids whose bounds overlap `area`, once both are rounded as an index rounds them. */
  search(area: Bounds, found: IdBuffer): void {
    const shapes = this.#shapes;
    const box = this.#box;
    const ids = this.#colliders();
    this.#area.setRounded(area);
    const { left, right } = this.#area;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      const x = shapes.x(id);
      const reach = shapes.reachX(id);
      // One branch instead of two, since neither alone can be predicted.
      if ((+(Math.fround(x - reach) <= right) & +(Math.fround(x + reach) >= left)) === 0) continue;
      box.setRounded(shapes.bound(id, box));
      if (box.overlaps(this.#area) && box.magnitude < LARGEST_COORDINATE) found.push(id);
    }
  }

  #colliders(): IdList {
    return this.world.query(Position, Collider, MOVING);
  }
}
