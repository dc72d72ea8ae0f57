import { cos, defineComponent, definePlugin, defineSystem, f32, sin } from "tickloom";
import { Position } from "tickloom/components/motion";

/** Radians around the figure at the start. */
const Swing = defineComponent("Swing", { phase: f32() });

/** Only positions change here. The trails follow by themselves. */
const swing = defineSystem({
  name: "swing",
  run(world) {
    const seconds = world.tick * world.deltaTime;
    for (const id of world.query(Swing)) {
      const { phase } = world.get(id, Swing);
      const wide = phase + 0.45 * seconds;
      const tight = phase - 1.9 * seconds;
      world.set(id, Position, {
        x: 290 * cos(wide) + 120 * cos(tight),
        y: 130 * sin(wide) + 100 * sin(tight),
      });
    }
  },
});

export const swinging = definePlugin({
  name: "swinging",
  components: [Swing],
  setup: [swing],
  update: [swing],
});
