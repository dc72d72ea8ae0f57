import type { World } from "tickloom";
import { Anchor, Camera, OnScreen } from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import type { Stage } from "tickloom/io/browser";
import type { Point } from "tickloom/io/render";

/** How the world lands in the window just now. */
export interface Lens {
  readonly world: World;
  readonly canvas: HTMLCanvasElement;
  /** CSS pixels in a unit of the world. */
  readonly scale: number;
  /** The point of the world in the middle of the canvas. */
  readonly middle: Point;
  /** What the camera and the viewer magnify by together. */
  readonly zoom: number;
}

export function lensOf({ engine: { world }, renderer, canvas }: Stage): Lens {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const middle = renderer.toWorld(x + width / 2, y + height / 2);
  const scale = width / 2 / (renderer.toWorld(x + width, y).x - middle.x);
  const zoom = world.resource(Camera).zoom * renderer.viewer.zoom;
  return { world, canvas, scale, middle, zoom };
}

/** From an entity's own units to the world's, as the renderer places it. */
export function poseOf(lens: Lens, id: number): DOMMatrix {
  const { world } = lens;
  const { x, y } = world.read(id, Position);
  const pose = world.has(id, OnScreen) ? screenPose(lens, id) : new DOMMatrix();
  pose.translateSelf(x, y);
  if (world.has(id, Rotation)) pose.rotateSelf((world.read(id, Rotation).angle * 180) / Math.PI);
  if (world.has(id, Scale)) pose.scaleSelf(world.read(id, Scale).x, world.read(id, Scale).y);
  return pose;
}

function screenPose({ world, canvas, scale, middle, zoom }: Lens, id: number): DOMMatrix {
  const { anchor, pixels } = world.read(id, OnScreen);
  const camera = world.read(Camera);
  const isBoxed = camera.fit === "letterbox";
  const width = isBoxed ? camera.width / zoom : canvas.clientWidth / scale;
  const height = isBoxed ? camera.height / zoom : canvas.clientHeight / scale;
  // Anchors are listed row by row from the top left.
  const [column, row] = [Anchor[anchor] % 3, Math.floor(Anchor[anchor] / 3)];
  return new DOMMatrix()
    .translateSelf(middle.x + ((column - 1) * width) / 2, middle.y + ((1 - row) * height) / 2)
    .scaleSelf(pixels ? 1 / scale : 1 / zoom);
}
