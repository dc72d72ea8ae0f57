import type { Stored } from "./definitions.ts";
import { ARRAY_TYPES, type Field, type NumberArray, type NumberType } from "./fields.ts";
import type { ListStorage } from "./list-storage.ts";
import { MOST_IN_SLAB, type Slabs } from "./slabs.ts";
import { FIRST_ADDRESS, regionAlone, regionInBlock, WASM_PAGE } from "./wasm-region.ts";

/** Between columns, so that their strides are not powers of two, which fight over cache sets. */
const PADDING = 64;
const MOST_WASM_BYTES = 65_536 * WASM_PAGE;

/** What a kernel or a compiled system needs inside a `WebAssembly.Memory`. */
export interface MemoryNeeds {
  readonly definitions: readonly Stored[];
  /** Its code never strays from these, so other worlds may lie in the same memory. */
  readonly staysInBounds?: boolean;
  /** Room that it fills anew in every run, and so can share with other systems and worlds. */
  readonly scratchBytes?: number;
  /** The bytes in each array of its own, in a world whose ids are below `idLimit`. */
  arrayBytes(idLimit: number): readonly number[];
}

/** What a world's `WebAssembly.Memory` is to hold. */
export interface WasmPlan {
  readonly needs: readonly MemoryNeeds[];
  /** Whether other threads use it too. */
  readonly shared: boolean;
}

function padded(bytes: number): number {
  return Math.ceil(bytes / PADDING) * PADDING + PADDING;
}

/**
 * Gives out a world's columns. Those that a kernel names share one `WebAssembly.Memory`; any other
 * is allocated at its first use, so a component that a scene never uses costs nothing.
 */
export class ColumnMemory {
  /** Absent if none was planned or given. Other worlds may have parts of it. */
  readonly wasm: WebAssembly.Memory | undefined;
  /** Why a memory that was planned is absent. */
  readonly refusal: string | undefined;
  /** Bytes allocated so far. */
  byteLength = 0;
  /** Those of them that are in `wasm`. */
  readonly wasmBytes: number = 0;
  /** The columns of `list` fields made so far, whose elements lie in heaps of their own. */
  readonly lists: ListStorage[] = [];
  readonly #inWasm: ReadonlySet<Stored>;
  #nextAddress = 0;
  #endAddress = 0;
  #plainColumns = 0;

  constructor(
    private readonly size: number,
    plan: WasmPlan | undefined,
    readonly slabs: Slabs,
  ) {
    this.#inWasm = new Set(plan?.needs.flatMap(({ definitions }) => definitions));
    if (!plan?.needs.length) return;
    const columnBytes = [...this.#inWasm].flatMap((definition) =>
      Object.values(definition.fields).map((field) => this.#bytesOf(definition, field)),
    );
    const sizes = [...columnBytes, ...plan.needs.flatMap((needs) => needs.arrayBytes(size))];
    const bytes = sizes.reduce((sum, one) => sum + padded(one), 0);
    const wanted = Math.max(...plan.needs.map((needs) => needs.scratchBytes ?? 0));
    const scratchBytes = wanted > 0 ? padded(wanted) : 0;
    const isAlone = plan.shared || plan.needs.some((needs) => !needs.staysInBounds);
    try {
      const region = isAlone
        ? regionAlone(bytes, scratchBytes, plan.shared)
        : regionInBlock(bytes, scratchBytes);
      this.wasm = region.memory;
      this.#nextAddress = region.start;
      this.#endAddress = region.end;
      this.byteLength = this.wasmBytes = bytes;
    } catch {
      // Browsers let users turn WebAssembly off, and a process may have no address space for it.
      this.refusal =
        bytes + scratchBytes >= MOST_WASM_BYTES
          ? "the columns need more than WebAssembly's 4 GiB"
          : "WebAssembly was refused its memory";
    }
  }

  column(definition: Stored, field: Field): NumberArray {
    const bytes = this.#bytesOf(definition, field);
    return this.array(field.type, bytes, this.#inWasm.has(definition));
  }

  /** Zeros. Those in WebAssembly's memory must be among the planned needs. */
  array(type: NumberType, bytes: number, inWasm: boolean): NumberArray {
    const Type = ARRAY_TYPES[type];
    const length = bytes / Type.BYTES_PER_ELEMENT;
    if (this.wasm && inWasm) return new Type(this.wasm.buffer, this.#take(bytes), length);
    if (bytes <= MOST_IN_SLAB) {
      this.byteLength += bytes;
      return this.slabs.array<NumberArray>(Type, length);
    }
    const inPages = this.slabs.inPages<NumberArray>(Type, length);
    if (inPages) {
      this.byteLength += bytes;
      return inPages;
    }
    // Large allocations all start at one offset in a page, so each is shifted by its own amount.
    const shift = bytes < WASM_PAGE ? 0 : (this.#plainColumns++ % 64) * PADDING;
    this.byteLength += shift + bytes;
    return new Type(new ArrayBuffer(shift + bytes), shift, length);
  }

  /** The planned scratch space in WebAssembly's memory. It holds whatever its last user left. */
  scratch(length: number): Float64Array {
    return new Float64Array((this.wasm as WebAssembly.Memory).buffer, FIRST_ADDRESS, length);
  }

  #take(bytes: number): number {
    const offset = this.#nextAddress;
    if (offset + bytes > this.#endAddress) {
      throw new Error("A kernel must be listed as a system of one of this scene's plugins.");
    }
    this.#nextAddress += padded(bytes);
    return offset;
  }

  #bytesOf(definition: Stored, field: Field): number {
    const entities = definition.kind === "resource" ? 1 : this.size;
    return entities * (field.length ?? 1) * ARRAY_TYPES[field.type].BYTES_PER_ELEMENT;
  }
}
