import type { World } from "tickloom";
import { Slope } from "tickloom/components/slopes";
import { Pairing } from "../collision/pairing.ts";
import { LiveShapes, type Shapes } from "../collision/shapes.ts";
import { TOUCH_SKINS } from "../collision/workspace.ts";
import { Outline, type Side, UPRIGHT_SIDES } from "./outline.ts";

/** A slope is thinned by less than a box, so it is hit before the corner of a tile that it covers. */
const THINNING = 0.75;

/**
 * A pairing in which one shape may be a slope. The other is then a point, and the slope is grown by
 * that shape's box and radius. Growing moves each side out, and lengthens the four upright ones.
 */
export class SlopePairing extends Pairing {
  /** 1 if the second shape is a slope, -1 if the first is, and 0 if neither. */
  #way = 0;
  /** Within this of a slanted side, an upright one is taken for a seam between two slopes. */
  #seam = 0;
  readonly #outline: Outline;
  readonly #shapes: Shapes;
  /** The point, from the slope's middle, and half of the other shape's box. Set by `#place`. */
  #pointX = 0;
  #pointY = 0;
  #growX = 0;
  #growY = 0;

  constructor(private readonly world: World) {
    super();
    this.#outline = new Outline(world);
    this.#shapes = world.cache(LiveShapes);
  }

  get hasSlope(): boolean {
    return this.#way !== 0;
  }

