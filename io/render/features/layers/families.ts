import type { IdList, World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Lineage } from "../../../../systems/hierarchy/lineage.ts";
import { Holders } from "./holders.ts";

/** Who is whose child. */
export class Families {
  /** Every parent and child, parents first. */
  members: IdList = new Uint32Array(0);
  /** By id, or 0 for none. */
  readonly parents: Uint32Array;
  /** By id, 1 for a parent or a child. */
  readonly isMember: Uint8Array;
  readonly children: Holders;
  /** Rises with every change. */
  version = 0;
  #lineage: Lineage | undefined;

  constructor(private readonly world: World) {
    this.children = new Holders(world, Parent, "entity");
    this.parents = new Uint32Array(world.idLimit);
    this.isMember = new Uint8Array(world.idLimit);
  }

  update(): void {
    if (!this.children.catchUp()) return;
    this.version++;
    for (const id of this.members) this.parents[id] = this.isMember[id] = 0;
    this.#lineage ??= new Lineage(this.world);
    const lineage = this.#lineage;
    // The next tick reports a cycle. Until then its members are drawn in some order.
    lineage.sort(this.children.ids, () => {});
    this.members = lineage.order.subarray(0, lineage.length);
    for (const id of this.members) {
      this.parents[id] = lineage.parentOf(id);
      this.isMember[id] = 1;
    }
  }
}
