import { defineSystem, type World } from "tickloom";
import { Bounds, Gravity } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { Ball, Racket } from "tickloom/components/pingpong";
import { BallFlight } from "./ball-flight.ts";
import { furthestMove } from "./sweep.ts";

export const flyBalls = defineSystem({
  name: "flyBalls",
  run(world) {
    const { x, y } = world.columns(Position);
    const { x: velocityX, y: velocityY } = world.columns(Velocity);
    const { radius } = world.columns(Ball);
    const gravity = world.columns(Gravity);
    const { deltaTime } = world;
    for (const id of world.query(Ball, Position, Velocity)) {
      const reachX = radius[id] + furthestMove(velocityX[id], gravity.x[0], deltaTime);
      const reachY = radius[id] + furthestMove(velocityY[id], gravity.y[0], deltaTime);
      if (isInOpenAir(world, x[id], y[id], reachX, reachY)) {
        x[id] += (velocityX[id] + (gravity.x[0] * deltaTime) / 2) * deltaTime;
        y[id] += (velocityY[id] + (gravity.y[0] * deltaTime) / 2) * deltaTime;
        velocityX[id] += gravity.x[0] * deltaTime;
        velocityY[id] += gravity.y[0] * deltaTime;
      } else {
        const end = new BallFlight(world, id).finish();
        world.set(id, Position, { x: end.x.position, y: end.y.position });
        world.set(id, Velocity, { x: end.x.velocity, y: end.y.velocity });
      }
    }
  },
});

/** Out of reach of every wall, and of the height of every racket. Most ticks are spent so. */
function isInOpenAir(world: World, x: number, y: number, reachX: number, reachY: number): boolean {
  const { left, right, bottom, top } = world.columns(Bounds);
  if (x - reachX <= left[0] || x + reachX >= right[0]) return false;
  if (y - reachY <= bottom[0] || y + reachY >= top[0]) return false;
  const bottoms = world.columns(Position).y;
  const { height } = world.columns(Racket);
  for (const racket of world.query(Racket, Position, Velocity)) {
    if (y + reachY >= bottoms[racket] && y - reachY <= bottoms[racket] + height[racket]) {
      return false;
    }
  }
  return true;
}
