import { bool, definePlugin, defineResource, defineSystem } from "tickloom";
import { transitionTo } from "tickloom/systems/transitions";

const Daytime = defineResource("Daytime", { isNight: bool() });

const passTime = defineSystem({
  name: "passTime",
  when: (world) => world.input.pressed("next"),
  run(world) {
    if (world.resource(Daytime).isNight) transitionTo(world, "./transitions.scene.json");
    else transitionTo(world, "./transitions-night.scene.json");
  },
});

export const daytime = definePlugin({ name: "daytime", resources: [Daytime], update: [passTime] });
