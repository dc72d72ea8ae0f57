import {
  atan2,
  cos,
  defineComponent,
  definePlugin,
  defineScene,
  defineSystem,
  exp,
  f64,
  hypot,
  log,
  pow,
  sin,
} from "tickloom";

const Spinner = defineComponent("Spinner", { x: f64(1), y: f64(), angle: f64(), rate: f64() });

/** Each result feeds the next tick in 64 bits, so one differing bit reaches the last hash. */
const spin = defineSystem({
  name: "spin",
  run(world) {
    const { x, y, angle, rate } = world.columns(Spinner);
    for (const id of world.query(Spinner)) {
      angle[id] += rate[id] * world.deltaTime + atan2(y[id], x[id]) / 100;
      const radius = pow(hypot(x[id], y[id]), 0.9) * exp(sin(angle[id]) / 10) + log(2 + id) / 50;
      x[id] = radius * cos(angle[id]);
      y[id] = radius * sin(angle[id]);
    }
  },
});

export const rotation = defineScene({
  plugins: [definePlugin({ name: "rotation", components: [Spinner], update: [spin] })],
  entities: [{ count: 16, components: { Spinner: { rate: { between: [-50, 50] } } } }],
});
