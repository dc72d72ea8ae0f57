import type { ChangeListener } from "./change-listener.ts";
import type { Column } from "./column.ts";
import type { Store } from "./store.ts";

/**
 * Knows what may have changed in one world. A change becomes known in one of three ways:
 *
 * - By id. Spawns, despawns and the world's own calls go to the store's listeners.
 * - By store. A compiled system or an edit raises `store.writes`.
 * - Not at all. Code that holds a column writes unheard, so a reader compares with a `ColumnCopy`.
 */
export class ChangeTracker {
  #sources: (Store | Column)[] = [];

  constructor(private readonly wasm: WebAssembly.Memory | undefined) {}

  /** A store tells of its members and writes; an `entity` column, of calls to its `set`. */
  listen(source: Store | Column, listener: ChangeListener): void {
    if (source.listeners.length === 0) this.#sources.push(source);
    source.listeners.push(listener);
  }

  /**
   * After a restore. Readers that are still in use listen again at their next look, so those of a
   * dropped cache need no disposing of.
   */
  reset(): void {
    for (const { listeners } of this.#sources) {
      for (const listener of listeners.splice(0)) listener.reset();
    }
    this.#sources = [];
  }

  /** A number that rises with every change to the store, or undefined if some go unheard. */
  revisionOf({ isLent, drifts, writes, notedWrites, members }: Store): number | undefined {
    return isLent || drifts ? undefined : writes + notedWrites + members.version;
  }

  /** Whether any system may write the column with no trace but the values themselves. */
  isWrittenUnheard(store: Store, column: Column): boolean {
    if (column.field.shape.kind !== "entity") return store.isLent || store.isExposed;
    // Only a kernel reaches references other than through their `set`.
    return store.isLent && column.data.buffer === this.wasm?.buffer;
  }
}
