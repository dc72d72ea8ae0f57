import { cos, defineSystem } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Sprite } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { overlapping } from "tickloom/systems/collision";
import { Beetle, Hero, IsHazard, Lift } from "./parts.ts";

/** Beetles turn back at walls, ledges and spikes. */
export const patrol = defineSystem({
  name: "patrol",
  run(world) {
    const solid = { triggers: false, except: world.only(Hero) };
    for (const id of world.query(Beetle, Collider)) {
      const { x, y } = world.read(id, Position);
      const velocity = world.get(id, Velocity);
      const nose = { x: x + Math.sign(velocity.x) * 8, y: y - 5 };
      const mustTurn =
        overlapping(world, nose, solid).length > 0 ||
        overlapping(world, nose, { with: IsHazard }).length > 0 ||
        overlapping(world, { x: nose.x, y: y - 10 }, solid).length === 0;
      if (mustTurn) velocity.x = -velocity.x;
      world.set(id, Sprite, { flipX: velocity.x < 0 });
    }
  },
});

export const driveLifts = defineSystem({
  name: "driveLifts",
  run(world) {
    for (const id of world.query(Lift)) {
      const lift = world.get(id, Lift);
      const turnPerTick = (2 * Math.PI) / world.ticksIn(lift.seconds);
      const step = (cos(lift.ticks * turnPerTick) - cos(++lift.ticks * turnPerTick)) / 2;
      const rate = step / world.deltaTime;
      world.set(id, Velocity, { x: lift.toX * rate, y: lift.toY * rate });
    }
  },
});
