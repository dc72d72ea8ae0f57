import type { Component, World } from "tickloom";
import { Depth } from "tickloom/components/layers";
import type { Families } from "./families.ts";
import { Holders } from "./holders.ts";

/**
 * Which entities stay together in layers that are sorted by one component. A group is a leader, whose
 * value places them all, and its descendants. A parent without the component leads nobody.
 */
export class SortGroups {
  readonly valued: Holders;
  readonly adjusted: Holders;
  /** Rises with every change to who leads whom, or to their ranks. */
  version = 0;
  /** These four go by id, and are set only for the members of families. */
  readonly #leaders: Uint32Array;
  readonly #ranks: Uint32Array;
  /** How many descendants are drawn behind an entity, and how many in front. */
  readonly #behind: Uint32Array;
  readonly #inFront: Uint32Array;
  #familiesVersion = 0;

  constructor(
    private readonly world: World,
    private readonly families: Families,
    component: Component,
  ) {
    this.valued = new Holders(world, component);
    this.adjusted = new Holders(world, Depth, "behindParent", "apart", "childrenApart");
    this.#leaders = new Uint32Array(world.idLimit);
    this.#ranks = new Uint32Array(world.idLimit);
    this.#behind = new Uint32Array(world.idLimit);
    this.#inFront = new Uint32Array(world.idLimit);
  }

  leaderOf(id: number): number {
    return this.families.isMember[id] ? this.#leaders[id] : id;
  }

  /** An entity's place in its group, from the back. */
  rankOf(id: number): number {
    return this.families.isMember[id] ? this.#ranks[id] : 0;
  }

  update(): void {
    const { isMember, version } = this.families;
    const isInFamily = (id: number) => isMember[id] === 1;
    const changes = [this.valued.catchUp(isInFamily), this.adjusted.catchUp(isInFamily)];
    if (!changes.includes(true) && version === this.#familiesVersion) return;
    this.#familiesVersion = version;
    this.version++;
    this.#group();
  }

  #group(): void {
    const { members, parents, children } = this.families;
    const [leaders, ranks, behind, inFront] = [
      this.#leaders,
      this.#ranks,
      this.#behind,
      this.#inFront,
    ];
    const { behindParent, apart, childrenApart } = this.world.columns(Depth);
    const isSet = (flag: Uint8Array, id: number) => this.adjusted.has[id] === 1 && flag[id] !== 0;
    const follows = (id: number) =>
      this.valued.has[parents[id]] === 1 && !isSet(apart, id) && !isSet(childrenApart, parents[id]);

    for (const id of members) behind[id] = inFront[id] = 0;
    for (let index = members.length - 1; index >= 0; index--) {
      const id = members[index];
      const side = isSet(behindParent, id) ? behind : inFront;
      if (follows(id)) side[parents[id]] += behind[id] + 1 + inFront[id];
    }

    // Siblings go in order of id. Until the last loop, a rank counts from the parent's first descendant.
    const taken = leaders;
    for (const id of members) taken[id] = 0;
    for (const isBehind of [true, false]) {
      for (const id of children.ids) {
        if (!follows(id) || isSet(behindParent, id) !== isBehind) continue;
        ranks[id] = taken[parents[id]] + (isBehind ? 0 : 1) + behind[id];
        taken[parents[id]] += behind[id] + 1 + inFront[id];
      }
    }

    for (const id of members) {
      const parent = parents[id];
      leaders[id] = follows(id) ? leaders[parent] : id;
      ranks[id] = follows(id) ? ranks[parent] - behind[parent] + ranks[id] : behind[id];
    }
  }
}
