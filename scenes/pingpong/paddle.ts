import { defineBehaviour, type World, watch } from "tickloom";
import { Gravity } from "tickloom/components/ballistics";
import { Rectangle } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { Ball, Racket, RacketHit } from "tickloom/components/pingpong";
import { Match } from "./match.ts";

/** Every return climbs this far, whatever the gravity, so the player's aim holds at every level. */
const CLIMB = 84;
/** Sideways speed off the racket's very end, as a share of the upward speed. */
const WIDEST_AIM = 0.4;

/** Keys steer a Racket already. This has it follow a finger too, and play by itself on the title. */
export const Paddle = defineBehaviour("Paddle", {
  onUpdate({ world, input, deltaTime }, id) {
    const { width, speed } = world.get(id, Racket);
    const moveTo = (x: number) => {
      const gap = x - width / 2 - world.get(id, Position).x;
      world.get(id, Velocity).x = Math.max(-speed, Math.min(speed, gap / deltaTime));
    };
    if (world.resource(Match).phase === "title") {
      for (const ball of world.query(Ball)) moveTo(0.9 * world.get(ball, Position).x + 3);
    } else if (input.held("drag")) moveTo(input.pointer.x);
  },
});

export const aimOffRacket = watch(RacketHit, (world, { ball, offset, normalY }) => {
  if (normalY <= 0) return;
  const gravity = -world.resource(Gravity).y;
  const up = Math.sqrt(2 * gravity * CLIMB);
  world.set(ball, Velocity, { x: offset * WIDEST_AIM * up, y: up });
  const match = world.resource(Match);
  const flightTicks = world.ticksIn((2 * up) / gravity);
  if (world.tick - match.lastRingTick > flightTicks) match.streak = 1;
});

/** Keeps the racket's middle where it is. */
export function resize(world: World, racket: number, width: number): void {
  world.get(racket, Position).x += (world.get(racket, Racket).width - width) / 2;
  world.get(racket, Racket).width = width;
  world.get(racket, Rectangle).width = width;
}
