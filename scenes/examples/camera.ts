import { defineComponent, definePlugin, defineSystem, f32 } from "tickloom";
import { Animation, Camera, Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";

/** Units a second. */
const Runner = defineComponent("Runner", { speed: f32(100) });

/** How close a runner's middle gets to the camera's limits. */
const MARGIN = 14;

const run = defineSystem({
  name: "run",
  run(world) {
    const id = world.only(Runner);
    const across = world.input.axis("across");
    const up = world.input.axis("up");
    const push = Math.sqrt(across * across + up * up);
    world.get(id, Animation).clip = push > 0 ? "fox/run" : "fox/idle";
    if (across !== 0) world.get(id, Sprite).flipX = across < 0;

    const step = (world.get(id, Runner).speed * world.deltaTime) / Math.max(1, push);
    const { left, right, bottom, top } = world.resource(Camera);
    const position = world.get(id, Position);
    position.x = within(position.x + across * step, left, right);
    position.y = within(position.y + up * step, bottom, top);
  },
});

function within(value: number, low: number, high: number): number {
  return Math.max(low + MARGIN, Math.min(high - MARGIN, value));
}

export const running = definePlugin({ name: "running", components: [Runner], update: [run] });
