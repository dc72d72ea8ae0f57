import type { IdList, World } from "tickloom";
import { Bounds } from "./bounds.ts";
import type { IdBuffer } from "./buffers.ts";
import type { ChildSweeps } from "./child-sweeps.ts";
import { ColumnCopies } from "./column-copies.ts";
import {
  BYTES_FOR_A_PAIR,
  END_X,
  END_Y,
  HEADER_BYTES,
  HEIGHT,
  ID,
  IS_OUT_OF_ROOM,
  LAYERS,
  MASK,
  OWNER,
  PAIR_BYTES,
  PATH,
  RADIUS,
  RECORD_BYTES,
  RECORDS,
  RUN_END,
  RUN_UNDECIDED,
  START_X,
  START_Y,
  STRAIGHT,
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
  readonly #copies: ColumnCopies;
  readonly #bounds = new Bounds();

  constructor(
    private readonly world: World,
    private readonly workspace: Workspace,
    private readonly sweeps: ChildSweeps,
    private readonly test: (path: number, other: number) => void,
  ) {
    this.#copies = new ColumnCopies(workspace);
  }

  /**
   * `colliders` are some of `among`. Gives false, with nothing done, if there are few, or no
   * WebAssembly or no room for them.
   */
  findPairs(colliders: IdBuffer, among: IdList): boolean {
    const kernel = colliders.length >= FEWEST_COLLIDERS && this.world.cache(LinkedKernel);
    if (!kernel) return false;
    this.#count = colliders.length + this.sweeps.children.length;
    const pairs = kernel.exports.layOut(this.#count);
    const copies = this.#copies;
    const copyBytes = copies.plan(colliders.length, among);
    for (; ; this.#room *= 2) {
      const pairBytes = (this.#count + 1) * this.#room * BYTES_FOR_A_PAIR;
      const buffer = kernel.reserve(pairs + Math.max(copyBytes, pairBytes));
      if (!buffer) {
        this.#room = FIRST_ROOM;
        return false;
      }
      if (buffer !== this.#words.buffer) this.#view(buffer as ArrayBuffer);
      copies.write(colliders, buffer as ArrayBuffer, pairs);
      kernel.exports.writeRecords(colliders.length, copies.firstId, copies.span);
      this.#amendRecords(colliders);
      const slots = kernel.exports.file(this.#count);
      kernel.run(this.#room, 0, slots);
      if (this.#words[IS_OUT_OF_ROOM >> 2] === 1) continue;
      for (let start = 0; start < slots; ) {
        const run = pairs + start * this.#room * BYTES_FOR_A_PAIR;
        this.workspace.touches.addRun(this.#words, run);
        this.#testUndecided(run);
        start = this.#words[(run >> 2) + RUN_END];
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

  /** The kernel takes every path for straight, and knows of no parts or sweeps. */
  #amendRecords({ ids, length }: IdBuffer): void {
    const { paths, motion } = this.workspace;
    const { partOf, layers, mask } = this.workspace.colliders;
    const { moved } = Motion;
    const words = this.#words;
    for (let index = 0; index < length; index++) {
      const id = ids[index];
      const whole = partOf.get(id);
      if (whole !== 0) words[recordAt(index) + OWNER] = whole;
      if (motion[id] === moved) this.#writeBounds(recordAt(index), paths.of(id));
    }
    const { children } = this.sweeps;
    for (let index = 0; index < children.length; index++) {
      const id = children.ids[index];
      const at = recordAt(length + index);
      words[at + LAYERS] = layers[id];
      words[at + MASK] = mask[id];
      words[at + OWNER] = this.workspace.owner(id);
      words[at + ID] = id;
      this.#writeBounds(at, this.sweeps.of(id));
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

  #testUndecided(run: number): void {
    const words = this.#words;
    const count = words[(run >> 2) + RUN_UNDECIDED];
    for (let index = 0; index < count; index++) {
      const at = (run + HEADER_BYTES + index * PAIR_BYTES) >> 2;
      this.test(this.#pathIn(words[at]), this.#pathIn(words[at + 1]));
    }
  }

  #pathIn(record: number): number {
    const path = this.#words[(record >> 2) + PATH];
    return path === STRAIGHT ? this.workspace.pathOf(this.#words[(record >> 2) + ID]) : path;
  }
}

/** In words. */
function recordAt(index: number): number {
  return (RECORDS + index * RECORD_BYTES) >> 2;
}
