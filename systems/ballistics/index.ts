import { definePlugin } from "tickloom";
import { Ballistic, Bounds, Gravity } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { boundsAreInOrder } from "./checks.ts";
import { moveBodies } from "./move-bodies.ts";

export { type Flight, fly } from "./flight.ts";
export { timeToReach } from "./parabola.ts";

/** Flies `Ballistic` bodies under `Gravity`, and bounces them off the `Bounds`. */
export const ballistics = definePlugin({
  name: "ballistics",
  components: [Position, Velocity, Ballistic],
  resources: [Gravity, Bounds],
  checks: [boundsAreInOrder],
  update: [moveBodies],
});
