import { ALL_LAYERS } from "tickloom/components/collision";
import { Bounds } from "./bounds.ts";
import type { IdBuffer } from "./buffers.ts";
import { Level } from "./level.ts";

/** A cell is never finer than positions are that far out, so cell numbers stay small. */
const FINEST_CELL = 1 / 0x100_0000;
const SMALLEST_CELL = 1e-12;
export const LARGEST_COORDINATE = 1e38;

const FLOAT = new Float32Array(1);
const FLOAT_BITS = new Int32Array(FLOAT.buffer);

/** A float's bits rise in step with its logarithm: by this much for a factor of two. */
const DOUBLING = 1 << 23;

export function bitsOf(size: number): number {
  FLOAT[0] = size;
  return FLOAT_BITS[0];
}

/** A crowd that does not meet itself is kept apart, so that it is never searched for pairs. */
function groupOf(layers: number, mask: number): number {
  return (layers & mask) !== 0 ? 32 : Math.clz32(layers);
}

/** Finds boxes by place. It has a level for each size of box, so any mix of sizes suits it. */
export class Grid {
  /** In use, from the finest to the coarsest once built. */
  readonly levels: Level[] = [];
  /** By class of size and then by group. Few are ever used, and a small world must stay small. */
  readonly #byKind: (Level[] | undefined)[] = [];
  readonly #box = new Bounds();
  /** Centres a class on the last build's typical size, so that a crowd is not cut in two. */
  #classShift = 0;
  #sumOfBits = 0;

  clear(): void {
    for (const level of this.levels) level.clear();
    this.levels.length = 0;
    this.#sumOfBits = 0;
  }

  /** A box that is nowhere (NaN) or out of all range is left out, and so meets nothing. */
  add(id: number, bounds: Bounds, layers = ALL_LAYERS, mask = ALL_LAYERS): void {
    const box = this.#box;
    box.setRounded(bounds);
    const { magnitude } = box;
    if (!(magnitude < LARGEST_COORDINATE) || layers === 0) return;
    const span = Math.max(box.right - box.left, box.top - box.bottom);
    const size = Math.max(span, magnitude * FINEST_CELL, SMALLEST_CELL);
    const bits = bitsOf(size);
    this.#sumOfBits += bits;
    // The sizes in one class are within a factor of four.
    const sizeClass = (bits - this.#classShift) >> 24;
    this.#byKind[sizeClass] ??= [];
    const groups = this.#byKind[sizeClass];
    const group = groupOf(layers, mask);
    groups[group] ??= new Level();
    const level = groups[group];
    if (level.count === 0) this.levels.push(level);
    if (size > level.cellSize) level.cellSize = size;
    level.layers |= layers;
    level.mask |= mask;
    level.add(id, box);
  }

  build(): void {
    let count = 0;
    for (const level of this.levels) {
      level.build();
      count += level.count;
    }
    this.#classShift = (this.#sumOfBits / count - DOUBLING) & (2 * DOUBLING - 1);
    if (this.levels.length > 1) this.levels.sort(byCellSize);
  }

  /** Adds the ids whose boxes overlap `area`, in no fixed order. Some may not be in `mask`. */
  search(area: Bounds, found: IdBuffer, mask = ALL_LAYERS): void {
    const { levels } = this;
    this.#box.setRounded(area);
    for (let index = 0; index < levels.length; index++) {
      if ((levels[index].layers & mask) !== 0) levels[index].search(this.#box, found);
    }
  }

  /** Adds the ids that overlap one box and follow it, so that going over all finds each pair once. */
  searchAfter(levelIndex: number, slot: number, box: Bounds, found: IdBuffer): void {
    const { levels } = this;
    const { layers, mask } = levels[levelIndex];
    for (let index = levelIndex; index < levels.length; index++) {
      const level = levels[index];
      if ((level.layers & mask) === 0 || (level.mask & layers) === 0) continue;
      level.search(box, found, index === levelIndex ? slot : -1);
    }
  }
}

function byCellSize(a: Level, b: Level): number {
  return a.cellSize - b.cellSize;
}
