import type { Point } from "tickloom/io/render";

/** A shape in the world: a circle round its one point, or a line through its points. */
export interface Shape {
  readonly role: "static" | "moving" | "asleep" | "trigger";
  readonly points: readonly Point[];
  readonly radius: number;
  readonly isClosed: boolean;
}

export interface Contact extends Point {
  readonly normalX: number;
  readonly normalY: number;
}

/** What the collision and physics plugins have in a part of the world. */
export class Diagram {
  readonly shapes: Shape[] = [];
  /** Of all the shapes in view, also those for which there was no room. */
  count = 0;
  /** Each is the points at which it holds its two bodies. */
  readonly joints: (readonly [Point, Point])[] = [];
  readonly contacts: Contact[] = [];

  constructor(
    private readonly bottomLeft: Point,
    private readonly topRight: Point,
  ) {}

  /** Counts a shape with this box if it is in view, and gives whether it is to be added. */
  admits(left: number, bottom: number, right: number, top: number): boolean {
    const { bottomLeft, topRight } = this;
    const isInView =
      right >= bottomLeft.x && left <= topRight.x && top >= bottomLeft.y && bottom <= topRight.y;
    return isInView && ++this.count <= MOST_SHAPES;
  }
}

/** More outlines than this would be a blur, and slow to draw. */
export const MOST_SHAPES = 5000;
