import { defineComponent, defineKernel, definePlugin, defineResource, f64 } from "tickloom";
import { Velocity } from "tickloom/components/motion";
import wasm from "./drag.as.ts?kernel";

export const IsStreamlined = defineComponent("IsStreamlined");
/** `drag` is the share of its speed that a body loses in a second. */
export const Air = defineResource("Air", { drag: f64(0.5) });

const slowDown = defineKernel({
  name: "slowDown",
  wasm,
  components: [Velocity],
  without: [IsStreamlined],
  resources: [Air],
  twin(world, members) {
    const { x, y } = world.columns(Velocity);
    const kept = Math.fround(1 - world.resource(Air).drag * world.deltaTime);
    for (const id of members) {
      x[id] *= kept;
      y[id] *= kept;
    }
  },
});

export const drag = definePlugin({
  name: "drag",
  components: [Velocity, IsStreamlined],
  resources: [Air],
  update: [slowDown],
});
