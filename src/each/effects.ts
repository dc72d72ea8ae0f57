import { unpackColour } from "../ecs/colour.ts";
import type { Component } from "../ecs/definitions.ts";
import type { Fields } from "../ecs/fields.ts";
import type { Part } from "../ecs/spawner.ts";
import { notInScene } from "../ecs/state.ts";
import type { Recipe } from "../ecs/world.ts";
import type { EventType } from "../runtime/definitions/events.ts";
import { BorrowedEvent } from "../runtime/event-queue.ts";
import type { World } from "../runtime/world.ts";

/** Holds what a system's entities ask of the world, until all of them have run. */
export class Effects {
  /** The first `#length` are waiting. It is never shortened, so that events leave no garbage. */
  readonly #queue: (BorrowedEvent | (() => void) | undefined)[] = [];
  #length = 0;

  constructor(private readonly world: World) {}

  emit(event: EventType, values?: object): void {
    Object.assign(this.emitBorrowed(event), values);
  }

  /** Gives the event's values, to be filled in. */
  emitBorrowed(type: EventType): object {
    const event = this.world.borrowEvent(type);
    this.#queue[this.#length++] = event;
    return event.values;
  }

  spawn(...recipe: readonly (string | Part)[]): void {
    const copy = recipe.map((part) =>
      typeof part !== "string" && part.kind === "values"
        ? { ...part, values: copyOf(part.of.fields, part.values) }
        : part,
    );
    this.#queue[this.#length++] = () => this.world.spawn(...(copy as Recipe));
  }

  despawn(id: number): void {
    this.#ifAlive(id, () => this.world.despawn(id));
  }

  add(id: number, component: Component, values?: object): void {
    const copy = copyOf(component.fields, values);
    this.#ifAlive(id, () => this.world.add(id, component, copy));
  }

  remove(id: number, component: Component): void {
    this.#ifAlive(id, () => this.world.remove(id, component));
  }

  /** Compiled code knows definitions by name, since it may not have them in scope. */
  event(name: string): EventType {
    return found(this.world.scene.catalogue.events, "event", name);
  }

  component(name: string): Component {
    return found(this.world.scene.catalogue.components, "component", name);
  }

  outOfRange(id: number, array: string, index: unknown, length: number): never {
    this.fail(id, `${array} has no element ${index}, since its length is ${length}.`);
  }

  lacks(id: number, other: number, component: string): never {
    this.fail(id, `entity ${other} has no ${component} to read. Ask has(id, ${component}) first.`);
  }

  fail(id: number, problem: string): never {
    throw new Error(`For ${this.world.describe(id)}: ${problem}`);
  }

  /** Forgets what a run that threw had asked for. */
  clear(): void {
    for (; this.#length > 0; this.#length--) this.#queue[this.#length - 1] = undefined;
  }

  apply(): void {
    const queue = this.#queue;
    for (let index = 0; index < this.#length; index++) {
      const effect = queue[index];
      if (effect instanceof BorrowedEvent) {
        spellColours(effect.type.fields, effect.values);
        this.world.events.push(effect);
      } else effect?.();
    }
    this.clear();
  }

  /** An entity cannot know that one before it has asked for the same target to be despawned. */
  #ifAlive(id: number, change: () => void): void {
    const { world } = this;
    this.#queue[this.#length++] = () => isId(world, id) && world.alive(id) && change();
  }
}

export function isId(world: World, id: number): boolean {
  return Number.isInteger(id) && id >= 0 && id < world.idLimit;
}

export function found<Item>(items: ReadonlyMap<string, Item>, kind: string, name: string): Item {
  const item = items.get(name);
  if (item) return item;
  throw new Error(notInScene(kind, name));
}

/** The values as they are now, and as the world's calls take them. */
function copyOf(fields: Fields, values: object = {}): Record<string, unknown> {
  const copy: Record<string, unknown> = { ...values };
  spellColours(fields, copy);
  return copy;
}

function spellColours(fields: Fields, values: Record<string, unknown>): void {
  for (const key in fields) {
    if (fields[key].shape.kind !== "colour") continue;
    const value = values[key];
    if (typeof value === "number") values[key] = unpackColour(value >>> 0);
  }
}
