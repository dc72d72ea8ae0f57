import { defineSystem } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { leftAt, racketPaths } from "./racket-path.ts";

export const moveRackets = defineSystem({
  name: "moveRackets",
  run(world) {
    for (const path of racketPaths(world)) {
      world.get(path.id, Position).x = leftAt(path, world.deltaTime);
      if (path.stopsAt <= world.deltaTime) world.get(path.id, Velocity).x = 0;
    }
  },
});
