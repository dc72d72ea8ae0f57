import type { Stage } from "tickloom/io/browser";
import type { Selection } from "./bench.ts";
import { Identity } from "./identity/identity.ts";
import { Signal } from "./signal.ts";

export class EntitySelection implements Selection {
  readonly #changed = new Signal();
  #entity: Identity | undefined;

  constructor(private readonly stage: Stage) {}

  get id(): number {
    return this.#entity?.idIn(this.stage.engine.world) ?? 0;
  }

  /** The entity that was selected, even at a tick in which it is not alive. */
  get wanted(): number {
    return this.#entity?.id ?? 0;
  }

  select(id: number): void {
    this.#entity = id === 0 ? undefined : new Identity(this.stage.engine.world, id);
    this.#changed.send();
  }

  onChange(listener: () => void): () => void {
    return this.#changed.listen(listener);
  }
}
