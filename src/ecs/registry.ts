import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  removeComponent,
  removeEntity,
} from "bitecs";
import type { Stored } from "./definitions.ts";

/** Makes any object a bitecs world, whose entities have our ids. */
export class Registry {
  readonly #index = createEntityIndex();

  constructor(private readonly world: object) {
    createWorld(world, this.#index);
  }

  add(id: number): void {
    // bitecs has no call for a chosen id, but takes the next one from this place in its index.
    this.#index.dense[this.#index.aliveCount] = id;
    addEntity(this.world);
  }

  remove(id: number): void {
    removeEntity(this.world, id);
  }

  attach(id: number, component: Stored): void {
    addComponent(this.world, id, component);
  }

  detach(id: number, component: Stored): void {
    removeComponent(this.world, id, component);
  }
}
