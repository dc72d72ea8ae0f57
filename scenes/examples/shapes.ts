import { defineComponent, definePlugin, defineSystem, f32 } from "tickloom";
import { Rotation } from "tickloom/components/motion";

/** Radians a second. */
const Spin = defineComponent("Spin", { speed: f32(1) });

const spin = defineSystem({
  name: "spin",
  run(world) {
    for (const id of world.query(Spin, Rotation)) {
      world.get(id, Rotation).angle += world.get(id, Spin).speed * world.deltaTime;
    }
  },
});

export const spinning = definePlugin({
  name: "spinning",
  components: [Spin, Rotation],
  update: [spin],
});
