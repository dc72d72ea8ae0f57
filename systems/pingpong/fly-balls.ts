import { defineSystem } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { Ball } from "tickloom/components/pingpong";
import { BallFlight } from "./ball-flight.ts";
import { racketPaths } from "./racket-path.ts";

export const flyBalls = defineSystem({
  name: "flyBalls",
  run(world) {
    const rackets = racketPaths(world);
    for (const id of world.query(Ball, Position, Velocity)) {
      const { x, y } = new BallFlight(world, id, rackets).finish();
      world.set(id, Position, { x: x.position, y: y.position });
      world.set(id, Velocity, { x: x.velocity, y: y.velocity });
    }
  },
});
