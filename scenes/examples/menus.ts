import { colour, defineCommand, definePlugin, defineSystem, f32 } from "tickloom";
import { Circle } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { effects, flash } from "tickloom/systems/effects";

/** Units a second. */
const SPEED = 320;

export const Dress = defineCommand({
  name: "Dress",
  fields: { colour: colour(), radius: f32(50, { min: 20, max: 100 }) },
  run: (world, look) => world.set(world.named("lamp"), Circle, look),
});

const steer = defineSystem({
  name: "steer",
  run(world) {
    const { input, deltaTime } = world;
    const lamp = world.named("lamp");
    const at = world.get(lamp, Position);
    at.x = Math.max(-430, Math.min(430, at.x + input.axis("across") * SPEED * deltaTime));
    at.y = Math.max(-220, Math.min(220, at.y + input.axis("up") * SPEED * deltaTime));
    if (input.pressed("blink")) flash(world, lamp);
  },
});

export const lamp = definePlugin({
  name: "lamp",
  requires: [effects],
  commands: [Dress],
  update: [steer],
});
