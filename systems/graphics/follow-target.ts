import { defineSystem, type World } from "tickloom";
import { Camera, CameraTarget } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";

/** Starts the camera on its target, so that a level does not open with a sweep. */
export const aimCamera = defineSystem({
  name: "aimCamera",
  when: hasTarget,
  run(world) {
    const [id] = world.query(CameraTarget, Position);
    const position = world.read(id, Position);
    const { offsetX, offsetY } = world.read(id, CameraTarget);
    const camera = world.resource(Camera);
    camera.x = position.x + offsetX;
    camera.y = position.y + offsetY;
  },
});

export const followTarget = defineSystem({
  name: "followTarget",
  when: hasTarget,
  run(world) {
    const id = world.query(CameraTarget, Position)[0];
    const { x, y } = world.columns(Position);
    const { lag, slackX, slackY, offsetX, offsetY } = world.columns(CameraTarget);
    const camera = world.columns(Camera);
    const share = world.deltaTime / (lag[id] + world.deltaTime);
    camera.x[0] += share * beyond(slackX[id], x[id] + offsetX[id] - camera.x[0]);
    camera.y[0] += share * beyond(slackY[id], y[id] + offsetY[id] - camera.y[0]);
  },
});

export const keepCameraInLimits = defineSystem({
  name: "keepCameraInLimits",
  run(world) {
    const { x, y, zoom, width, height, left, right, bottom, top } = world.columns(Camera);
    keepBetween(x, left, right, width, zoom);
    keepBetween(y, bottom, top, height, zoom);
  },
});

function hasTarget(world: World): boolean {
  return world.query(CameraTarget, Position).length > 0;
}

function beyond(slack: number, distance: number): number {
  return distance - Math.max(-slack, Math.min(slack, distance));
}

/** A view that is wider than its limits is centred on them. */
function keepBetween(
  centre: Float32Array,
  low: Float32Array,
  high: Float32Array,
  size: Float32Array,
  zoom: Float32Array,
): void {
  const half = size[0] / zoom[0] / 2;
  const least = low[0] + half;
  const most = high[0] - half;
  if (least > most) centre[0] = (low[0] + high[0]) / 2;
  else if (centre[0] < least) centre[0] = least;
  else if (centre[0] > most) centre[0] = most;
}
