import type { FillContext } from "./blueprint.ts";
import { Joining } from "./core-components.ts";
import type { Family, Relatives } from "./family.ts";
import type { Region } from "./ids.ts";
import { SpawnTemplate } from "./spawn-template.ts";
import type { Store } from "./store.ts";
import type { EcsWorld } from "./world.ts";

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
    private readonly world: EcsWorld,
    private readonly family: Family,
    outer: FillContext,
  ) {
    const { state } = world;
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

  /** Gives the root's id. `override` writes the root's own values, and gives all its stores. */
  spawn(root: SpawnTemplate, override: (id: number) => Store[], joinsLater: boolean): number {
    const { state } = this.world;
    const members = [root, ...this.descendants];
    // All live before any is written, so that each can refer to any.
    const ids = members.map(({ region }) => this.#takeId(region));
    this.#ids = ids;
    for (let member = 0; member < ids.length; member++) members[member].fill(ids[member]);
    // All are written before any is attached, so that an observer sees final values.
    for (const store of override(ids[0])) state.attach(ids[0], store);
    for (let member = 1; member < ids.length; member++) {
      for (const store of members[member].stores) state.attach(ids[member], store);
      if (joinsLater) state.attach(ids[member], state.store(Joining));
    }
    this.family.onSpawned(this.world, ids);
    return ids[0];
  }

  #takeId(region: Region): number {
    const id = region.lowestFree();
    this.world.state.markAlive(id);
    return id;
  }
}
