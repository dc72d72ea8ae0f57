import type { Stage } from "tickloom/io/browser";
import type { Selection } from "./bench.ts";
import { Signal } from "./signal.ts";

/** Follows one entity through time, and never mistakes a later owner of its id for it. */
export class EntitySelection implements Selection {
  readonly #changed = new Signal();
  #id = 0;
  #serial = 0;
  #scenePath = "";

  constructor(private readonly stage: Stage) {}

  get id(): number {
    const { world } = this.stage.engine;
    const isSame = world.scene.path === this.#scenePath && world.serials[this.#id] === this.#serial;
    return isSame && world.alive(this.#id) ? this.#id : 0;
  }

  /** The entity that was selected, even at a tick in which it is not alive. */
  get wanted(): number {
    return this.#id;
  }

  select(id: number): void {
    const { world } = this.stage.engine;
    this.#id = id;
    this.#serial = world.serials[id];
    this.#scenePath = world.scene.path;
    this.#changed.send();
  }

  onChange(listener: () => void): () => void {
    return this.#changed.listen(listener);
  }
}
