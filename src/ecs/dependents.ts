import type { Component } from "./definitions.ts";
import { targetOf } from "./references.ts";
import { ascending, LAPSED, type ReferrerIndex } from "./referrers.ts";
import type { EcsState } from "./state.ts";

/** A `despawnWith` field. */
interface Link {
  readonly component: Component;
  readonly key: string;
  /** Absent while the component has no members, so that a game without any builds none. */
  index?: ReferrerIndex;
}

/** Despawns the holders of `despawnWith` references to the dead. */
export class Dependents {
  readonly #links: readonly Link[];

  constructor(private readonly state: EcsState) {
    this.#links = [...state.layout.definitions].flatMap((component) =>
      Object.entries(component.fields).flatMap(([key, { shape }]) =>
        component.kind === "component" && shape.kind === "entity" && shape.despawnWith
          ? [{ component, key }]
          : [],
      ),
    );
  }

  /** The orphans, and then theirs, a generation at a time. What hooks kill waits for the next call. */
  despawnOrphans(): void {
    const { state } = this;
    if (state.despawned === 0 || !this.#updateIndexes()) return;
    const suspects = this.#holdersOf(LAPSED);
    // The list grows under the loop.
    for (const id of suspects) {
      // A hook may have found it another target.
      if (!this.#isOrphan(id)) continue;
      for (const holder of this.#holdersOf(id)) suspects.push(holder);
      state.despawn(id);
    }
  }

  /** Gives whether anybody holds a link. */
  #updateIndexes(): boolean {
    const { state } = this;
    let isAnyHeld = false;
    for (const link of this.#links) {
      const isHeld = !state.store(link.component).members.isEmpty();
      link.index = isHeld ? state.referrers.indexOf(link.component, link.key) : undefined;
      isAnyHeld ||= isHeld;
    }
    return isAnyHeld;
  }

  #holdersOf(target: number): number[] {
    const holders: number[] = [];
    for (const { index } of this.#links) index?.collect(target, holders);
    return holders.sort(ascending);
  }

  #isOrphan(id: number): boolean {
    const { state } = this;
    if (!state.alive.has(id)) return false;
    for (const { component, key } of this.#links) {
      if (!state.has(id, component)) continue;
      const { data, width } = state.store(component).column(key);
      for (let slot = id * width; slot < (id + 1) * width; slot++) {
        if (data[slot] !== 0 && targetOf(state.serials, data[slot]) === 0) return true;
      }
    }
    return false;
  }
}
