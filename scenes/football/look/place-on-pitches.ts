import { defineSystem } from "tickloom";
import { Ball, PitchPosition, Player } from "tickloom/components/football";
import { Position } from "tickloom/components/motion";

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
    for (let index = 0; index < balls.length; index++) {
      const id = balls[index];
      const match = rollsIn.get(id);
      x[id] = x[match] + onPitch.x[id];
      y[id] = y[match] + onPitch.y[id];
    }
  },
});
