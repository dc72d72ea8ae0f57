import type { IdRange } from "./bitset.ts";
import { type Blueprint, type FillContext, fillersOf } from "./blueprint.ts";
import { FamilyTemplate } from "./family-template.ts";
import { type Parts, takeIds } from "./populate.ts";
import type { EcsState } from "./state.ts";
import type { EcsWorld } from "./world.ts";

/** The paths that an entity's fields hold, such as `"../ring"`, and the member that each leads to. */
export type Relatives = ReadonlyMap<string, number>;

export interface Member {
  readonly components: Blueprint;
  readonly relatives: Relatives;
}

/**
 * What is made together with an entity. That one, the root, is member 0. The rest of the engine
 * reaches this code only through a scene's instances, so a game with no children never loads it.
 */
export class Family<Descendant extends Member = Member> {
  constructor(
    /** The root's. */
    readonly relatives: Relatives,
    /** Members 1 and up, each before its own children. */
    readonly descendants: readonly Descendant[],
    /** The index of the descendants' pool in the world's layout, if the root is pooled. */
    readonly pool: number | undefined,
    /** Lets plugins finish a family that has just been spawned. */
    readonly onSpawned: (world: EcsWorld, ids: readonly number[]) => void,
  ) {}

  /** For spawning while a world runs. */
  templateFor(world: EcsWorld, context: FillContext): FamilyTemplate {
    return new FamilyTemplate(world, this, context);
  }

  /** At a load, a family for each root. Their ids go member by member: every turret, then every ring. */
  populate(state: EcsState, rootParts: Parts, rootRanges: IdRange[], outer: FillContext): void {
    const count = rootRanges.reduce((sum, { start, end }) => sum + end - start, 0);
    if (count === 0) return;
    const members = [{ components: rootParts, relatives: this.relatives }, ...this.descendants];
    const ranges = [rootRanges, ...this.descendants.map(() => takeIds(state, this.pool, count))];
    members.forEach(({ components, relatives }, member) => {
      let nth = 0;
      const idOf = (name: string) => {
        const relative = relatives.get(name);
        return relative === undefined ? outer.idOf(name) : idAt(ranges[relative], nth);
      };
      const context = { random: outer.random, idOf };
      for (const [component, values] of components) {
        const store = state.store(component);
        for (const fill of fillersOf(store, values)) {
          for (nth = 0; nth < count; nth++) {
            const id = idAt(ranges[member], nth);
            fill(id, id + 1, context);
          }
        }
        for (const { start, end } of ranges[member]) state.attachRange(start, end, store);
      }
    });
  }
}

/** The ids of a batch lie in one range, or in two with the pools between them. */
function idAt(ranges: IdRange[], nth: number): number {
  const { start, end } = ranges[0];
  return start + nth < end ? start + nth : ranges[1].start + start + nth - end;
}
