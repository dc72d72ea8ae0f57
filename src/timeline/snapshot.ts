import type { Bitset, IdRange } from "../ecs/bitset.ts";
import type { Stored } from "../ecs/definitions.ts";
import type { NumberArray } from "../ecs/fields.ts";
import type { SavedHeap } from "../ecs/list-heap.ts";
import { overwriteState } from "../ecs/overwrite.ts";
import type { Store } from "../ecs/store.ts";
import { CORE_PARTS } from "../runtime/state/core-parts.ts";
import {
  byteLengthOfParts,
  restoreParts,
  type SavedParts,
  saveParts,
} from "../runtime/state/part.ts";
import type { World } from "../runtime/world.ts";
import type { Scene } from "../scene/scene.ts";

/** Empty words of a bitset that are cheaper to copy along than to step over. */
const BRIDGED_WORDS = 4;
/** Roughly what a snapshot's objects take beside its buffer, for a history's budget. */
const BYTES_PER_STORE = 200;

/** One store in a snapshot: its members' words and then each column, over these runs of ids. */
interface CopiedStore {
  readonly definition: Stored;
  readonly runs: readonly IdRange[];
}

/** The whole state of a world between two ticks, in memory. */
export class Snapshot {
  /** @internal */
  readonly scene: Scene;
  /** @internal It lays out the scenes that load later. */
  readonly seed: number | undefined;
  readonly #tick: number;
  readonly #coreParts: SavedParts;
  readonly #pluginParts: SavedParts;
  readonly #stores: readonly CopiedStore[];
  /** The elements of `list` fields, by label. */
  readonly #heaps = new Map<string, SavedHeap>();
  readonly #lastSerial: number;
  readonly #strings: { list: readonly string[]; length: number; compactAt: number };
  #bytes: Uint8Array | undefined;

  /** Taking over the buffer of a `spent` snapshot is several times faster than allocating one. */
  constructor(world: World, spent?: Snapshot) {
    demandBetweenTicks(world);
    const { state } = world;
    const { list, compactAt } = state.strings;
    this.scene = world.scene;
    this.seed = world.givenSeed;
    this.#tick = world.tick;
    this.#coreParts = saveParts(CORE_PARTS, world);
    this.#pluginParts = saveParts(world.scene.catalogue.stateParts, world);
    this.#lastSerial = state.lastSerial;
    this.#strings = { list, length: list.length, compactAt };
    this.#stores = state.stores
      .filter(({ members }) => !members.isEmpty())
      .map((store) => ({ definition: store.definition, runs: runsOf(store) }));
    for (const { label, heap } of state.memory.lists) this.#heaps.set(label, heap.save());

    const pieces = this.#stores.flatMap(({ definition, runs }) =>
      piecesOf(state.store(definition), runs),
    );
    const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
    const reused = spent ? spent.#giveUpBuffer(size) : undefined;
    const bytes = reused ?? new Uint8Array(size + (size >>> 5));
    let offset = 0;
    for (const piece of pieces) {
      bytes.set(piece, offset);
      offset += piece.length;
    }
    this.#bytes = bytes;
  }

  get tick(): number {
    return this.#tick;
  }

  /** The memory that it holds. */
  get byteLength(): number {
    return (
      (this.#bytes?.length ?? 0) +
      [...this.#heaps.values()].reduce((sum, { bytes }) => sum + bytes.length, 0) +
      (this.#stores.length + 4) * BYTES_PER_STORE +
      byteLengthOfParts(CORE_PARTS, this.#coreParts) +
      byteLengthOfParts(this.scene.catalogue.stateParts, this.#pluginParts)
    );
  }

  /** @internal `world` is of this snapshot's scene, in any state or none. No hook runs. */
  restoreInto(world: World): void {
    const bytes = this.#bytes;
    if (!bytes) throw new Error("This snapshot gave its buffer to a later one.");
    const { state } = world;
    overwriteState(state, () => {
      let offset = 0;
      for (const { definition, runs } of this.#stores) {
        const store = state.store(definition);
        for (const piece of piecesOf(store, runs)) {
          piece.set(bytes.subarray(offset, offset + piece.length));
          offset += piece.length;
        }
        store.members.widen(runs[0].start >>> 5, Math.ceil(runs[runs.length - 1].end / 32));
      }
      for (const column of state.memory.lists) column.restore(this.#heaps.get(column.label));
      const { list, length, compactAt } = this.#strings;
      const same = list === state.strings.list && list.length === length;
      if (same) state.strings.compactAt = compactAt;
      else state.strings.replace(list.slice(0, length), compactAt);
      state.lastSerial = this.#lastSerial;
      restoreParts(CORE_PARTS, world, this.#coreParts);
      for (const cache of world.caches.keys()) {
        if (!cache.survivesRewind) world.caches.delete(cache);
      }
    });
    // Last, so that they find a whole world: queries, names and references all work.
    restoreParts(this.scene.catalogue.stateParts, world, this.#pluginParts);
  }

  #giveUpBuffer(size: number): Uint8Array | undefined {
    const bytes = this.#bytes;
    this.#bytes = undefined;
    return bytes && bytes.length >= size && bytes.length <= 2 * size ? bytes : undefined;
  }
}

export function demandBetweenTicks(world: World): void {
  if (!world.writable && world.nextScene === undefined) return;
  throw new Error("Cannot copy the world inside a tick, or while a scene is being fetched.");
}

/** Views of the bytes that a store's state takes up, in the order that a snapshot holds them. */
function piecesOf(store: Store, runs: readonly IdRange[]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  for (const { start, end } of runs) {
    pieces.push(bytesOf(store.members.words, start >>> 5, Math.ceil(end / 32)));
    for (const { data, width } of store.columns)
      pieces.push(bytesOf(data, start * width, end * width));
  }
  return pieces;
}

export function bytesOf(array: NumberArray, start: number, end: number): Uint8Array {
  const size = array.BYTES_PER_ELEMENT;
  return new Uint8Array(array.buffer, array.byteOffset + start * size, (end - start) * size);
}

function runsOf({ definition, members }: Store): IdRange[] {
  return definition.kind === "resource" ? [{ start: 0, end: 1 }] : occupiedRuns(members);
}

/** Runs of ids that cover every member, each starting at a whole word and ending at a member. */
function occupiedRuns({ words, firstWord, endWord }: Bitset): IdRange[] {
  const runs: IdRange[] = [];
  let first = firstWord;
  let last = firstWord;
  const close = () =>
    runs.push({ start: first * 32, end: last * 32 + 32 - Math.clz32(words[last]) });
  for (let word = firstWord + 1; word < endWord; word++) {
    if (words[word] === 0) continue;
    if (word - last > BRIDGED_WORDS) {
      close();
      first = word;
    }
    last = word;
  }
  close();
  return runs;
}
