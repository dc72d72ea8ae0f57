import { defineCache, type QueryTerm, type World } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import type { Bounds } from "./bounds.ts";
import type { IdBuffer } from "./buffers.ts";
import { make } from "./extension.ts";
import { COLLIDER_GEOMETRY, copiedShapes, POSITION_GEOMETRY } from "./shapes.ts";
import { StaticGrids } from "./static-grids.ts";

/** Finds the static colliders near one that moves. */
export interface ColliderIndex {
  readonly isEmpty: boolean;
  /** Call before `search`. */
  update(): void;
  /** Adds the ids of those that may overlap `area`, in no fixed order. */
  search(area: Bounds, found: IdBuffer): void;
}

/** Files the static colliders that match `terms` by their shapes, which it compares in each tick. */
export function plainStatics(world: World, ...terms: QueryTerm[]): ColliderIndex {
  const changes = world.trackValues(
    [
      [Position, ...POSITION_GEOMETRY],
      [Collider, ...COLLIDER_GEOMETRY],
    ],
    IsStatic,
    ...terms,
  );
  return new StaticGrids(world, changes, copiedShapes(changes));
}

export const Statics = defineCache("static colliders", (world) => make(world, plainStatics), {
  survivesRewind: true,
});
