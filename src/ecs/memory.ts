import type { Stored } from "./definitions.ts";
import { ARRAY_TYPES, type Field, type NumberArray } from "./fields.ts";

/** Between columns, so that their strides are not powers of two, which fight over cache sets. */
const PADDING = 64;
const WASM_PAGE = 65_536;
const MOST_WASM_PAGES = 65_536;

/** What kernels need inside a `WebAssembly.Memory`. */
export interface KernelNeeds {
  readonly definitions: readonly Stored[];
  /** How many bitsets, one for each kernel's members. */
  readonly masks: number;
  /** Whether other threads run them too. */
  readonly shared?: boolean;
}

function padded(bytes: number): number {
  return Math.ceil(bytes / PADDING) * PADDING + PADDING;
}

/**
 * Gives out a world's columns. Those that a kernel names share one `WebAssembly.Memory`; any other
 * is allocated at its first use, so a component that a scene never uses costs nothing.
 */
export class ColumnMemory {
  /** Never grown, since that would detach every view. Absent in a world without kernels. */
  readonly wasm: WebAssembly.Memory | undefined;
  /** Bytes allocated so far. */
  byteLength = 0;
  readonly #inWasm: ReadonlySet<Stored>;
  #wasmUsed = PADDING;
  #plainColumns = 0;

  constructor(
    private readonly size: number,
    needs: KernelNeeds | undefined,
  ) {
    this.#inWasm = new Set(needs?.definitions);
    // Some browsers let a user turn WebAssembly off; kernels then run their twins.
    if (!needs || typeof WebAssembly === "undefined") return;
    let bytes = this.#wasmUsed + needs.masks * padded(size / 8);
    for (const definition of this.#inWasm) {
      for (const field of Object.values(definition.fields)) {
        bytes += padded(this.#bytesOf(definition, field));
      }
    }
    const pages = Math.ceil(bytes / WASM_PAGE);
    if (pages > MOST_WASM_PAGES) {
      throw new Error(
        "The kernels' columns need more than WebAssembly's 4 GiB. Lower the capacity.",
      );
    }
    this.wasm = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: needs.shared });
    this.byteLength = pages * WASM_PAGE;
  }

  column(definition: Stored, field: Field): NumberArray {
    const Type = ARRAY_TYPES[field.type];
    const bytes = this.#bytesOf(definition, field);
    const length = bytes / Type.BYTES_PER_ELEMENT;
    if (this.wasm && this.#inWasm.has(definition)) {
      return new Type(this.wasm.buffer, this.#take(bytes), length);
    }
    // Large allocations all start at one offset in a page, so each is shifted by its own amount.
    const shift = bytes < WASM_PAGE ? 0 : (this.#plainColumns++ % 64) * PADDING;
    this.byteLength += shift + bytes;
    return new Type(new ArrayBuffer(shift + bytes), shift, length);
  }

  /** Room for a bitset that a kernel can read. */
  mask(): Int32Array {
    if (!this.wasm) throw new Error("This world was made without kernels.");
    return new Int32Array(this.wasm.buffer, this.#take(this.size / 8), this.size / 32);
  }

  #take(bytes: number): number {
    const offset = this.#wasmUsed;
    this.#wasmUsed += padded(bytes);
    return offset;
  }

  #bytesOf(definition: Stored, field: Field): number {
    const entities = definition.kind === "resource" ? 1 : this.size;
    return entities * (field.length ?? 1) * ARRAY_TYPES[field.type].BYTES_PER_ELEMENT;
  }
}
