import type { Component, Fields, Values } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Circle, Frames, Line, Rectangle, Sprite, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { NineSlice } from "tickloom/components/nine-slice";
import { Polygon } from "tickloom/components/polygons";
import { RepeatingSprite } from "tickloom/components/repeating";
import type { Point } from "tickloom/io/render";
import { encloses } from "../../../systems/polygons/points.ts";
import { tileSize } from "../../../systems/repeating/tile-size.ts";
import { type Lens, poseOf } from "./pose.ts";

/** A box, or the ellipse inside it, in an entity's own units. */
interface Box {
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
  readonly isRound?: boolean;
  /** Degrees, about the entity's origin. */
  readonly turn?: number;
  /** For a shape that does not fill its box. */
  covers?(point: Point): boolean;
}

/** The room that one drawable or collider takes. `pose` leads from its box to the world. */
export interface Figure extends Box {
  readonly pose: DOMMatrix;
  /** Colliders, which are not drawn, come under everything. */
  readonly layer: number;
}

const SHARES = { left: 0, centre: 0.5, right: 1, bottom: 0, middle: 0.5, top: 1 };
let ruler: OffscreenCanvasRenderingContext2D | null | undefined;

function about(width: number, height: number, pivotX = 0.5, pivotY = 0.5): Box {
  return { left: -width * pivotX, bottom: -height * pivotY, width, height };
}

function drawable<F extends Fields>(
  component: Component<F>,
  boxOf: (values: Values<F>, lens: Lens, id: number) => Box | undefined,
) {
  return (lens: Lens, id: number): Figure[] => {
    const { world } = lens;
    const values = world.has(id, component) ? world.read(id, component) : undefined;
    const box = values && boxOf(values, lens, id);
    if (!box) return [];
    return [{ ...box, pose: poseOf(lens, id).rotateSelf(box.turn), layer: Number(values.layer) }];
  };
}

const DRAWABLES = [
  drawable(Circle, ({ radius }) => ({ ...about(2 * radius, 2 * radius), isRound: true })),
  drawable(Rectangle, ({ width, height, pivotX, pivotY }) => about(width, height, pivotX, pivotY)),
  drawable(Line, ({ toX, toY, width }) => ({
    ...about(Math.hypot(toX, toY), width, 0),
    turn: (Math.atan2(toY, toX) * 180) / Math.PI,
  })),
  drawable(Sprite, ({ frame, width, height, flipDiagonal, pivotX, pivotY }, { world }) => {
    if (frame === null) return undefined;
    const row = world.table(Frames).get(frame);
    const whole = row.trim ?? row;
    const [across, down] = flipDiagonal ? [whole.height, whole.width] : [whole.width, whole.height];
    const grown = width / across || height / down || 1;
    return about(width || across * grown, height || down * grown, pivotX, pivotY);
  }),
  drawable(Text, ({ value, size, font, weight, lineHeight, wrap, align, verticalAlign }) => {
    ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
    if (!ruler) return undefined;
    ruler.font = `${weight} 100px ${font}`;
    let [widest, lines] = [0, 0];
    for (const line of value.split("\n")) {
      const width = (ruler.measureText(line).width * size) / 100;
      widest = Math.max(widest, Math.min(width, wrap || width));
      lines += wrap > 0 ? Math.max(1, Math.ceil(width / wrap)) : 1;
    }
    return about(widest, lines * size * lineHeight, SHARES[align], SHARES[verticalAlign]);
  }),
  drawable(RepeatingSprite, (values, lens, id) => {
    if (values.frame === null) return undefined;
    const [width, height] = (["width", "height"] as const).map(
      (side) => values[side] || tileSize(lens.world, id, side),
    );
    // Along an endless axis, it takes all that the camera sees.
    const toOwn = poseOf(lens, id).inverse();
    const middle = toOwn.transformPoint(lens.middle);
    const seen = Math.hypot(lens.view.width, lens.view.height) / lens.view.scale;
    const [across, down] = [Math.hypot(toOwn.a, toOwn.c), Math.hypot(toOwn.b, toOwn.d)];
    return {
      ...about(width, height, values.pivotX, values.pivotY),
      ...(values.endlessX && { left: middle.x - seen * across, width: 2 * seen * across }),
      ...(values.endlessY && { bottom: middle.y - seen * down, height: 2 * seen * down }),
    };
  }),
  drawable(NineSlice, ({ frame, width, height, pivotX, pivotY }) =>
    frame === null ? undefined : about(width, height, pivotX, pivotY),
  ),
  drawable(Polygon, ({ x, y }) => {
    if (Math.min(x.length, y.length) < 3) return undefined;
    const [left, bottom] = [Math.min(...x), Math.min(...y)];
    const [width, height] = [Math.max(...x) - left, Math.max(...y) - bottom];
    return { left, bottom, width, height, covers: (at) => encloses({ x, y }, at.x, at.y) };
  }),
];

/** What an entity draws or, if it draws nothing, its collider. */
export function figuresOf(lens: Lens, id: number): Figure[] {
  const { world } = lens;
  if (!world.has(id, Position)) return [];
  const drawn = DRAWABLES.flatMap((figures) => figures(lens, id));
  if (drawn.length > 0 || !world.has(id, Collider)) return drawn;
  const { x, y } = world.read(id, Position);
  const { width, height, radius, offsetX, offsetY } = world.read(id, Collider);
  const pose = new DOMMatrix().translateSelf(x + offsetX, y + offsetY);
  const box = about(2 * radius || width, 2 * radius || height);
  return [{ ...box, isRound: radius > 0, pose, layer: -Infinity }];
}
