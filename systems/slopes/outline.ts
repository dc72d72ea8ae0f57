import { Name, type World } from "tickloom";
import { IsStatic } from "tickloom/components/collision";
import { Slope } from "tickloom/components/slopes";
import { LiveShapes, type Shapes } from "../collision/shapes.ts";
import { Corners } from "./corners.ts";

/** One side of an outline, from the middle of its box. It runs anticlockwise. */
export class Side {
  normalX = 0.5;
  normalY = 0.5;
  /** How far out it lies, along the normal. */
  offset = 0.5;
  fromX = 0.5;
  fromY = 0.5;
  toX = 0.5;
  toY = 0.5;
}

/** The first sides of every outline lie on its box. Where only a corner does, they have no length. */
export const UPRIGHT_SIDES = 4;

/** The sides of the slope that was read last. */
export class Outline {
  readonly sides = Array.from({ length: UPRIGHT_SIDES }, () => new Side());
  count = 0;
  halfWidth = 0;
  halfHeight = 0;
  readonly #corners: Corners;
  readonly #shapes: Shapes;

  constructor(private readonly world: World) {
    this.#corners = new Corners(world.columns(Slope));
    this.#shapes = world.cache(LiveShapes);
  }

  problemOf(id: number): string | undefined {
    return this.#corners.read(id) ?? problemOfCollider(this.world, id);
  }

  read(id: number): void {
    const problem = this.problemOf(id);
    if (problem) {
      const name = this.world.has(id, Name) ? ` ("${this.world.read(id, Name).value}")` : "";
      throw new Error(`Entity ${id}${name}: ${problem}`);
    }
    this.halfWidth = this.#shapes.halfWidth(id);
    this.halfHeight = this.#shapes.halfHeight(id);
    this.count = 0;
    this.#addUpright(1, 0);
    this.#addUpright(0, 1);
    this.#addUpright(-1, 0);
    this.#addUpright(0, -1);
    const { count } = this.#corners;
    for (let to = 0, from = count - 1; to < count; from = to++) this.#addSlanted(from, to);
  }

  #addUpright(normalX: number, normalY: number): void {
    const { x, y, count } = this.#corners;
    let from = -1;
    let to = -1;
    for (let index = 0; index < count; index++) {
      if (x[index] * normalX + y[index] * normalY !== 1) continue;
      const along = y[index] * normalX - x[index] * normalY;
      if (from < 0 || along < y[from] * normalX - x[from] * normalY) from = index;
      if (to < 0 || along > y[to] * normalX - x[to] * normalY) to = index;
    }
    const side = this.#next(from, to);
    side.normalX = normalX;
    side.normalY = normalY;
    side.offset = normalX === 0 ? this.halfHeight : this.halfWidth;
    this.count++;
  }

  #addSlanted(from: number, to: number): void {
    const side = this.#next(from, to);
    const alongX = side.toX - side.fromX;
    const alongY = side.toY - side.fromY;
    if (alongX === 0 || alongY === 0) return;
    const length = Math.sqrt(alongX * alongX + alongY * alongY);
    side.normalX = alongY / length;
    side.normalY = -alongX / length;
    // Going by the outermost corner, no rounding gives a line less than no thickness, or cuts a shape.
    const { x, y, count } = this.#corners;
    side.offset = -Infinity;
    for (let index = 0; index < count; index++) {
      const out =
        x[index] * this.halfWidth * side.normalX + y[index] * this.halfHeight * side.normalY;
      side.offset = Math.max(side.offset, out);
    }
    this.count++;
  }

  #next(from: number, to: number): Side {
    const { x, y } = this.#corners;
    this.sides[this.count] ??= new Side();
    const side = this.sides[this.count];
    side.fromX = x[from] * this.halfWidth;
    side.fromY = y[from] * this.halfHeight;
    side.toX = x[to] * this.halfWidth;
    side.toY = y[to] * this.halfHeight;
    return side;
  }
}

/** What keeps an entity's `Collider` from taking a `Slope`'s shape, if anything does. */
export function problemOfCollider(world: World, id: number): string | undefined {
  if (!world.has(id, IsStatic)) {
    return 'a Slope is ground that stands still. Add "IsStatic": {}, or use the physics plugin.';
  }
  return world.cache(LiveShapes).radius(id) > 0
    ? 'a Slope fills the box of its Collider. Give that a "width" and a "height", and no "radius".'
    : undefined;
}
