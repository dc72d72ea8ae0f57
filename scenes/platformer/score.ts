import { defineSystem, type World, watch } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Text } from "tickloom/components/graphics";
import { Velocity } from "tickloom/components/motion";
import { transitionTo } from "tickloom/systems/transitions";
import { BestTicks, Finished, Hero, IsCoin, Run } from "./parts.ts";

export const countCoins = defineSystem({
  name: "countCoins",
  run(world) {
    world.resource(Run).allCoins = world.query(IsCoin).length;
  },
});

export const keepTime = defineSystem({
  name: "keepTime",
  run(world) {
    const run = world.resource(Run);
    if (!run.isOver && (run.ticks > 0 || world.input.held("move"))) run.ticks++;
    if (run.isOver && world.input.pressed("jump") && hasLanded(world))
      transitionTo(world, "./level.scene.json");
  },
});

/** From the hop at the flag, so that a jump meant for the level does not sweep the result away. */
function hasLanded(world: World): boolean {
  const hero = world.only(Hero);
  return world.get(hero, Body).onFloor && world.get(hero, Velocity).y <= 0;
}

export const showScore = defineSystem({
  name: "showScore",
  run(world) {
    const { coins, allCoins, ticks } = world.resource(Run);
    world.set(world.named("coins"), Text, { value: `${coins} / ${allCoins}` });
    world.set(world.named("clock"), Text, { value: secondsOf(world, ticks) });
  },
});

export const showResult = watch(Finished, (world) => {
  const { coins, allCoins, falls, ticks } = world.resource(Run);
  const best = world.storage.get(BestTicks);
  const lines = [
    coins === allCoins ? "Home, with every coin!" : "Home before dark!",
    `${secondsOf(world, ticks)} (best ${secondsOf(world, best)})`,
    `${coins} of ${allCoins} coins, ${falls} ${falls === 1 ? "fall" : "falls"}`,
    "Jump to run again",
  ];
  world.spawn("result", Text({ value: lines.join("\n") }));
});

function secondsOf(world: World, ticks: number): string {
  return `${(ticks * world.deltaTime).toFixed(1)} s`;
}
