import { cos, sin } from "tickloom";
import type { MapObject, OrientedTile, Point, Shape, Size } from "../model.ts";

// In the map's pixels, with y pointing down.

/** `x` and `y` are its middle. */
export type Box = Point & Size;

/** A collision shape as an upright box, or as the circle in one. */
export interface Outline extends Box {
  readonly isCircle: boolean;
  /** Set if this is only the box around something else: what that is called. */
  readonly standsFor: string | undefined;
  readonly figure: Figure;
}

/** A collision shape as it was drawn, about the middle of its outline. */
export interface Figure extends Size {
  readonly shape: Shape;
  /** Of a polygon or a polyline. */
  readonly points: readonly Point[] | undefined;
  /** Where turns, flips and stretches have taken a step to its right, and a step down. */
  readonly across: Point;
  readonly down: Point;
}

/** A tile as it is drawn. `x` and `y` count from the bottom left corner of the room that it has. */
export interface Stamp extends Box {
  readonly oriented: OrientedTile;
  /** Before any flip. */
  readonly stretch: Point;
}

const UPRIGHT = { across: { x: 1, y: 0 }, down: { x: 0, y: 1 } };
const QUARTER_SINES = [0, 1, 0, -1];

export function radiansOf(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** Clockwise. Quarter turns are exact. */
export function turn({ x, y }: Point, degrees: number): Point {
  const quarters = degrees / 90;
  const [sine, cosine] = Number.isInteger(quarters)
    ? [QUARTER_SINES[quarters & 3], QUARTER_SINES[(quarters + 1) & 3]]
    : [sin(radiansOf(degrees)), cos(radiansOf(degrees))];
  return { x: x * cosine - y * sine, y: x * sine + y * cosine };
}

export function plus(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

export function stampOf(oriented: OrientedTile, room: Size): Stamp {
  const { tile, flipDiagonal } = oriented;
  const { offset, keepsAspect } = tile.tileset;
  const fill = { x: room.width / tile.width, y: room.height / tile.height };
  const least = Math.min(fill.x, fill.y);
  const stretch = keepsAspect ? { x: least, y: least } : fill;
  const drawn = keepsAspect ? { width: tile.width * least, height: tile.height * least } : room;
  // A tile on its side keeps its bottom left corner where it was.
  const { width, height } = flipDiagonal ? transposed(room) : room;
  const size = flipDiagonal ? transposed(drawn) : drawn;
  const x = width / 2 + offset.x * stretch.x;
  const y = offset.y * stretch.y - height / 2;
  return { x, y, width: size.width, height: size.height, oriented, stretch };
}

/** Where an object's shape lies on its layer, or on its tile. */
export function outlineOf(object: MapObject): Outline {
  const { shape, width, height, points, rotation } = object;
  const isCircle = (shape === "ellipse" || shape === "capsule") && width === height;
  const corners = points?.map((point) => turn(point, rotation));
  const box = corners ? boxAround(corners) : { x: width / 2, y: height / 2, width, height };
  const fromMiddle = corners?.map(({ x, y }) => ({ x: x - box.x, y: y - box.y }));
  const outline = {
    ...box,
    isCircle,
    standsFor: isCircle || shape === "rectangle" ? undefined : shape,
    figure: { shape, width, height, points: fromMiddle, ...UPRIGHT },
  };
  const turned = points ? outline : turnOutline(outline, rotation);
  return { ...turned, ...plus(turned, object) };
}

/** An upright rectangle about 0, 0. */
export function boxOutline({ width, height }: Size): Outline {
  const figure = { shape: "rectangle", width, height, points: undefined, ...UPRIGHT } as const;
  return { x: 0, y: 0, width, height, isCircle: false, standsFor: undefined, figure };
}

/** A tile's collision shape, from the middle of the tile as it is drawn. */
export function stampOutline(outline: Outline, { oriented, stretch }: Stamp): Outline {
  const { tile, flipX, flipY, flipDiagonal } = oriented;
  const orient = ({ x, y }: Point) => ({
    x: (flipDiagonal ? y * stretch.y : x * stretch.x) * (flipX ? -1 : 1),
    y: (flipDiagonal ? x * stretch.x : y * stretch.y) * (flipY ? -1 : 1),
  });
  const size = { width: outline.width * stretch.x, height: outline.height * stretch.y };
  const isSquashed = outline.isCircle && stretch.x !== stretch.y;
  return {
    ...orient({ x: outline.x - tile.width / 2, y: outline.y - tile.height / 2 }),
    figure: moved(outline.figure, orient),
    ...(flipDiagonal ? transposed(size) : size),
    isCircle: outline.isCircle && !isSquashed,
    standsFor: isSquashed ? "ellipse" : outline.standsFor,
  };
}

/** About the point that its `x` and `y` count from. */
export function turnOutline(outline: Outline, degrees: number): Outline {
  const middle = turn(outline, degrees);
  const figure = moved(outline.figure, (step) => turn(step, degrees));
  if (outline.isCircle) return { ...outline, ...middle, figure };
  const across = turn({ x: outline.width, y: 0 }, degrees);
  const down = turn({ x: 0, y: outline.height }, degrees);
  return {
    ...middle,
    width: Math.abs(across.x) + Math.abs(down.x),
    height: Math.abs(across.y) + Math.abs(down.y),
    isCircle: false,
    figure,
    standsFor: outline.standsFor ?? (degrees % 90 === 0 ? undefined : "rotated rectangle"),
  };
}

function moved(figure: Figure, move: (step: Point) => Point): Figure {
  return { ...figure, across: move(figure.across), down: move(figure.down) };
}

function transposed({ width, height }: Size): Size {
  return { width: height, height: width };
}

export function boxAround(points: readonly Point[]): Box {
  const [first = { x: 0, y: 0 }] = points;
  const span = (axis: "x" | "y") =>
    [Math.min, Math.max].map((pick) =>
      points.reduce((end, point) => pick(end, point[axis]), first[axis]),
    );
  const [left, right] = span("x");
  const [top, bottom] = span("y");
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}
