import type { World } from "tickloom";
import { Frames } from "tickloom/components/graphics";
import { RepeatingSprite } from "tickloom/components/repeating";

/** The width or height of one copy, in the entity's units. 0 if it has no frame. */
export function tileSize(world: World, id: number, side: "width" | "height"): number {
  const { frame, tileWidth, tileHeight } = world.columns(RepeatingSprite);
  if (frame[id] === 0) return 0;
  const given = side === "width" ? tileWidth[id] : tileHeight[id];
  const row = world.table(Frames).at(frame[id]);
  const whole = row.trim ?? row;
  return given || whole[side] * (tileWidth[id] / whole.width || tileHeight[id] / whole.height || 1);
}
