import { defineSystem } from "tickloom";
import { Velocity } from "tickloom/components/motion";
import { Racket } from "tickloom/components/pingpong";

export const steerRackets = defineSystem({
  name: "steerRackets",
  run(world) {
    const { axis, speed, acceleration } = world.columns(Racket);
    const velocity = world.columns(Velocity).x;
    for (const id of world.query(Racket, Velocity)) {
      const axisName = world.textOf(axis[id]);
      if (axisName === "") continue;
      const change = acceleration[id] * world.deltaTime;
      const wanted = speed[id] * world.input.axis(axisName);
      velocity[id] = Math.max(velocity[id] - change, Math.min(velocity[id] + change, wanted));
    }
  },
});
