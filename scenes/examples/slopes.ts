import { defineComponent, definePlugin, defineSystem, f32 } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { slopes } from "tickloom/systems/slopes";

const Pacer = defineComponent("Pacer", { speed: f32(120) });
const IsLift = defineComponent("IsLift");

/** Ground that is too steep for a body counts as a wall. */
const turnAtWalls = defineSystem({
  name: "turnAtWalls",
  run(world) {
    for (const id of world.query(Pacer)) {
      const pacer = world.get(id, Pacer);
      const { onLeftWall, onRightWall } = world.get(id, Body);
      if (pacer.speed > 0 ? onRightWall : onLeftWall) pacer.speed = -pacer.speed;
      world.set(id, Velocity, { x: pacer.speed });
    }
  },
});

const turnLift = defineSystem({
  name: "turnLift",
  run(world) {
    const lift = world.only(IsLift);
    const { x } = world.get(lift, Position);
    if (Math.abs(x) > 200)
      world.set(lift, Velocity, { x: -Math.sign(x) * 90, y: -Math.sign(x) * 9 });
  },
});

export const hills = definePlugin({
  name: "hills",
  requires: [slopes],
  components: [Pacer, IsLift],
  update: [turnAtWalls, turnLift],
});
