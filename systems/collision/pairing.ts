/**
 * Two shapes as one point and one box with rounded corners: the point is inside that box exactly
 * when the shapes overlap. A circle is a box of no size with a radius, so one test fits all pairs.
 */
export class Pairing {
  /** The first shape's centre, from the second's. */
  x = 0;
  y = 0;
  /** Each is the sum of the two shapes'. */
  halfWidth = 0;
  halfHeight = 0;
  radius = 0;
  /** Set by `gap` and `entry`. It points from the second shape towards the first. */
  normalX = 0;
  normalY = 0;

  /** The distance between the shapes or, below 0, how deep they overlap. */
  gap(): number {
    const outX = Math.abs(this.x) - this.halfWidth;
    const outY = Math.abs(this.y) - this.halfHeight;
    const sideX = this.x < 0 ? -1 : 1;
    const sideY = this.y < 0 ? -1 : 1;
    if (outX > 0 && outY > 0) {
      const distance = Math.sqrt(outX * outX + outY * outY);
      this.normalX = (sideX * outX) / distance;
      this.normalY = (sideY * outY) / distance;
      return distance - this.radius;
    }
    this.normalX = outX > outY ? sideX : 0;
    this.normalY = outX > outY ? 0 : sideY;
    return Math.max(outX, outY) - this.radius;
  }

  /** The same as `gap() < 0`, without the work of a normal. */
  overlaps(): boolean {
    const outX = Math.abs(this.x) - this.halfWidth;
    const outY = Math.abs(this.y) - this.halfHeight;
    const isOffCorner = outX > 0 && outY > 0;
    return (
      (isOffCorner ? Math.sqrt(outX * outX + outY * outY) : Math.max(outX, outY)) < this.radius
    );
  }

  /** Whether two boxes meet only at their corners, as a body and the next floor tile do. */
  isCornerToCorner(slack: number): boolean {
    return (
      this.radius === 0 &&
      this.halfWidth - Math.abs(this.x) <= slack &&
      this.halfHeight - Math.abs(this.y) <= slack
    );
  }

  /** Thins the shapes by `depth`, so that only a deeper overlap counts. */
  shrink(depth: number): void {
    const beyondRadius = Math.max(0, depth - this.radius);
    this.radius = Math.max(0, this.radius - depth);
    this.halfWidth -= beyondRadius;
    this.halfHeight -= beyondRadius;
  }

  /**
   * How many times the first shape can make this move before they overlap: 0 if they do already,
   * and Infinity if they never will.
   */
  entry(moveX: number, moveY: number): number {
    const { x, y, radius } = this;
    const reachX = this.halfWidth + radius;
    const reachY = this.halfHeight + radius;
    if (moveX === 0 && Math.abs(x) >= reachX) return Infinity;
    if (moveY === 0 && Math.abs(y) >= reachY) return Infinity;
    const wayX = moveX < 0 ? -1 : 1;
    const wayY = moveY < 0 ? -1 : 1;
    const enterX = moveX === 0 ? -Infinity : (-wayX * reachX - x) / moveX;
    const enterY = moveY === 0 ? -Infinity : (-wayY * reachY - y) / moveY;
    const leaveX = moveX === 0 ? Infinity : (wayX * reachX - x) / moveX;
    const leaveY = moveY === 0 ? Infinity : (wayY * reachY - y) / moveY;
    const enter = Math.max(enterX, enterY);
    const leave = Math.min(leaveX, leaveY);
    if (!(enter <= leave && leave > 0)) return Infinity;

    const time = Math.max(enter, 0);
    if (radius > 0) {
      const atX = x + moveX * time;
      const atY = y + moveY * time;
      if (Math.abs(atX) > this.halfWidth && Math.abs(atY) > this.halfHeight) {
        const fromX = atX - Math.sign(atX) * this.halfWidth;
        const fromY = atY - Math.sign(atY) * this.halfHeight;
        return time + this.#enterCorner(fromX, fromY, moveX, moveY);
      }
    }
    if (enter < 0) this.gap();
    else {
      this.normalX = enterX > enterY ? -wayX : 0;
      this.normalY = enterX > enterY ? 0 : -wayY;
    }
    return time;
  }

  /** `x` and `y` are from the centre of the corner's circle. */
  #enterCorner(x: number, y: number, moveX: number, moveY: number): number {
    const outside = x * x + y * y - this.radius * this.radius;
    let time = 0;
    if (outside >= 0) {
      const closing = -(x * moveX + y * moveY);
      const discriminant = closing * closing - (moveX * moveX + moveY * moveY) * outside;
      if (closing <= 0 || discriminant <= 0) return Infinity;
      time = outside / (closing + Math.sqrt(discriminant));
    }
    const atX = x + moveX * time;
    const atY = y + moveY * time;
    const distance = Math.sqrt(atX * atX + atY * atY);
    this.normalX = distance > 0 ? atX / distance : 0;
    this.normalY = distance > 0 ? atY / distance : 1;
    return time;
  }
}
