import type { ChangeListener } from "./change-listener.ts";
import type { EcsState } from "./state.ts";
import type { Store } from "./store.ts";

/**
 * Keeps a cache right within a system, at a cost that follows what has changed. It hears of
 * spawns, despawns, `add`, `remove`, `set` and `get`, but cannot hear of a write to a column.
 */
export class Changes {
  readonly #ids: number[] = [];
  #readInTurn = -1;
  #isListening = false;
  readonly #listener: ChangeListener = {
    note: (id) => {
      if (this.#readInTurn === this.state.turn) this.#ids.push(id);
    },
    reset: () => {
      this.#isListening = false;
      this.reset();
    },
  };

  /** @internal */
  constructor(
    private readonly state: EcsState,
    private readonly watched: ReadonlySet<Store>,
  ) {}

  /** Whether `catchUp` has anything to do. */
  get pending(): boolean {
    return this.#readInTurn !== this.state.turn || this.#ids.length > 0;
  }

  /** Calls `readAll` the first time in each system, and after that `readOne` for each change. */
  catchUp(reader: { readAll(): void; readOne(id: number): void }): void {
    if (!this.#isListening) this.#listen();
    const ids = this.#ids;
    if (this.#readInTurn !== this.state.turn) reader.readAll();
    else for (let index = 0; index < ids.length; index++) reader.readOne(ids[index]);
    this.#readInTurn = this.state.turn;
    while (ids.length > 0) ids.pop();
  }

  /** Makes the next `catchUp` read everything. */
  reset(): void {
    this.#readInTurn = -1;
  }

  #listen(): void {
    for (const store of this.watched) this.state.changes.listen(store, this.#listener);
    this.#isListening = true;
  }
}
