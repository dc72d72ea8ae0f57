import { defineComponent, definePlugin, defineResource, defineSystem, f32 } from "tickloom";
import { Rotation } from "tickloom/components/motion";

/** Radians a second. */
const Spin = defineComponent("Spin", { speed: f32() });
/** Where it began, and the share of its life that is left. The shader reads all three. */
const Ripple = defineResource(
  "Ripple",
  { x: f32(), y: f32(), left: f32() },
  { presentation: true },
);

const RIPPLE_SECONDS = 1.4;

const spin = defineSystem({
  name: "spin",
  run(world) {
    for (const id of world.query(Spin)) {
      world.get(id, Rotation).angle += world.get(id, Spin).speed * world.deltaTime;
    }
  },
});

const splash = defineSystem({
  name: "splash",
  presentation: true,
  run(world) {
    const ripple = world.resource(Ripple);
    ripple.left = Math.max(0, ripple.left - world.deltaTime / RIPPLE_SECONDS);
    if (!world.input.pressed("splash")) return;
    const { x, y } = world.input.pointer;
    Object.assign(ripple, { x, y, left: 1 });
  },
});

export const neon = definePlugin({
  name: "neon",
  components: [Spin],
  resources: [Ripple],
  update: [spin, splash],
});
