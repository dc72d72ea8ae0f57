import { definePlugin, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { childrenHavePositions, parentsFormNoCycle } from "./checks.ts";
import { placeChildren, placeFamily } from "./place-children.ts";

/** In every scene. It runs after a game's systems, so children follow in the same tick. */
export const hierarchy = definePlugin({
  name: "hierarchy",
  components: [Position, Rotation, Scale, Parent],
  checks: [childrenHavePositions, parentsFormNoCycle],
  setup: [placeChildren],
  onChildrenSpawned: placeFamily,
  late: [placeChildren],
});

/** An entity's own children, disabled or not, in ascending order. */
export function childrenOf(world: World, parent: number): number[] {
  return world.referrers(parent, Parent, "entity");
}
