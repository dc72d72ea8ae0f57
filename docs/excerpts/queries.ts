import { defineCache, defineSystem } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { kNearestInto } from "tickloom/systems/collision";

const Asking = defineCache("Asking", () => ({
  point: { x: 0, y: 0 },
  reach: { within: 40, except: 0 },
  ids: new Uint32Array(6),
}));

export const keepApart = defineSystem({
  name: "keepApart",
  run(world) {
    const { point, reach, ids } = world.cache(Asking);
    const { x, y } = world.columns(Position);
    const velocity = world.columns(Velocity);
    for (const id of world.query(Position, Velocity, Collider)) {
      point.x = x[id];
      point.y = y[id];
      reach.except = id;
      const count = kNearestInto(world, point, ids, reach);
      for (let index = 0; index < count; index++) {
        velocity.x[id] += (x[id] - x[ids[index]]) * world.deltaTime;
        velocity.y[id] += (y[id] - y[ids[index]]) * world.deltaTime;
      }
    }
  },
});
