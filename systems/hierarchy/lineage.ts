import type { IdList, References, World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";

const UNSEEN = 0;
const CLIMBING = 1;
const LISTED = 2;
const MOST_NAMED = 6;

/** Puts children in order, parents first. It visits each once, and does not recurse. */
export class Lineage {
  readonly order: Uint32Array;
  length = 0;
  readonly #states: Uint8Array;
  readonly #parents: References;

  constructor(private readonly world: World) {
    this.order = new Uint32Array(world.idLimit);
    this.#states = new Uint8Array(world.idLimit);
    this.#parents = world.columns(Parent).entity;
  }

  /** An entity's parent, or 0. */
  parentOf(id: number): number {
    return this.world.has(id, Parent) ? this.#parents.get(id) : 0;
  }

  /** Lists `children` and their ancestors. Calls `onCycle` with one member of each cycle. */
  sort(children: IdList, onCycle: (member: number) => void): void {
    const { order } = this;
    const states = this.#states;
    for (let index = 0; index < this.length; index++) states[order[index]] = UNSEEN;
    this.length = 0;
    for (let index = 0; index < children.length; index++) {
      const first = this.length;
      let id = children[index];
      for (; id !== 0 && states[id] === UNSEEN; id = this.parentOf(id)) {
        states[id] = CLIMBING;
        order[this.length++] = id;
      }
      if (states[id] === CLIMBING) onCycle(id);
      for (let low = first, high = this.length - 1; low <= high; low++, high--) {
        const child = order[low];
        order[low] = order[high];
        order[high] = child;
        states[order[low]] = states[child] = LISTED;
      }
    }
  }

  describeCycle(member: number): string {
    const names: string[] = [];
    let id = member;
    do {
      names.push(this.world.describe(id));
      id = this.parentOf(id);
    } while (id !== member && names.length < MOST_NAMED);
    if (id !== member) names.push("…");
    const chain = [...names, names[0]].join(" → ");
    return `Parents form a cycle: ${chain}. Remove the Parent of one of them.`;
  }
}
