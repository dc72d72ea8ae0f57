import { defineCache, Not, type World } from "tickloom";
import { Collider, IsStatic, Pinned } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import type { Bounds } from "./bounds.ts";
import type { IdBuffer } from "./buffers.ts";
import { Pins } from "./pins.ts";
import { COLLIDER_GEOMETRY, copiedShapes, POSITION_GEOMETRY } from "./shapes.ts";
import { StaticGrids } from "./static-grids.ts";

/** Finds the static colliders near one that moves. */
export class ColliderIndex {
  readonly unpinned: StaticGrids;
  /** Made when the world first has any. */
  #pins: Pins | undefined;

  constructor(private readonly world: World) {
    const changes = world.trackValues(
      [
        [Position, ...POSITION_GEOMETRY],
        [Collider, ...COLLIDER_GEOMETRY],
      ],
      IsStatic,
      Not(Pinned),
    );
    this.unpinned = new StaticGrids(world, changes, copiedShapes(changes));
  }

  /** Call before `search`. */
  update(): this {
    this.unpinned.update();
    if (!this.#pins && this.world.query(Pinned).length > 0) this.#pins = new Pins(this.world);
    this.#pins?.grids.update();
    return this;
  }

  get isEmpty(): boolean {
    return this.unpinned.isEmpty && (this.#pins?.grids.isEmpty ?? true);
  }

  /** Adds the ids whose bounds or pins overlap `area`, in no fixed order. */
  search(area: Bounds, found: IdBuffer): void {
    this.unpinned.search(area, found);
    this.#pins?.search(area, found);
  }
}

export const Statics = defineCache("static colliders", (world) => new ColliderIndex(world), {
  survivesRewind: true,
});
