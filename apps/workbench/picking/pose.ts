import type { World } from "tickloom";
import { Anchor, OnScreen } from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import type { Stage } from "tickloom/io/browser";
import type { Point } from "tickloom/io/render";
import { boxOf, type View, worldAt } from "../../../io/render/view.ts";
import { parallaxOf } from "../../../systems/layers/inherited.ts";

const NO_DRIFT: Point = { x: 0, y: 0 };

/** How the world lands in the window just now, through one camera. */
export interface Lens {
  readonly world: World;
  readonly view: View;
  /** CSS pixels in a unit of the world. */
  readonly scale: number;
  /** The point of the world in the middle of what the camera shows. */
  readonly middle: Point;
}

/** One for each camera, from the lowest to the topmost. */
export function lensesOf({ engine: { world }, renderer, canvas }: Stage): Lens[] {
  const { width: shownWidth } = canvas.getBoundingClientRect();
  return renderer.views().map((view) => {
    const { x, y, width, height } = boxOf(view);
    const middle = worldAt(view, x + width / 2, y + height / 2);
    return { world, view, middle, scale: (view.scale * shownWidth) / view.width };
  });
}

/** That of the camera under the pointer, or else the first. */
export function lensOf(stage: Stage, pointer?: MouseEvent): Lens {
  const lenses = lensesOf(stage);
  const id = pointer && stage.renderer.viewportAt(pointer.clientX, pointer.clientY);
  return lenses.find(({ view }) => view.viewport?.id === id) ?? lenses[0];
}

/** From an entity's own units to the world's, as the renderer places it. */
export function poseOf(lens: Lens, id: number): DOMMatrix {
  const { world } = lens;
  const { x, y } = world.read(id, Position);
  const pose = world.has(id, OnScreen) ? screenPose(lens, id) : scrolledPose(lens, id);
  pose.translateSelf(x, y);
  if (world.has(id, Rotation)) pose.rotateSelf((world.read(id, Rotation).angle * 180) / Math.PI);
  if (world.has(id, Scale)) pose.scaleSelf(world.read(id, Scale).x, world.read(id, Scale).y);
  return pose;
}

function scrolledPose(lens: Lens, id: number): DOMMatrix {
  const { x, y } = driftOf(lens, id);
  return new DOMMatrix().translateSelf(x, y);
}

/** How far from its `Position` parallax draws an entity. */
export function driftOf({ world, view }: Lens, id: number): Point {
  const parallax = parallaxOf(world, id);
  if (!parallax) return NO_DRIFT;
  const shift = view.viewport?.shift ?? NO_DRIFT;
  return {
    x: (view.x - shift.x - parallax.originX) * (1 - parallax.x),
    y: (view.y - shift.y - parallax.originY) * (1 - parallax.y),
  };
}

function screenPose({ world, view }: Lens, id: number): DOMMatrix {
  const { anchor, pixels } = world.read(id, OnScreen);
  const { width, height, barX, barY } = view;
  // Anchors are listed row by row from the top left.
  const [across, down] = [(Anchor[anchor] % 3) / 2, Math.floor(Anchor[anchor] / 3) / 2];
  const { x, y } = worldAt(
    view,
    barX + across * (width - 2 * barX),
    height - barY - down * (height - 2 * barY),
  );
  return new DOMMatrix()
    .translateSelf(x, y)
    .rotateSelf((view.angle * 180) / Math.PI)
    .scaleSelf((pixels ? view.pixelRatio : view.screenScale) / view.scale);
}
