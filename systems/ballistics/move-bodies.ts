import { defineEach } from "tickloom";
import { Ballistic, Bounds, Gravity } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { fly } from "./flight.ts";
import { evenGravity } from "./parabola.ts";

const fround = Math.fround;

export const moveBodies = defineEach({
  name: "moveBodies",
  components: { position: Position, velocity: Velocity, ballistic: Ballistic },
  resources: { gravity: Gravity, bounds: Bounds },
  run({ position, velocity, ballistic, gravity, bounds }, { deltaTime }) {
    const { radius } = ballistic;

    /** A body clear of the walls steps in 32 bits, four to an instruction. Any other flies in 64. */
    function moveAlong(axis: "x" | "y", lowSide: number, highSide: number): void {
      const acceleration = evenGravity(gravity[axis], deltaTime);
      const start = position[axis];
      const speed = velocity[axis];
      // The mean of both speeds rounds alike on the way up and down, which conserves energy.
      const nextSpeed = fround(speed + fround(acceleration * deltaTime));
      const next = fround(start + fround(fround(speed + nextSpeed) * fround(deltaTime / 2)));
      // Within a tick, the top of an arc can pass both its ends by this much.
      const bulge = (acceleration * deltaTime * deltaTime) / 8;
      const from = fround(fround(lowSide + Math.max(bulge, 0)) + radius);
      const to = fround(fround(highSide + Math.min(bulge, 0)) - radius);
      // One instruction each, where Math.min takes eight to mind NaN and -0.
      const rises = start < next;
      const falls = next < start;
      const lower = rises ? start : next;
      const upper = falls ? start : next;
      if (lower >= from && upper <= to) {
        position[axis] = next;
        velocity[axis] = nextSpeed;
      } else {
        const low = fround(fround(lowSide) + radius);
        const high = fround(fround(highSide) - radius);
        const isResting = speed === 0 && start === (acceleration > 0 ? high : low) && low < high;
        if (isResting) return;
        const { restitution } = bounds;
        const flight = { position: start, velocity: speed, acceleration, low, high, restitution };
        fly(flight, deltaTime);
        position[axis] = flight.position;
        velocity[axis] = flight.velocity;
      }
    }

    moveAlong("x", bounds.left, bounds.right);
    moveAlong("y", bounds.bottom, bounds.top);
  },
});
