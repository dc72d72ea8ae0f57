import { colour, cos, defineComponent, definePlugin, defineSystem, f32 } from "tickloom";

/** The shader reads `amount`, from 0 for whole to 1 for gone, and `glow`. */
const Dissolve = defineComponent("Dissolve", { amount: f32(), glow: colour(), delay: f32() });

const comeAndGo = defineSystem({
  name: "comeAndGo",
  run(world) {
    for (const id of world.query(Dissolve)) {
      const dissolve = world.get(id, Dissolve);
      const seconds = Math.max(0, world.tick * world.deltaTime - dissolve.delay);
      dissolve.amount = Math.max(0, 0.4 - 0.6 * cos(seconds * 1.3));
    }
  },
});

export const dissolving = definePlugin({
  name: "dissolving",
  components: [Dissolve],
  update: [comeAndGo],
});
