import { definePlugin, defineSystem } from "tickloom";
import { RepeatingSprite } from "tickloom/components/repeating";
import { tileSize } from "./tile-size.ts";

const scrollRepeatingSprites = defineSystem({
  name: "scrollRepeatingSprites",
  run(world) {
    const { offsetX, offsetY, scrollX, scrollY } = world.columns(RepeatingSprite);
    const { deltaTime } = world;
    for (const id of world.query(RepeatingSprite)) {
      if (scrollX[id] !== 0) {
        offsetX[id] = wrap(offsetX[id] + scrollX[id] * deltaTime, tileSize(world, id, "width"));
      }
      if (scrollY[id] !== 0) {
        offsetY[id] = wrap(offsetY[id] + scrollY[id] * deltaTime, tileSize(world, id, "height"));
      }
    }
  },
});

/** An offset that stays within one copy is as exact after a day as at the start. */
function wrap(offset: number, tile: number): number {
  return tile > 0 ? offset - tile * Math.floor(offset / tile) : offset;
}

/** Sprites that repeat over a box or without end, and scroll. */
export const repeating = definePlugin({
  name: "repeating",
  components: [RepeatingSprite],
  late: [scrollRepeatingSprites],
});
