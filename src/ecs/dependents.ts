import { Changes } from "./changes.ts";
import { Alive } from "./core-components.ts";
import type { Component } from "./definitions.ts";
import { targetOf } from "./references.ts";
import type { EcsState } from "./state.ts";

/** A `despawnWith` field. */
interface Link {
  readonly component: Component;
  readonly key: string;
}

/** `target` is 0 if it has died. */
type Visit = (holder: number, target: number) => void;

const ascending = (a: number, b: number) => a - b;

/**
 * Despawns the holders of `despawnWith` references to a tick's dead. Hooks can answer with more
 * deaths, round after round, so after one look at every holder it follows only what changes.
 */
export class Dependents {
  readonly #links: readonly Link[];
  readonly #changes: Changes;
  #isFollowing = false;
  /** By target. A holder stays listed after it has turned to another. */
  readonly #holders = new Map<number, number[]>();
  /** Those that may have lost a target. */
  readonly #suspects: number[] = [];

  constructor(private readonly state: EcsState) {
    this.#links = [...state.layout.definitions].flatMap((component) =>
      Object.entries(component.fields).flatMap(([key, { shape }]) =>
        component.kind === "component" && shape.kind === "entity" && shape.despawnWith
          ? [{ component, key }]
          : [],
      ),
    );
    // A clock that stands still, since the rounds span many steps.
    this.#changes = new Changes({ turn: 0 }, [Alive, ...this.#links.map((link) => link.component)]);
  }

  /** One round: the orphans, and theirs in turn. `moreToCome` says that another round is certain. */
  despawnOrphans(moreToCome: boolean): void {
    const { despawned } = this.state;
    if (despawned === 0) return;
    if (this.#isFollowing || moreToCome) this.#despawnSuspects();
    // The last round looks at every holder, since a write to a column is not heard.
    if (moreToCome || this.state.despawned > despawned || !this.#findsOrphan()) return;
    this.#changes.reset();
    this.#despawnSuspects();
  }

  /** Call when the rounds are over. */
  stop(): void {
    if (!this.#isFollowing) return;
    const { trackers } = this.state;
    trackers.splice(trackers.indexOf(this.#changes), 1);
    this.#changes.reset();
    this.#holders.clear();
    this.#suspects.length = 0;
    this.#isFollowing = false;
  }

  #despawnSuspects(): void {
    this.#catchUp();
    // The list grows under the loop.
    for (const id of this.#suspects.sort(ascending)) {
      if (!this.#findsOrphan(id)) continue;
      this.state.despawn(id);
      this.#suspectHoldersOf(id);
    }
    this.#suspects.length = 0;
  }

  #catchUp(): void {
    if (!this.#isFollowing) this.state.trackers.push(this.#changes);
    this.#isFollowing = true;
    this.#changes.catchUp({
      readAll: () => this.#visitReferences(this.#enter),
      readOne: (id) => {
        if (this.state.alive.has(id)) this.#visitReferences(this.#enter, id);
        else this.#suspectHoldersOf(id);
      },
    });
  }

  readonly #enter: Visit = (holder, target) => {
    const holders = target === 0 ? this.#suspects : this.#holders.get(target);
    if (holders) holders.push(holder);
    else this.#holders.set(target, [holder]);
  };

  #suspectHoldersOf(target: number): void {
    for (const holder of this.#holders.get(target)?.sort(ascending) ?? []) {
      this.#suspects.push(holder);
    }
    this.#holders.delete(target);
  }

  #findsOrphan(only?: number): boolean {
    let found = false;
    this.#visitReferences((_, target) => {
      found ||= target === 0;
    }, only);
    return found;
  }

  /** The references that the living hold: all of them, or one entity. */
  #visitReferences(visit: Visit, only?: number): void {
    const { state } = this;
    for (const { component, key } of this.#links) {
      const store = state.store(component);
      if (only === undefined ? store.members.isEmpty() : !store.members.has(only)) continue;
      const { data, width } = store.column(key);
      for (const id of only === undefined ? store.members.toIds() : [only]) {
        if (!state.alive.has(id)) continue;
        for (let index = id * width; index < (id + 1) * width; index++) {
          if (data[index] !== 0) visit(id, targetOf(state.serials, data[index]));
        }
      }
    }
  }
}
