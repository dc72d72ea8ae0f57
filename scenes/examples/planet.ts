import { cos, defineComponent, definePlugin, defineSystem, f32, sin } from "tickloom";
import { Camera } from "tickloom/components/graphics";
import { Position, Rotation } from "tickloom/components/motion";

/** Radians round the planet, anticlockwise from its top. */
const OnGround = defineComponent("OnGround", { angle: f32() });

const RADIUS = 130;
/** Radians a second. */
const SPEED = 0.9;

const drive = defineSystem({
  name: "drive",
  run(world) {
    const rover = world.get(world.named("rover"), OnGround);
    rover.angle -= world.input.axis("drive") * SPEED * world.deltaTime;
    world.resource(Camera).angle = rover.angle;
  },
});

const stand = defineSystem({
  name: "stand",
  run(world) {
    for (const id of world.query(OnGround)) {
      const { angle } = world.get(id, OnGround);
      world.set(id, Position, { x: -sin(angle) * RADIUS, y: cos(angle) * RADIUS });
      world.set(id, Rotation, { angle });
    }
  },
});

export const planet = definePlugin({
  name: "planet",
  components: [OnGround],
  setup: [stand],
  update: [drive, stand],
});
