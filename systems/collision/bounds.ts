/** An upright rectangle, edges included. */
export class Bounds {
  left = Infinity;
  bottom = Infinity;
  right = -Infinity;
  top = -Infinity;

  clear(): void {
    this.left = this.bottom = Infinity;
    this.right = this.top = -Infinity;
  }

  setAround(x: number, y: number, reachX: number, reachY: number): this {
    this.left = x - reachX;
    this.bottom = y - reachY;
    this.right = x + reachX;
    this.top = y + reachY;
    return this;
  }

  include(other: Bounds): void {
    if (other.left < this.left) this.left = other.left;
    if (other.bottom < this.bottom) this.bottom = other.bottom;
    if (other.right > this.right) this.right = other.right;
    if (other.top > this.top) this.top = other.top;
  }

  pad(margin: number): void {
    this.left -= margin;
    this.bottom -= margin;
    this.right += margin;
    this.top += margin;
  }

  contains({ left, bottom, right, top }: Bounds): boolean {
    return left >= this.left && bottom >= this.bottom && right <= this.right && top <= this.top;
  }

  overlaps({ left, bottom, right, top }: Bounds): boolean {
    return left <= this.right && bottom <= this.top && right >= this.left && top >= this.bottom;
  }

  /** The largest coordinate, without its sign. NaN if any is. */
  get magnitude(): number {
    return Math.max(-this.left, this.right, -this.bottom, this.top);
  }

  /** Rounding keeps order, so rectangles that overlapped still do. */
  setRounded(other: Bounds): void {
    this.left = Math.fround(other.left);
    this.bottom = Math.fround(other.bottom);
    this.right = Math.fround(other.right);
    this.top = Math.fround(other.top);
  }

  readFrom(boxes: Float32Array, index: number): void {
    this.left = boxes[index * 4];
    this.bottom = boxes[index * 4 + 1];
    this.right = boxes[index * 4 + 2];
    this.top = boxes[index * 4 + 3];
  }

  writeTo(boxes: Float32Array, index: number): void {
    boxes[index * 4] = this.left;
    boxes[index * 4 + 1] = this.bottom;
    boxes[index * 4 + 2] = this.right;
    boxes[index * 4 + 3] = this.top;
  }
}
