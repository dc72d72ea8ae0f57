import type { FillContext } from "./blueprint.ts";
import type { Family, Relatives } from "./family.ts";
import type { Region } from "./ids.ts";
import { SpawnTemplate } from "./spawn-template.ts";
import type { EcsState } from "./state.ts";

/** The descendants of a prefab, made ready to be written into one world. */
export class FamilyTemplate {
  /** Where the descendants go. */
  readonly region: Region;
  readonly descendants: readonly SpawnTemplate[];
  /** The root's context. */
  readonly context: FillContext;
  /** By member, the ids of the family that is being written. */
  #ids: readonly number[] = [];

  constructor(
    private readonly state: EcsState,
    family: Family,
    outer: FillContext,
  ) {
    const contextOf = (relatives: Relatives): FillContext => ({
      random: outer.random,
      idOf: (name) => {
        const member = relatives.get(name);
        return member === undefined ? outer.idOf(name) : this.#ids[member];
      },
    });
    this.region = family.pool === undefined ? state.ids.plain : state.ids.pools[family.pool];
    this.context = contextOf(family.relatives);
    this.descendants = family.descendants.map(
      ({ components, relatives }) =>
        new SpawnTemplate(this.region, components, contextOf(relatives), state),
    );
  }

  /** How many of `wanted` whole families fit, with their roots in `rootRegion`. */
  roomFor(wanted: number, rootRegion: Region): number {
    const isShared = rootRegion === this.region;
    const each = this.descendants.length + (isShared ? 1 : 0);
    const families = Math.floor(this.region.countFree(wanted * each) / each);
    return isShared ? families : rootRegion.countFree(families);
  }

  /** Gives the members' ids. All live before any is written, so that each can refer to any. */
  write(root: SpawnTemplate): readonly number[] {
    const ids = [this.#takeId(root.region)];
    for (const { region } of this.descendants) ids.push(this.#takeId(region));
    this.#ids = ids;
    root.fill(ids[0]);
    for (let member = 1; member < ids.length; member++) {
      this.descendants[member - 1].fill(ids[member]);
    }
    return ids;
  }

  #takeId(region: Region): number {
    const id = region.lowestFree();
    this.state.enliven(id);
    return id;
  }
}
