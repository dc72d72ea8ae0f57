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
    if (Number.isFinite(position.x + offsetX)) camera.x = position.x + offsetX;
    if (Number.isFinite(position.y + offsetY)) camera.y = position.y + offsetY;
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
    approach(camera.x, x[id] + offsetX[id], slackX[id], share);
    approach(camera.y, y[id] + offsetY[id], slackY[id], share);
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

/** It waits for a target that is nowhere, and jumps to the target if it is nowhere itself. */
function approach(centre: Float32Array, goal: number, slack: number, share: number): void {
  if (!Number.isFinite(goal)) return;
  centre[0] += share * beyond(slack, goal - centre[0]);
  if (!Number.isFinite(centre[0])) centre[0] = goal;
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
