import { defineComponent, defineEnum, definePlugin, defineSystem, oneOf } from "tickloom";
import { Animation, Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";

const Fox = defineComponent("Fox", { side: oneOf(defineEnum(["left", "right"])) });

/** Units a second. */
const SPEED = 90;
/** How far from the middle of the meadow a fox can go. */
const REACH = { x: 230, y: 150 };

const run = defineSystem({
  name: "run",
  run(world) {
    for (const id of world.query(Fox)) {
      const { side } = world.get(id, Fox);
      const across = world.input.axis(`${side}Across`);
      const up = world.input.axis(`${side}Up`);
      world.get(id, Animation).clip = across || up ? "fox/run" : "fox/idle";
      if (across !== 0) world.get(id, Sprite).flipX = across < 0;
      const position = world.get(id, Position);
      position.x = within(REACH.x, position.x + across * SPEED * world.deltaTime);
      position.y = within(REACH.y, position.y + up * SPEED * world.deltaTime);
    }
  },
});

/** The pointer is in the world's units, as seen by whichever camera it is over. */
const moveCoin = defineSystem({
  name: "moveCoin",
  when: (world) => world.input.held("call"),
  run(world) {
    const { x, y } = world.input.pointer;
    world.set(world.named("coin"), Position, { x, y });
  },
});

function within(reach: number, value: number): number {
  return Math.max(-reach, Math.min(reach, value));
}

export const foxes = definePlugin({ name: "foxes", components: [Fox], update: [run, moveCoin] });
