import type { Columns, World } from "tickloom";
import type { Camera, CameraTarget } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";

// The rules of the main camera and of viewports. `at` is a camera's place in its columns.

type Cameras = Columns<typeof Camera.fields>;
type Manners = Columns<typeof CameraTarget.fields>;

/** Moves a camera toward `target` for one tick, in the manner that `manners` holds at `owner`. */
export function trail(
  world: World,
  cameras: Cameras,
  at: number,
  target: number,
  { lag, slackX, slackY, offsetX, offsetY }: Manners,
  owner: number,
): void {
  const { x, y } = world.columns(Position);
  const share = world.deltaTime / (lag[owner] + world.deltaTime);
  approach(cameras.x, at, x[target] + offsetX[owner], slackX[owner], share);
  approach(cameras.y, at, y[target] + offsetY[owner], slackY[owner], share);
}

/** Puts a camera on a point, along each axis on which the point is somewhere. */
export function aim(cameras: Cameras, at: number, x: number, y: number): void {
  if (Number.isFinite(x)) cameras.x[at] = x;
  if (Number.isFinite(y)) cameras.y[at] = y;
}

export function keepInLimits(cameras: Cameras, at: number): void {
  const { x, y, zoom, width, height, left, right, bottom, top } = cameras;
  keepBetween(x, at, left, right, width, zoom);
  keepBetween(y, at, bottom, top, height, zoom);
}

/** It waits for a target that is nowhere, and jumps to the target if it is nowhere itself. */
function approach(
  centre: Float32Array,
  at: number,
  goal: number,
  slack: number,
  share: number,
): void {
  if (!Number.isFinite(goal)) return;
  centre[at] += share * beyond(slack, goal - centre[at]);
  if (!Number.isFinite(centre[at])) centre[at] = goal;
}

function beyond(slack: number, distance: number): number {
  return distance - Math.max(-slack, Math.min(slack, distance));
}

/** A view that is wider than its limits is centred on them. */
function keepBetween(
  centre: Float32Array,
  at: number,
  low: Float32Array,
  high: Float32Array,
  size: Float32Array,
  zoom: Float32Array,
): void {
  const half = size[at] / zoom[at] / 2;
  const least = low[at] + half;
  const most = high[at] - half;
  if (least > most) centre[at] = (low[at] + high[at]) / 2;
  else if (centre[at] < least) centre[at] = least;
  else if (centre[at] > most) centre[at] = most;
}
