/**
 * Two shapes as one point and one box with rounded corners: the point is inside that box exactly
 * when the shapes overlap. A circle is a box of no size with a radius, so one test fits all pairs.
 *
 * The kernel compiles this file too, so it keeps to what AssemblyScript knows, and types each field.
 */
export class Pairing {
  /** The first shape's centre, from the second's. */
  x: number = 0;
  y: number = 0;
  /** Each is the sum of the two shapes'. */
  halfWidth: number = 0;
  halfHeight: number = 0;
  radius: number = 0;
  /** What `sweep` takes and gives. As an argument or a result, a float could be garbage. */
  moveX: number = 0;
  moveY: number = 0;
  time: number = 0;
  /** Set by `gap` and `entry`. It points from the second shape towards the first. */
  normalX: number = 0;
  normalY: number = 0;

  /** The distance between the shapes or, below 0, how deep they overlap. */
  distance(): number {
    const outX = Math.abs(this.x) - this.halfWidth;
    const outY = Math.abs(this.y) - this.halfHeight;
    if (outX > 0 && outY > 0) return Math.sqrt(outX * outX + outY * outY) - this.radius;
    return Math.max(outX, outY) - this.radius;
  }

  findNormal(): void {
    const outX = Math.abs(this.x) - this.halfWidth;
    const outY = Math.abs(this.y) - this.halfHeight;
    // In the kernel these are whole numbers, which are chosen without a branch.
    const sideX = this.x < 0 ? -1 : 1;
    const sideY = this.y < 0 ? -1 : 1;
    if (outX > 0 && outY > 0) {
      const distance = Math.sqrt(outX * outX + outY * outY);
      this.normalX = (sideX * outX) / distance;
      this.normalY = (sideY * outY) / distance;
    } else {
      this.normalX = outX > outY ? sideX : 0;
      this.normalY = outX > outY ? 0 : sideY;
    }
  }

  /** The `distance`, and the normal with it. */
  gap(): number {
    this.findNormal();
    return this.distance();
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
    this.moveX = moveX;
    this.moveY = moveY;
    this.sweep();
    return this.time;
  }

  /** Sets `time` to the `entry` of `moveX` and `moveY`. */
  sweep(): void {
    const x = this.x;
    const y = this.y;
    const moveX = this.moveX;
    const moveY = this.moveY;
    const radius = this.radius;
    this.time = Infinity;
    const reachX = this.halfWidth + radius;
    const reachY = this.halfHeight + radius;
    if (moveX === 0 && Math.abs(x) >= reachX) return;
    if (moveY === 0 && Math.abs(y) >= reachY) return;
    const wayX = moveX < 0 ? -1 : 1;
    const wayY = moveY < 0 ? -1 : 1;
    const enterX = moveX === 0 ? -Infinity : (-wayX * reachX - x) / moveX;
    const enterY = moveY === 0 ? -Infinity : (-wayY * reachY - y) / moveY;
    const leaveX = moveX === 0 ? Infinity : (wayX * reachX - x) / moveX;
    const leaveY = moveY === 0 ? Infinity : (wayY * reachY - y) / moveY;
    const enter = Math.max(enterX, enterY);
    const leave = Math.min(leaveX, leaveY);
    if (!(enter <= leave && leave > 0)) return;

    const time = Math.max(enter, 0);
    this.time = time;
    if (radius > 0) {
      const atX = x + moveX * time;
      const atY = y + moveY * time;
      if (Math.abs(atX) > this.halfWidth && Math.abs(atY) > this.halfHeight) {
        this.enterCorner();
        return;
      }
    }
    if (enter < 0) this.findNormal();
    else {
      this.normalX = enterX > enterY ? -wayX : 0;
      this.normalY = enterX > enterY ? 0 : -wayY;
    }
  }

  /** Goes on from `time`, when the point is in the square around a corner, to that corner's circle. */
  private enterCorner(): void {
    const moveX = this.moveX;
    const moveY = this.moveY;
    const fromX = this.x + moveX * this.time;
    const fromY = this.y + moveY * this.time;
    const x = fromX - Math.sign(fromX) * this.halfWidth;
    const y = fromY - Math.sign(fromY) * this.halfHeight;
    const outside = x * x + y * y - this.radius * this.radius;
    let time: number = 0;
    if (outside >= 0) {
      const closing = -(x * moveX + y * moveY);
      const discriminant = closing * closing - (moveX * moveX + moveY * moveY) * outside;
      if (closing <= 0 || discriminant <= 0) {
        this.time = Infinity;
        return;
      }
      time = outside / (closing + Math.sqrt(discriminant));
    }
    const atX = x + moveX * time;
    const atY = y + moveY * time;
    const distance = Math.sqrt(atX * atX + atY * atY);
    this.normalX = distance > 0 ? atX / distance : 0;
    this.normalY = distance > 0 ? atY / distance : 1;
    this.time += time;
  }
}
