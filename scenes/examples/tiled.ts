import { defineComponent, definePlugin, defineSystem, f32, watch } from "tickloom";
import { ContactStarted } from "tickloom/components/collision";
import { Velocity } from "tickloom/components/motion";
import { collision } from "tickloom/systems/collision";

/** `pace` is in pixels a second. The map sets it, as a property of the crab. */
const Walker = defineComponent("Walker", { pace: f32() });
const IsCoin = defineComponent("IsCoin");

const walk = defineSystem({
  name: "walk",
  run(world) {
    const crab = world.only(Walker);
    const { pace } = world.get(crab, Walker);
    const { input } = world;
    world.set(crab, Velocity, { x: input.axis("across") * pace, y: input.axis("up") * pace });
  },
});

const collectCoins = watch(ContactStarted, (world, { a, b }) => {
  for (const id of [a, b]) if (world.has(id, IsCoin)) world.despawn(id);
});

export const island = definePlugin({
  name: "island",
  requires: [collision],
  components: [Walker, IsCoin],
  watchers: [collectCoins],
  early: [walk],
});
