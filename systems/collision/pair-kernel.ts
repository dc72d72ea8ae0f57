import type { World } from "tickloom";
import { Bounds } from "./bounds.ts";
import type { IdBuffer } from "./buffers.ts";
import type { ChildSweeps } from "./child-sweeps.ts";
import {
  END_X,
  END_Y,
  FIRST,
  HEADER_BYTES,
  HEIGHT,
  ID,
  IS_OUT_OF_ROOM,
  LAYERS,
  MASK,
  NORMAL_X,
  NORMAL_Y,
  OWNER,
  PAIR_BYTES,
  PARTED,
  PATH,
  RADIUS,
  RECORD_BYTES,
  RECORDS,
  RUN_END,
  RUN_PAIRS,
  SECOND,
  START_X,
  START_Y,
  STRAIGHT,
  TIME,
  UNDECIDED,
  VERDICT,
  WIDTH,
} from "./kernel/layout.ts";
import { LinkedKernel } from "./linked-kernel.ts";
import { Motion, type Workspace } from "./workspace.ts";

/** Among fewer colliders there is little to gain, so a small game starts no WebAssembly. */
const FEWEST_COLLIDERS = 128;
/** Pairs for each collider that there is room for at first. A run of one collider fits its header. */
const FIRST_ROOM = 5;

/**
 * Finds the pairs among many moving colliders, with SIMD and on threads. The kernel tests those
 * whose paths are both straight, and the rest go to `test`.
 */
export class PairKernel {
  #words = new Int32Array(0);
  #floats = new Float32Array(0);
  #doubles = new Float64Array(0);
  #count = 0;
  #room = FIRST_ROOM;
  readonly #bounds = new Bounds();
  readonly #normal = { normalX: 0.5, normalY: 0.5 };

  constructor(
    private readonly world: World,
    private readonly workspace: Workspace,
    private readonly sweeps: ChildSweeps,
    private readonly test: (path: number, other: number) => void,
  ) {}

  /** Gives false, with nothing done, if there are few, or no WebAssembly or no room for them. */
  findPairs(colliders: IdBuffer): boolean {
    const kernel = colliders.length >= FEWEST_COLLIDERS && this.world.cache(LinkedKernel);
    if (!kernel) return false;
    this.#count = colliders.length + this.sweeps.children.length;
    const pairs = kernel.exports.layOut(this.#count);
    for (; ; this.#room *= 2) {
      const buffer = kernel.reserve(pairs + (this.#count + 1) * this.#room * PAIR_BYTES);
      if (!buffer) {
        this.#room = FIRST_ROOM;
        return false;
      }
      if (buffer !== this.#words.buffer) this.#view(buffer as ArrayBuffer);
      this.#writeRecords(colliders);
      const slots = kernel.exports.file(this.#count);
      kernel.run(this.#room, 0, slots);
      if (this.#words[IS_OUT_OF_ROOM >> 2] === 1) continue;
      for (let start = 0; start < slots; ) {
        const run = (pairs + start * this.#room * PAIR_BYTES) >> 2;
        this.#readPairs(run + (HEADER_BYTES >> 2), this.#words[run + RUN_PAIRS]);
        start = this.#words[run + RUN_END];
      }
      return true;
    }
  }

  /** After `findPairs`: the bounds of a collider's path, or past those, of a sweep. */
  readBox(index: number, bounds: Bounds): void {
    bounds.readFrom(this.#floats, (RECORDS + this.#count * RECORD_BYTES) / 16 + index);
  }

  #view(buffer: ArrayBuffer): void {
    this.#words = new Int32Array(buffer);
    this.#floats = new Float32Array(buffer);
    this.#doubles = new Float64Array(buffer);
  }

  #writeRecords({ ids, length }: IdBuffer): void {
    const { shapes, paths, motion, colliders } = this.workspace;
    const { x, y } = shapes.columns;
    const { offsetX, offsetY, width, height, radius, layers, mask, partOf } = colliders;
    const { fromX, fromY } = paths;
    const { children } = this.sweeps;
    const words = this.#words;
    const floats = this.#floats;
    const doubles = this.#doubles;
    const count = this.#count;
    for (let index = 0; index < count; index++) {
      const id = index < length ? ids[index] : children.ids[index - length];
      const at = (RECORDS + index * RECORD_BYTES) >> 2;
      words[at + LAYERS] = layers[id];
      words[at + MASK] = mask[id];
      words[at + OWNER] = partOf.get(id) || id;
      words[at + ID] = id;
      if (index >= length || motion[id] === Motion.moved) {
        this.#writeBounds(at, index < length ? paths.of(id) : this.sweeps.of(id));
        continue;
      }
      const isStill = motion[id] === Motion.still;
      doubles[(at >> 1) + START_X] = (isStill ? x[id] : fromX[id]) + offsetX[id];
      doubles[(at >> 1) + START_Y] = (isStill ? y[id] : fromY[id]) + offsetY[id];
      doubles[(at >> 1) + END_X] = x[id] + offsetX[id];
      doubles[(at >> 1) + END_Y] = y[id] + offsetY[id];
      const size = radius[id];
      if (size > 0) {
        words[at + WIDTH] = words[at + HEIGHT] = 0;
        floats[at + RADIUS] = size;
      } else {
        floats[at + WIDTH] = Math.abs(width[id]);
        floats[at + HEIGHT] = Math.abs(height[id]);
        floats[at + RADIUS] = Math.max(0, size);
      }
      words[at + PATH] = STRAIGHT;
    }
  }

  #writeBounds(at: number, path: number): void {
    const { left, bottom, right, top } = this.workspace.boundPath(path, this.#bounds);
    const words = this.#words;
    const doubles = this.#doubles;
    doubles[(at >> 1) + START_X] = left;
    doubles[(at >> 1) + START_Y] = bottom;
    doubles[(at >> 1) + END_X] = right;
    doubles[(at >> 1) + END_Y] = top;
    words[at + WIDTH] = words[at + HEIGHT] = words[at + RADIUS] = 0;
    words[at + PATH] = path;
  }

  #readPairs(first: number, count: number): void {
    const { touches } = this.workspace;
    const words = this.#words;
    const doubles = this.#doubles;
    const normal = this.#normal;
    for (let index = 0; index < count; index++) {
      const at = first + index * (PAIR_BYTES >> 2);
      const verdict = words[at + VERDICT];
      if (verdict === UNDECIDED) {
        this.test(this.#pathIn(words[at + FIRST]), this.#pathIn(words[at + SECOND]));
        continue;
      }
      normal.normalX = doubles[(at >> 1) + NORMAL_X];
      normal.normalY = doubles[(at >> 1) + NORMAL_Y];
      const time = doubles[(at >> 1) + TIME];
      touches.add(words[at + FIRST], words[at + SECOND], time, normal, verdict === PARTED);
    }
  }

  #pathIn(record: number): number {
    const path = this.#words[(record >> 2) + PATH];
    return path === STRAIGHT ? this.workspace.pathOf(this.#words[(record >> 2) + ID]) : path;
  }
}
