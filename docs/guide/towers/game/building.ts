import { defineCommand, defineComponent, definePlugin, defineSystem, entity } from "tickloom";
import { Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { overlapping } from "tickloom/systems/collision";
import { isPlaying, Player } from "./enemies.ts";
import { towers } from "./towers.ts";

export const Plot = defineComponent("Plot", { tower: entity() });
export const PRICE = 50;

export const Build = defineCommand({
  name: "Build",
  fields: { plot: entity() },
  refuse(world, { plot }) {
    if (!isPlaying(world)) return "The keep has fallen.";
    if (!world.has(plot, Plot)) return "There is nowhere to build.";
    if (world.get(plot, Plot).tower !== 0) return "That plot is taken.";
    if (world.resource(Player).gold < PRICE) return `A tower costs ${PRICE} gold.`;
    return undefined;
  },
  run(world, { plot }) {
    world.resource(Player).gold -= PRICE;
    world.get(plot, Plot).tower = world.spawn("tower", Position(world.read(plot, Position)));
  },
});

const buildOnClick = defineSystem({
  name: "buildOnClick",
  run(world) {
    if (!world.input.pressed("build")) return;
    const [plot] = overlapping(world, world.input.pointer, { with: Plot });
    if (plot) world.send(Build, { plot });
  },
});

const showGold = defineSystem({
  name: "showGold",
  run(world) {
    world.get(world.named("purse"), Text).value = `${world.resource(Player).gold} gold`;
  },
});

export const building = definePlugin({
  name: "building",
  requires: [towers],
  components: [Plot],
  commands: [Build],
  update: [buildOnClick],
  late: [showGold],
});
