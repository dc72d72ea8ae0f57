import { atan2, cos, defineSystem, sin } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { Round, Spark, Wasp } from "./data.ts";

export const flyWasps = defineSystem({
  name: "flyWasps",
  run(world) {
    // Each field is a typed array, indexed by entity id.
    const { asleep, speed } = world.columns(Wasp);
    const { opacity } = world.columns(Sprite);
    const { angle } = world.columns(Rotation);
    const velocity = world.columns(Velocity);
    for (const id of world.query(Wasp)) {
      // The collision plugin moves wasps and bounces them off the hedges. They face their way.
      if (asleep[id] === 0) angle[id] = atan2(velocity.y[id], velocity.x[id]);
      asleep[id] = Math.max(0, asleep[id] - world.deltaTime);
      const isAwake = asleep[id] === 0;
      velocity.x[id] = isAwake ? speed[id] * cos(angle[id]) : 0;
      velocity.y[id] = isAwake ? speed[id] * sin(angle[id]) : 0;
      opacity[id] = isAwake ? 1 : 0.4 + 0.2 * sin(asleep[id] * 20);
    }
  },
});

export const fadeSparks = defineSystem({
  name: "fadeSparks",
  run(world) {
    const { age, seconds } = world.columns(Spark);
    const { opacity } = world.columns(Sprite);
    const position = world.columns(Position);
    const velocity = world.columns(Velocity);
    for (const id of world.query(Spark)) {
      age[id] += world.deltaTime;
      const left = Math.max(0, 1 - age[id] / seconds[id]);
      position.x[id] += velocity.x[id] * left * world.deltaTime;
      position.y[id] += velocity.y[id] * left * world.deltaTime;
      opacity[id] = left * left;
      if (left === 0) world.despawn(id);
    }
  },
});

export const runRound = defineSystem({
  name: "runRound",
  run(world) {
    const round = world.resource(Round);
    round.streakLeft = Math.max(0, round.streakLeft - world.deltaTime);
    if (round.streakLeft === 0) round.streak = 0;
    if (round.isOver && world.input.pressed("again")) world.loadScene("./game.scene.json");
  },
});
