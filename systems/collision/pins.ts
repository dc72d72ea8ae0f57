import type { Columns, World } from "tickloom";
import { Collider, IsStatic, Pinned } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import type { Bounds } from "./bounds.ts";
import type { IdBuffer } from "./buffers.ts";
import { LiveShapes, type Shapes } from "./shapes.ts";
import { StaticGrids } from "./static-grids.ts";

const FIELDS = ["x", "y", "reachX", "reachY"] as const;
type Boxes = Readonly<Pick<Columns<typeof Pinned.fields>, (typeof FIELDS)[number]>>;

/**
 * Finds pinned colliders. It files their pins and not their shapes, and no system holds the columns
 * of `Pinned`. So nothing has to be compared in a tick, however many there are.
 */
export class Pins {
  readonly grids: StaticGrids;
  readonly #boxes: Boxes;
  readonly #shapes: Shapes;

  constructor(world: World) {
    const changes = world.trackValues([[Pinned, ...FIELDS]], Position, Collider, IsStatic);
    this.#boxes = Object.fromEntries(
      FIELDS.map((key) => [key, changes.copyOf(Pinned, key)]),
    ) as Boxes;
    this.#shapes = world.cache(LiveShapes);
    this.grids = new StaticGrids(world, changes, this);
  }

  bound(id: number, bounds: Bounds): Bounds {
    const { x, y, reachX, reachY } = this.#boxes;
    return bounds.setAround(x[id], y[id], reachX[id], reachY[id]);
  }

  /** Adds the ids whose pins overlap `area`, in no fixed order. */
  search(area: Bounds, found: IdBuffer): void {
    let kept = found.length;
    this.grids.search(area, found);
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
