import { defineComponent, definePlugin, defineSystem, f32 } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";

/** Radians a second. */
const Spin = defineComponent("Spin", { speed: f32(1) });

/** Only local angles change here. The hierarchy works out every position. */
const spin = defineSystem({
  name: "spin",
  run(world) {
    const { angle } = world.columns(Parent);
    const { speed } = world.columns(Spin);
    for (const id of world.query(Spin, Parent)) angle[id] += speed[id] * world.deltaTime;
  },
});

export const orrery = definePlugin({ name: "orrery", components: [Spin], update: [spin] });
