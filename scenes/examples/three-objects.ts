import { definePlugin, defineSystem } from "tickloom";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { ThreeObject } from "tickloom/components/three-objects";
import { ballistics } from "tickloom/systems/ballistics";

const TICKS_BETWEEN_GEMS = 9;
/** Below the picture. */
const FLOOR = -330;

const throwGems = defineSystem({
  name: "throwGems",
  when: (world) => world.tick % TICKS_BETWEEN_GEMS === 1,
  run(world) {
    const { random } = world;
    const velocity = Velocity({ x: random.between(-190, 190), y: random.between(470, 600) });
    // Some pass in front of the knot, and some behind it.
    world.spawn("gem", velocity, ThreeObject({ z: random.between(-160, 160) }));
  },
});

const tumbleGems = defineSystem({
  name: "tumbleGems",
  run(world) {
    for (const id of world.query(Position, Velocity, Rotation)) {
      world.get(id, Rotation).angle -= (world.get(id, Velocity).x / 60) * world.deltaTime;
      if (world.get(id, Position).y < FLOOR) world.despawn(id);
    }
  },
});

export const fountain = definePlugin({
  name: "fountain",
  requires: [ballistics],
  update: [throwGems, tumbleGems],
});
