import { defineSystem } from "tickloom";
import { Velocity } from "tickloom/components/motion";
import { Racket } from "tickloom/components/pingpong";

export const steerRackets = defineSystem({
  name: "steerRackets",
  run(world) {
    for (const id of world.query(Racket, Velocity)) {
      const { axis, speed, acceleration } = world.get(id, Racket);
      if (axis === "") continue;
      const velocity = world.get(id, Velocity);
      const change = acceleration * world.deltaTime;
      const wanted = speed * world.input.axis(axis);
      velocity.x = Math.max(velocity.x - change, Math.min(velocity.x + change, wanted));
    }
  },
});
