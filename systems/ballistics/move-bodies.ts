import { defineKernel, type IdList, type World } from "tickloom";
import { Ballistic, Bounds, Gravity } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { type Flight, fly } from "./flight.ts";
import wasm from "./move-bodies.as.ts?kernel";
import { evenGravity } from "./parabola.ts";

export const moveBodies = defineKernel({
  name: "moveBodies",
  wasm,
  components: [Position, Velocity, Ballistic],
  resources: [Gravity, Bounds],
  twin(world, bodies) {
    moveAlong("x", world, bodies);
    moveAlong("y", world, bodies);
  },
});

/** Scratch, filled afresh for each body that needs it. */
const flight: Flight = {
  position: 0,
  velocity: 0,
  acceleration: 0,
  low: -Infinity,
  high: Infinity,
  restitution: 1,
};

/** A body clear of the walls steps in 32 bits, as SIMD lanes do. Any other flies in 64. */
function moveAlong(axis: "x" | "y", world: World, bodies: IdList): void {
  const positions = world.columns(Position)[axis];
  const velocities = world.columns(Velocity)[axis];
  const { radius } = world.columns(Ballistic);
  const bounds = world.columns(Bounds);
  const lowSide = (axis === "x" ? bounds.left : bounds.bottom)[0];
  const highSide = (axis === "x" ? bounds.right : bounds.top)[0];
  const { deltaTime } = world;
  const gravity = evenGravity(world.columns(Gravity)[axis][0], deltaTime);
  const gain = Math.fround(gravity * deltaTime);
  const halfTick = Math.fround(deltaTime / 2);
  // Within a tick, the top of an arc can pass both its ends by this much.
  const bulge = (gravity * deltaTime * deltaTime) / 8;
  const clearLow = Math.fround(lowSide + Math.max(bulge, 0));
  const clearHigh = Math.fround(highSide + Math.min(bulge, 0));
  flight.acceleration = gravity;
  flight.restitution = bounds.restitution[0];

  for (let index = 0; index < bodies.length; index++) {
    const id = bodies[index];
    const position = positions[id];
    const velocity = velocities[id];
    // The mean of both velocities rounds alike on the way up and down, which conserves energy.
    const nextVelocity = Math.fround(velocity + gain);
    const next = Math.fround(
      position + Math.fround(Math.fround(velocity + nextVelocity) * halfTick),
    );
    const from = Math.fround(clearLow + radius[id]);
    const to = Math.fround(clearHigh - radius[id]);
    if (next >= from && next <= to && position >= from && position <= to) {
      positions[id] = next;
      velocities[id] = nextVelocity;
      continue;
    }
    const low = Math.fround(Math.fround(lowSide) + radius[id]);
    const high = Math.fround(Math.fround(highSide) - radius[id]);
    const isResting = velocity === 0 && position === (gravity > 0 ? high : low) && low < high;
    if (isResting) continue;
    flight.position = position;
    flight.velocity = velocity;
    flight.low = low;
    flight.high = high;
    fly(flight, deltaTime);
    positions[id] = flight.position;
    velocities[id] = flight.velocity;
  }
}
