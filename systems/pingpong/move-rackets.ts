import { defineSystem } from "tickloom";
import { Bounds } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { Racket } from "tickloom/components/pingpong";

export const moveRackets = defineSystem({
  name: "moveRackets",
  run(world) {
    const { x } = world.columns(Position);
    const velocity = world.columns(Velocity).x;
    const { width } = world.columns(Racket);
    const { left, right } = world.columns(Bounds);
    for (const id of world.query(Racket, Position, Velocity)) {
      const wanted = x[id] + velocity[id] * world.deltaTime;
      const allowed = Math.max(left[0], Math.min(right[0] - width[id], wanted));
      x[id] = allowed;
      if (allowed !== wanted) velocity[id] = 0;
    }
  },
});
