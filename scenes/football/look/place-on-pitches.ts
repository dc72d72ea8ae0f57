import { defineSystem } from "tickloom";
import { Ball, Match, Movement, PitchPosition, Player } from "tickloom/components/football";
import { Line } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";

/** A loose ball's trail shows this many ticks of its way. */
const TRAIL_TICKS = 4;

export const placeOnPitches = defineSystem({
  name: "placeOnPitches",
  run(world) {
    const { x, y } = world.columns(Position);
    const onPitch = world.columns(PitchPosition);
    const players = world.query(Player, Position);
    const playsIn = world.columns(Player).match;
    for (let index = 0; index < players.length; index++) {
      const id = players[index];
      const match = playsIn.get(id);
      x[id] = x[match] + onPitch.x[id];
      y[id] = y[match] + onPitch.y[id];
    }

    const balls = world.query(Ball, Position);
    const rollsIn = world.columns(Ball).match;
    const { carrier, ticksSinceTouch } = world.columns(Match);
    const movement = world.columns(Movement);
    const trail = world.columns(Line);
    for (let index = 0; index < balls.length; index++) {
      const id = balls[index];
      const match = rollsIn.get(id);
      const ticks = carrier.get(match) ? 0 : Math.min(TRAIL_TICKS, ticksSinceTouch[match]);
      x[id] = x[match] + onPitch.x[id];
      y[id] = y[match] + onPitch.y[id];
      trail.toX[id] = -movement.x[id] * movement.speed[id] * ticks;
      trail.toY[id] = -movement.y[id] * movement.speed[id] * ticks;
    }
  },
});
