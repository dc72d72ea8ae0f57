import { Bounds } from "./bounds.ts";
import { type IdBuffer, withRoom } from "./buffers.ts";

/** Spreads rows evenly over the buckets, however many there are. */
const GOLDEN_RATIO = 0.618;
/** Keeps rounding from putting a box a cell further off than its size allows. */
const SLACK = 1.000001;
/** No real row is this far out. */
const ANY_ROW = 0x3fff_ffff;

/**
 * Boxes of about one size, each filed under the cell that holds its bottom left corner. Cells
 * share buckets, so the plane has no edge; a row's cells have consecutive buckets, so it reads fast.
 */
export class Level {
  count = 0;
  /** No box is wider or taller. */
  cellSize = 0;
  /** Of all its boxes together. */
  layers = 0;
  mask = 0;
  readonly extent = new Bounds();
  /** After `build`, both are in order of bucket. */
  ids = new Int32Array(0);
  boxes = new Float32Array(0);
  #addedIds = new Int32Array(16);
  #addedBoxes = new Float32Array(64);
  #bucketOf = new Int32Array(0);
  #starts = new Int32Array(0);
  #buckets = 0;
  #rowStride = 0;
  #cellsPerUnit = 0;

  clear(): void {
    this.count = this.cellSize = this.layers = this.mask = 0;
    this.extent.clear();
  }

  add(id: number, box: Bounds): void {
    const index = this.count++;
    if (index === this.#addedIds.length) {
      this.#addedIds = withRoom(this.#addedIds, index + 1);
      this.#addedBoxes = withRoom(this.#addedBoxes, this.#addedIds.length * 4);
    }
    this.#addedIds[index] = id;
    box.writeTo(this.#addedBoxes, index);
    this.extent.include(box);
  }

  /** A counting sort by bucket. */
  build(): void {
    const { count } = this;
    this.cellSize *= SLACK;
    this.#cellsPerUnit = 1 / this.cellSize;
    this.#buckets = 2 << (32 - Math.clz32(count));
    this.#rowStride = Math.round(this.#buckets * GOLDEN_RATIO) | 1;
    this.#starts = withRoom(this.#starts, this.#buckets + 1);
    this.#bucketOf = withRoom(this.#bucketOf, count);
    this.ids = withRoom(this.ids, count);
    this.boxes = withRoom(this.boxes, count * 4);

    const { ids, boxes } = this;
    const added = this.#addedBoxes;
    const bucketOf = this.#bucketOf;
    const starts = this.#starts.fill(0, 0, this.#buckets + 1);
    for (let index = 0; index < count; index++) {
      const bucket = this.#bucket(this.#cell(added[index * 4]), this.#cell(added[index * 4 + 1]));
      bucketOf[index] = bucket;
      starts[bucket]++;
    }
    for (let bucket = 1; bucket <= this.#buckets; bucket++) starts[bucket] += starts[bucket - 1];
    for (let index = count - 1; index >= 0; index--) {
      const slot = --starts[bucketOf[index]];
      ids[slot] = this.#addedIds[index];
      for (let side = 0; side < 4; side++) boxes[slot * 4 + side] = added[index * 4 + side];
    }
  }

  /** Adds the id of each box that overlaps `area`. With `after`, only those that follow that slot. */
  search(area: Bounds, found: IdBuffer, after = -1): void {
    const { extent, cellSize } = this;
    if (!extent.overlaps(area)) return;
    const lowest = after < 0 ? Math.max(area.bottom - cellSize, extent.bottom) : area.bottom;
    const firstRow = this.#cell(lowest);
    const lastRow = this.#cell(Math.min(area.top, extent.top));
    const firstColumn = this.#cell(Math.max(area.left - cellSize, extent.left));
    const columns = this.#cell(Math.min(area.right, extent.right)) - firstColumn + 1;
    if (columns * (lastRow - firstRow + 1) > this.count) {
      this.#scan(0, this.count, ANY_ROW, area, found, after);
      return;
    }
    const starts = this.#starts;
    const buckets = this.#buckets;
    for (let row = firstRow; row <= lastRow; row++) {
      const first = this.#bucket(firstColumn, row);
      const end = first + columns;
      this.#scan(starts[first], starts[Math.min(end, buckets)], row, area, found, after);
      if (end > buckets) this.#scan(0, starts[end - buckets], row, area, found, after);
    }
  }

  #scan(first: number, end: number, row: number, area: Bounds, found: IdBuffer, after: number) {
    const { boxes } = this;
    const { left, bottom, right, top } = area;
    // Of two boxes, the lower one finds the other, so that each pair is found once.
    const lowest = after < 0 ? -Infinity : bottom;
    for (let slot = first; slot < end; slot++) {
      const base = boxes[slot * 4 + 1];
      // One branch instead of five, since none of them can be predicted.
      const acrossX = +(boxes[slot * 4] <= right) & +(boxes[slot * 4 + 2] >= left);
      const acrossY = +(base <= top) & +(boxes[slot * 4 + 3] >= bottom) & +(base >= lowest);
      if ((acrossX & acrossY & +(slot !== after)) === 0) continue;
      if (base === lowest && slot < after) continue;
      if (row === ANY_ROW || row === this.#cell(base)) found.push(this.ids[slot]);
    }
  }

  #cell(coordinate: number): number {
    return Math.floor(coordinate * this.#cellsPerUnit) | 0;
  }

  #bucket(column: number, row: number): number {
    return (column + Math.imul(row, this.#rowStride)) & (this.#buckets - 1);
  }
}
