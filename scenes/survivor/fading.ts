import { defineComponent, defineSystem, f32 } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { isMoving } from "./night.ts";

/** Lasts for `seconds`, and fades out over the last `fade` of them. */
export const Fading = defineComponent("Fading", {
  seconds: f32(0.3),
  fade: f32(0.3, { min: 0.001 }),
  /** The share by which it widens in a second. */
  growth: f32(),
});

export const fade = defineSystem({
  name: "fade",
  when: isMoving,
  run(world) {
    const { seconds, fade, growth } = world.columns(Fading);
    const { opacity, width } = world.columns(Sprite);
    for (const id of world.query(Fading, Sprite)) {
      seconds[id] -= world.deltaTime;
      opacity[id] = Math.max(0, Math.min(1, seconds[id] / fade[id]));
      width[id] *= 1 + growth[id] * world.deltaTime;
      if (seconds[id] <= 0) world.despawn(id);
    }
  },
});
