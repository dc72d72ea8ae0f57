import { defineComponent, definePlugin, defineSystem, f32 } from "tickloom";

export const Spark = defineComponent("Spark", { heat: f32(1) });

const cool = defineSystem({
  name: "cool",
  run(world) {
    const { heat } = world.columns(Spark);
    for (const { start, end } of world.ranges(Spark)) {
      for (let id = start; id < end; id++) heat[id] -= 0.125;
    }
    world.despawnMany(world.query(Spark).filter((id) => heat[id] <= 0));
  },
});

const shower = defineSystem({
  name: "shower",
  run(world) {
    const { heat } = world.columns(Spark);
    for (const id of world.trySpawnMany(500, "spark")) heat[id] = world.random.between(0.5, 1);
  },
});

export const sparks = definePlugin({ name: "sparks", components: [Spark], update: [cool, shower] });
