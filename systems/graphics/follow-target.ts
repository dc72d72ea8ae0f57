import { defineSystem, type World } from "tickloom";
import { Camera, CameraTarget } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { aim, keepInLimits, trail } from "./steer.ts";

/** Starts the camera on its target, so that a level does not open with a sweep. */
export const aimCamera = defineSystem({
  name: "aimCamera",
  when: hasTarget,
  run(world) {
    const [id] = world.query(CameraTarget, Position);
    const position = world.read(id, Position);
    const { offsetX, offsetY } = world.read(id, CameraTarget);
    aim(world.columns(Camera), 0, position.x + offsetX, position.y + offsetY);
  },
});

export const followTarget = defineSystem({
  name: "followTarget",
  when: hasTarget,
  run(world) {
    const id = world.query(CameraTarget, Position)[0];
    trail(world, world.columns(Camera), 0, id, world.columns(CameraTarget), id);
  },
});

export const keepCameraInLimits = defineSystem({
  name: "keepCameraInLimits",
  run(world) {
    keepInLimits(world.columns(Camera), 0);
  },
});

function hasTarget(world: World): boolean {
  return world.query(CameraTarget, Position).length > 0;
}
