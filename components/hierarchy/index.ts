import { defineComponent, f32, parentEntity } from "tickloom";

/**
 * Fixes an entity to another. At the end of each tick its `Position`, and its `Rotation` and
 * `Scale` if it has them, are set from the parent's and these. It is despawned with the parent.
 * Everything that a scene writes under `"children"` has it.
 */
export const Parent = defineComponent("Parent", {
  entity: parentEntity(),
  /** The offset from the parent, which turns and scales with the parent. */
  x: f32(),
  y: f32(),
  /** Radians, added to the parent's angle. */
  angle: f32(),
  /** Multiplied by the parent's scale. */
  scaleX: f32(1),
  scaleY: f32(1),
});