  /** `first` is 0 for the shape of a query. */
  fit(first: number, second: number): void {
    const { world } = this;
    this.#way = world.has(second, Slope) ? 1 : first !== 0 && world.has(first, Slope) ? -1 : 0;
    if (this.#way === 0) return;
    this.#outline.read(this.#way > 0 ? second : first);
    const shapes = this.#shapes;
    this.#seam = first === 0 ? 0 : TOUCH_SKINS * (shapes.skin(first) + shapes.skin(second));
  }

  tryToFit(id: number): boolean {
    const isSound = this.world.has(id, Slope) && this.#outline.problemOf(id) === undefined;
    if (isSound) this.fit(0, id);
    return isSound;
  }

  override distance(): number {
    if (this.#way === 0) return super.distance();
    const { normalX, normalY } = this;
    const gap = this.gap();
    this.normalX = normalX;
    this.normalY = normalY;
    return gap;
  }

  override findNormal(): void {
    if (this.#way === 0) super.findNormal();
    else this.gap();
  }

  override gap(): number {
    if (this.#way === 0) return super.gap();
    this.#place();
    const { sides, count } = this.#outline;
    let outermost = 0;
    let out = this.#outside(sides[0]);
    for (let index = 1; index < count; index++) {
      if (!(this.#outside(sides[index]) > out)) continue;
      outermost = index;
      out = this.#outside(sides[index]);
    }
    this.#takeSide(outermost);
    return (out > 0 ? this.#distanceFromOutside(out) : out) - this.radius;
  }

  override shrink(depth: number): void {
    super.shrink(this.#way === 0 ? depth : depth * THINNING);
  }

  override sweep(): void {
    if (this.#way === 0) super.sweep();
    else if (this.radius > 0) this.#sweepRound();
    else this.#sweepSharp();
  }

  /** Whether the shape is outside one of the slope's sides whose normal is more upward than this. */
  isAbove(leastNormalY: number, slack: number): boolean {
    this.#place();
    const { sides, count } = this.#outline;
    for (let index = 0; index < count; index++) {
      const side = sides[index];
      if (side.normalY > leastNormalY && this.#outside(side) >= this.radius - slack) return true;
    }
    return false;
  }

  #place(): void {
    this.#pointX = this.x * this.#way;
    this.#pointY = this.y * this.#way;
    this.#growX = this.halfWidth - this.#outline.halfWidth;
    this.#growY = this.halfHeight - this.#outline.halfHeight;
  }

  /** How far the point is outside the line of a grown side, before any radius. */
  #outside({ normalX, normalY, offset }: Side): number {
    const growth = Math.abs(normalX) * this.#growX + Math.abs(normalY) * this.#growY;
    return this.#pointX * normalX + this.#pointY * normalY - offset - growth;
  }

  /** The point, from where a grown side starts. */
  #fromStartX({ fromX, normalX, normalY }: Side): number {
    return this.#pointX - fromX - Math.sign(normalX || normalY) * this.#growX;
  }

  #fromStartY({ fromY, normalX, normalY }: Side): number {
    return this.#pointY - fromY - Math.sign(normalY || -normalX) * this.#growY;
  }

  /** Whether the point, once it has moved this far, is straight out from a grown side. */
  #faces(side: Side, byX: number, byY: number): boolean {
    const { normalX, normalY } = side;
    const along =
      (this.#fromStartY(side) + byY) * normalX - (this.#fromStartX(side) + byX) * normalY;
    const growth = normalX === 0 ? this.#growX : normalY === 0 ? this.#growY : 0;
    const length = (side.toY - side.fromY) * normalX - (side.toX - side.fromX) * normalY;
    return along >= 0 && along <= length + 2 * growth;
  }

  /** `out` is the distance to the line of the outermost side, whose normal has been taken. */
  #distanceFromOutside(out: number): number {
    const { sides, count } = this.#outline;
    let nearest = Infinity;
    let fromX = 0;
    let fromY = 0;
    for (let index = 0; index < count; index++) {
      const side = sides[index];
      if (this.#outside(side) === out && this.#faces(side, 0, 0)) return out;
      const x = this.#fromStartX(side);
      const y = this.#fromStartY(side);
      if (!(x * x + y * y < nearest)) continue;
      nearest = x * x + y * y;
      fromX = x;
      fromY = y;
    }
    const distance = Math.sqrt(nearest);
    // So near a corner, the way to it is mostly rounding.
    if (distance > this.#seam) this.#takeNormal(fromX / distance, fromY / distance);
    return distance;
  }

  /** Clips the move by the line of each side. */
  #sweepSharp(): void {
    this.#place();
    const { sides, count } = this.#outline;
    const moveX = this.moveX * this.#way;
    const moveY = this.moveY * this.#way;
    let enter = -Infinity;
    let leave = Infinity;
    let entered = 0;
    this.time = Infinity;
    for (let index = 0; index < count; index++) {
      const side = sides[index];
      const out = this.#outside(side);
      const closing = -(moveX * side.normalX + moveY * side.normalY);
      if (closing < 0) leave = Math.min(leave, out / closing);
      else if (!(closing > 0 || out < 0)) return;
      else if (closing > 0 && out / closing >= enter) {
        enter = out / closing;
        entered = index;
      }
    }
    if (!(enter <= leave && leave > 0)) return;
    this.time = Math.max(enter, 0);
    if (enter < 0) this.gap();
    else {
      this.#pointX += moveX * enter;
      this.#pointY += moveY * enter;
      this.#takeSide(entered);
    }
  }

  /** Takes the first of the sides, moved out by the radius, and of the circles round the corners. */
  #sweepRound(): void {
    this.time = this.gap() < 0 ? 0 : Infinity;
    if (this.time === 0) return;
    const { radius } = this;
    const { sides, count } = this.#outline;
    const moveX = this.moveX * this.#way;
    const moveY = this.moveY * this.#way;
    for (let index = 0; index < count; index++) {
      const side = sides[index];
      const closing = -(moveX * side.normalX + moveY * side.normalY);
      const time = (this.#outside(side) - radius) / closing;
      if (closing > 0 && time >= 0 && time <= this.time) {
        if (this.#faces(side, moveX * time, moveY * time)) {
          this.time = time;
          this.#takeNormal(side.normalX, side.normalY);
        }
      }
      const x = this.#fromStartX(side);
      const y = this.#fromStartY(side);
      const beyond = Math.max(0, x * x + y * y - radius * radius);
      const nearing = -(x * moveX + y * moveY);
      const discriminant = nearing * nearing - (moveX * moveX + moveY * moveY) * beyond;
      if (!(nearing > 0 && discriminant > 0)) continue;
      const atCorner = beyond / (nearing + Math.sqrt(discriminant));
      if (atCorner >= this.time) continue;
      this.time = atCorner;
      this.#takeNormal((x + moveX * atCorner) / radius, (y + moveY * atCorner) / radius);
    }
  }

  #takeSide(index: number): void {
    const { sides, count } = this.#outline;
    let side = sides[index];
    let out = this.#outside(side) - this.#seam;
    for (let slanted = UPRIGHT_SIDES; index < UPRIGHT_SIDES && slanted < count; slanted++) {
      if (!(this.#outside(sides[slanted]) >= out)) continue;
      side = sides[slanted];
      out = this.#outside(side);
    }
    this.#takeNormal(side.normalX, side.normalY);
  }

  /** Adding 0 turns a negative zero into a plain one. */
  #takeNormal(outX: number, outY: number): void {
    this.normalX = outX * this.#way + 0;
    this.normalY = outY * this.#way + 0;
  }
}
