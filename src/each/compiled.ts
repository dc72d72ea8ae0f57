// What the compiler writes for one system. A package can ship it, so it has a version.
import type { Field, NumberArray, NumberType } from "../ecs/fields.ts";
import type { Effects } from "./effects.ts";
import type { NeighbourGrid } from "./neighbours/grid.ts";

/** When it rises, rename `defineCompiledEach`, and leave the old name to `defineEach`. */
export const COMPILED_VERSION = 1;

export interface System {
  readonly version: number;
  /** It imports the address of each buffer by its index, and exports a kernel's `run`. */
  readonly wasm: Uint8Array<ArrayBuffer>;
  readonly lanes: readonly number[];
  readonly buffers: readonly Buffer[];
  /** In the order of their places in the `uniforms` buffer. */
  readonly uniforms: readonly Uniform[];
  readonly sites: readonly Site[];
  /** Present if the code loops over neighbours. `wasm` then takes a pass for its members. */
  readonly neighbours?: Neighbours;
  /** Runs the entities whose bits are set, and marks in `reached` the sites that they come to. */
  scalar(
    words: Int32Array,
    firstWord: number,
    endWord: number,
    buffers: readonly NumberArray[],
    effects: Effects,
    reached: Uint8Array,
  ): void;
}

export interface Neighbours {
  /** The compiled code imports it, so that no other game downloads it. */
  readonly Grid: typeof NeighbourGrid;
  /** The passes of the sort, for the scalar body. */
  readonly passes: readonly ((
    buffers: readonly NumberArray[],
    start: number,
    end: number,
  ) => void)[];
}

/** Room to work in: so many numbers for each id that the world has, and some more. */
export interface ScratchBuffer {
  readonly kind: "scratch";
  readonly name: string;
  readonly type: NumberType;
  readonly perId: number;
  readonly extra: number;
}

export interface ColumnBuffer {
  /** `before` is a copy of the column from when the system began. */
  readonly kind: "column" | "before";
  readonly owner: string;
  readonly field: string;
  /** The field that the code was compiled for, by `layoutOf`. */
  readonly layout: string;
  readonly isWritten?: boolean;
  /** On a `before`: lanes write this column at once, so a deferred entity's part is put back. */
  readonly undoes?: boolean;
}

/** A typed array that the code reads or writes. */
export type Buffer =
  | ColumnBuffer
  | ScratchBuffer
  /** A bitset of who has a component. */
  | { readonly kind: "members"; readonly owner: string }
  /** A constant array. */
  | { readonly kind: "table"; readonly type: NumberType; readonly values: readonly number[] }
  /** `arrays` holds the lists and the prepared arrays, one after another. */
  | { readonly kind: "uniforms" | "arrays" }
  /** A word that is set if entities were left to the scalar body, and then a bitset of them. */
  | { readonly kind: "deferred" };

/** A number that is the same for every entity. */
export type Uniform =
  | { readonly kind: "deltaTime" | "idLimit" | "tick" }
  | { readonly kind: "randomKey"; readonly half: number }
  | { readonly kind: "held" | "pressed" | "released" | "axis"; readonly action: string }
  | { readonly kind: "pointer"; readonly axis: "x" | "y" }
  /** A prepared number, or where a prepared array starts in `arrays`, or its length. */
  | { readonly kind: "number" | "arrayStart" | "arrayLength"; readonly key: string }
  | { readonly kind: "listLength"; readonly key: string }
  | { readonly kind: "listStart"; readonly key: string; readonly field: string };

/** A place in the source that runs one lane at a time. */
export interface Site {
  readonly file: string;
  readonly line: number;
  readonly what: string;
  /** Whether an entity that comes here is left to the scalar body. */
  readonly defers: boolean;
}

/** All that compiled code assumes of a field. */
export function layoutOf({ type, shape, length }: Field): string {
  return [type, shape.kind, length, ...(shape.kind === "enum" ? shape.names : [])].join();
}
