import { bool, defineComponent, definePlugin, defineSystem, f32, sin } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Parent } from "tickloom/components/hierarchy";
import { Position } from "tickloom/components/motion";

/** Swings to and fro, about where it starts. */
const Sway = defineComponent("Sway", {
  /** The furthest that it goes each way. */
  x: f32(),
  y: f32(),
  /** For a whole swing along x. One along y takes a third longer, so the path winds. */
  seconds: f32(6, { min: 0.1 }),
  /** Turns its sprite to face the way that it goes. */
  faces: bool(),
});

const sway = defineSystem({
  name: "sway",
  run(world) {
    for (const id of world.query(Sway, Position)) {
      const { x, y, seconds, faces } = world.get(id, Sway);
      const turn = (2 * Math.PI * world.deltaTime) / seconds;
      const stepAt = (rate: number) => sin((world.tick + 1) * rate) - sin(world.tick * rate);
      const across = x * stepAt(turn);
      const place = world.has(id, Parent) ? world.get(id, Parent) : world.get(id, Position);
      place.x += across;
      place.y += y * stepAt(0.75 * turn);
      if (faces) world.get(id, Sprite).flipX = across < 0;
    }
  },
});

export const swaying = definePlugin({ name: "swaying", components: [Sway], update: [sway] });
