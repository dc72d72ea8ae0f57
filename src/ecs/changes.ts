import type { Stored } from "./definitions.ts";

/**
 * Keeps a cache right within a system, at a cost that follows what has changed. It hears of
 * spawns, despawns, `add`, `remove`, `set` and `get`, but cannot hear of a write to a column.
 */
export class Changes {
  readonly #ids: number[] = [];
  #readInTurn = -1;

  /** @internal */
  constructor(
    private readonly clock: { readonly turn: number },
    private readonly watched: readonly Stored[],
  ) {}

  /** Whether `catchUp` has anything to do. */
  get pending(): boolean {
    return this.#readInTurn !== this.clock.turn || this.#ids.length > 0;
  }

  /** Calls `readAll` the first time in each system, and after that `readOne` for each change. */
  catchUp(reader: { readAll(): void; readOne(id: number): void }): void {
    const ids = this.#ids;
    if (this.#readInTurn !== this.clock.turn) reader.readAll();
    else for (let index = 0; index < ids.length; index++) reader.readOne(ids[index]);
    this.#readInTurn = this.clock.turn;
    while (ids.length > 0) ids.pop();
  }

  /** Makes the next `catchUp` read everything. */
  reset(): void {
    this.#readInTurn = -1;
  }

  /** @internal */
  note(id: number, definition: Stored): void {
    if (this.#readInTurn === this.clock.turn && this.watched.includes(definition)) {
      this.#ids.push(id);
    }
  }
}
