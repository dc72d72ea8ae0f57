import { type Bitset, lowestBit } from "../ecs/bitset.ts";
import type { Column } from "../ecs/column.ts";
import type { NumberArray } from "../ecs/fields.ts";
import type { Store } from "../ecs/store.ts";
import type { LinkedProgram, Program } from "../kernels/program.ts";
import { simdWarning } from "../kernels/support.ts";
import type { SystemReport } from "../runtime/definitions/system.ts";
import type { World } from "../runtime/world.ts";
import { type BufferPlan, columnOf, storeOf } from "./buffers.ts";
import type { Buffer, System } from "./compiled.ts";
import type { Each, NeighbourOptions, Prepared } from "./each.ts";
import type { Effects } from "./effects.ts";
import { Inputs } from "./inputs.ts";
import type { NeighbourGrid } from "./neighbours/grid.ts";

/** What all worlds share of a compiled system. */
export interface Build {
  readonly each: Each;
  readonly compiled: System;
  readonly plan: BufferPlan;
  readonly program: Program;
  /** Whether the scene lists it, and so has made room for it in WebAssembly's memory. */
  isListedIn(world: World): boolean;
}

/** A column or a bitset as it was when the system began. */
interface ColumnCopy {
  readonly column: Column;
  readonly holders: Bitset;
  readonly copy: NumberArray;
  readonly undoes: boolean | undefined;
  /** The part of the column that was copied last. A new view in each tick would be garbage. */
  span?: { readonly start: number; readonly end: number; readonly view: NumberArray };
}
interface BitsetCopy {
  readonly source: Bitset;
  readonly copy: NumberArray;
  version: number;
}

/**
 * A compiled system in one world. WebAssembly runs the entities that it can, and leaves untouched
 * any that comes to an event, a structural change or an error. The scalar body then runs those in
 * order of id, which is why no effect depends on lanes or threads.
 */
export class CompiledRunner {
  readonly warning: string | undefined;
  readonly #buffers: readonly NumberArray[];
  readonly #inputs: Inputs;
  readonly #linked: LinkedProgram | NeighbourGrid | undefined;
  readonly #grid: NeighbourGrid | undefined;
  readonly #written: Store[] = [];
  readonly #columnCopies: ColumnCopy[] = [];
  readonly #bitsetCopies: BitsetCopy[] = [];
  readonly #anyDeferred: Int32Array;
  readonly #deferred: Int32Array;
  readonly #reached: Uint8Array;

  constructor(
    private readonly world: World,
    private readonly build: Build,
    private readonly effects: Effects,
  ) {
    const { each, compiled, plan, program } = build;
    const wantsSimd = world.backend === "simd";
    this.warning =
      wantsSimd && !build.isListedIn(world)
        ? `"${each.name}" runs on the slower scalar backend, since no plugin of this scene lists it.`
        : simdWarning(world);
    const isSimd = wantsSimd && this.warning === undefined;
    const buffers = plan.allocate(world, isSimd);
    const only = (kind: Buffer["kind"]) =>
      buffers[compiled.buffers.findIndex((buffer) => buffer.kind === kind)];
    this.#buffers = buffers;
    const [numbers, arrays] = [only("uniforms"), only("arrays")] as Float64Array[];
    this.#inputs = new Inputs(world, each, compiled.uniforms, numbers, arrays);
    this.#anyDeferred = (only("deferred") as Int32Array | undefined) ?? new Int32Array(1);
    this.#deferred = this.#anyDeferred.subarray(1);
    this.#reached = new Uint8Array(compiled.sites.length);
    for (const [index, buffer] of compiled.buffers.entries()) this.#follow(buffer, buffers[index]);
    const addresses = Object.fromEntries(buffers.map(({ byteOffset }, at) => [at, byteOffset]));
    const memory = world.state.memory.wasm as WebAssembly.Memory;
    const imports = { env: { ...addresses, memory } };
    if (compiled.neighbours) {
      const entry = isSimd ? program.entryIn(world, imports) : undefined;
      const options = each.neighbours as NeighbourOptions;
      this.#grid = new compiled.neighbours.Grid(world, options, compiled, buffers, entry);
    }
    if (isSimd) this.#linked = this.#grid ?? program.link(world, imports);
  }

  run(members: Bitset, prepared: Prepared): void {
    const written = this.#written;
    for (let index = 0; index < written.length; index++) written[index].writes++;
    this.#inputs.refresh(prepared);
    this.#copy();
    this.#grid?.sort(members);
    if (!this.#linked) {
      this.#runScalar(members.words, members);
      return;
    }
    this.#linked.run(members);
    if (this.#anyDeferred[0] !== 0) this.#runDeferred(members);
  }

  report(members: Bitset): SystemReport {
    const { each, compiled, program } = this.build;
    const { precision = "f64" } = each;
    if (!this.#linked) {
      const { warning } = this;
      return { body: "scalar", warning, lanes: [1], precision, threads: 1, serial: [] };
    }
    const serial = compiled.sites
      .filter(({ defers }, index) => !defers || this.#reached[index])
      .map(({ file, line, what }) => ({ file, line, what }));
    const threads = program.threadsFor(this.world, members, this.#grid?.workIn(members));
    return { body: "simd", lanes: compiled.lanes, precision, threads, serial };
  }

  #follow(buffer: Buffer, array: NumberArray): void {
    if (!("owner" in buffer)) return;
    const store = storeOf(this.world, buffer.owner);
    if (buffer.kind === "members") {
      this.#bitsetCopies.push({ source: store.members, copy: array, version: -1 });
    } else if (buffer.kind === "before") {
      const column = columnOf(this.world, buffer);
      this.#columnCopies.push({
        column,
        holders: store.members,
        copy: array,
        undoes: buffer.undoes,
      });
    } else if (buffer.isWritten && !this.#written.includes(store)) this.#written.push(store);
  }

  #copy(): void {
    for (let index = 0; index < this.#columnCopies.length; index++) {
      const plan = this.#columnCopies[index];
      const { column, holders, copy } = plan;
      const start = holders.firstWord * 32 * column.width;
      const end = holders.endWord * 32 * column.width;
      if (plan.span?.start !== start || plan.span.end !== end) {
        plan.span = { start, end, view: column.data.subarray(start, end) };
      }
      copy.set(plan.span.view, start);
    }
    for (let index = 0; index < this.#bitsetCopies.length; index++) {
      const bitset = this.#bitsetCopies[index];
      if (bitset.version !== bitset.source.version) bitset.copy.set(bitset.source.words);
      bitset.version = bitset.source.version;
    }
  }

  #runScalar(words: Int32Array, { firstWord, endWord }: Bitset): void {
    const { compiled } = this.build;
    compiled.scalar(words, firstWord, endWord, this.#buffers, this.effects, this.#reached);
  }

  #runDeferred(members: Bitset): void {
    try {
      for (const copy of this.#columnCopies) if (copy.undoes) this.#undo(copy, members);
      this.#runScalar(this.#deferred, members);
    } finally {
      this.#deferred.fill(0, members.firstWord, members.endWord);
      this.#anyDeferred[0] = 0;
    }
  }

  #undo({ column: { data, width }, copy }: ColumnCopy, { firstWord, endWord }: Bitset): void {
    for (let word = firstWord; word < endWord; word++) {
      for (let bits = this.#deferred[word]; bits !== 0; bits &= bits - 1) {
        const start = (word * 32 + lowestBit(bits)) * width;
        for (let at = start; at < start + width; at++) data[at] = copy[at];
      }
    }
  }
}
