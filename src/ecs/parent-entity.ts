import { entity, type Field } from "./fields.ts";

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
