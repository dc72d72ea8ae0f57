import type { Blueprint } from "./blueprint.ts";
import { entity, type Field } from "./fields.ts";

/** The paths that an entity's fields hold, such as `"../ring"`, and the member that each leads to. */
export type Relatives = ReadonlyMap<string, number>;

export interface Member {
  readonly components: Blueprint;
  readonly relatives: Relatives;
}

/** What is made together with an entity. That one, the root, is member 0. */
export interface Family {
  /** The root's. */
  readonly relatives: Relatives;
  /** Members 1 and up, each before its own children. */
  readonly descendants: readonly Member[];
  /** The index of the descendants' pool in the world's layout, if the root is pooled. */
  readonly pool: number | undefined;
}

/**
 * An `entity` field for the holder's parent, with which the holder is despawned. Every child that
 * a scene writes under `"children"` gets the component that has this field, with the field set.
 */
export function parentEntity(): ReturnType<typeof entity> {
  return Object.assign(entity({ despawnWith: true }), { holdsParent: true });
}

export function holdsParent(field: Field): boolean {
  return "holdsParent" in field;
}
