import { type Columns, Not, type World } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Pinned } from "tickloom/components/pins";
import type { Bounds } from "../collision/bounds.ts";
import type { IdBuffer } from "../collision/buffers.ts";
import { type ColliderIndex, plainStatics } from "../collision/collider-index.ts";
import { LiveShapes, type Shapes } from "../collision/shapes.ts";
import { StaticGrids } from "../collision/static-grids.ts";

const FIELDS = ["x", "y", "reachX", "reachY"] as const;
type Boxes = Readonly<Pick<Columns<typeof Pinned.fields>, (typeof FIELDS)[number]>>;

/**
 * Files a pinned collider by its pin and not by its shape. No system holds the columns of `Pinned`,
 * so nothing has to be compared in a tick, however many there are.
 */
export class PinnedIndex implements ColliderIndex {
  readonly #unpinned: ColliderIndex;
  readonly #pinned: StaticGrids;
  readonly #boxes: Boxes;
  readonly #shapes: Shapes;

  constructor(world: World) {
    const changes = world.trackValues([[Pinned, ...FIELDS]], Position, Collider, IsStatic);
    this.#boxes = Object.fromEntries(
      FIELDS.map((key) => [key, changes.copyOf(Pinned, key)]),
    ) as Boxes;
    this.#shapes = world.cache(LiveShapes);
    this.#pinned = new StaticGrids(world, changes, this);
    this.#unpinned = plainStatics(world, Not(Pinned));
  }

  get isEmpty(): boolean {
    return this.#unpinned.isEmpty && this.#pinned.isEmpty;
  }

  update(): void {
    this.#unpinned.update();
    this.#pinned.update();
  }

  bound(id: number, bounds: Bounds): Bounds {
    const { x, y, reachX, reachY } = this.#boxes;
    return bounds.setAround(x[id], y[id], reachX[id], reachY[id]);
  }

  search(area: Bounds, found: IdBuffer): void {
    this.#unpinned.search(area, found);
    let kept = found.length;
    this.#pinned.search(area, found);
    const { ids, length } = found;
    for (let index = kept; index < length; index++) {
      if (this.#isInside(ids[index])) ids[kept++] = ids[index];
    }
    found.length = kept;
  }

  /** Were one outside its pin to count, that would depend on how wide a search happened to be. */
  #isInside(id: number): boolean {
    const { x, y, reachX, reachY } = this.#boxes;
    const shapes = this.#shapes;
    return (
      Math.abs(shapes.x(id) - x[id]) + shapes.reachX(id) <= reachX[id] &&
      Math.abs(shapes.y(id) - y[id]) + shapes.reachY(id) <= reachY[id]
    );
  }
}
