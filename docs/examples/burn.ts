import { defineComponent, definePlugin, defineSystem, f32, Not } from "tickloom";

const Health = defineComponent("Health", { points: f32(100) });
const IsBurning = defineComponent("IsBurning");
const IsWet = defineComponent("IsWet");

const burn = defineSystem({
  name: "burn",
  run(world) {
    const { points } = world.columns(Health);
    for (const id of world.query(Health, IsBurning, Not(IsWet))) {
      points[id] -= 10 * world.deltaTime;
    }
  },
});

export const fire = definePlugin({
  name: "fire",
  components: [Health, IsBurning, IsWet],
  update: [burn],
});
