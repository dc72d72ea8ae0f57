import type { Blueprint } from "../ecs/blueprint.ts";
import { holdsParent } from "../ecs/parent-entity.ts";
import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import { isObject } from "./problems.ts";

/** What makes an entity a child: each component that has a `parentEntity` field, with that set. */
export function parentLink(catalogue: Catalogue): Blueprint {
  return new Map(
    [...catalogue.components.values()].flatMap((component) => {
      const keys = Object.keys(component.fields).filter((key) =>
        holdsParent(component.fields[key]),
      );
      const values = Object.fromEntries(keys.map((key) => [key, ".."]));
      return keys.length > 0 ? [[component, values] as const] : [];
    }),
  );
}

/** Of a prefab or an entry that is not checked yet. */
export function hasChildren(holder: unknown): boolean {
  return isObject(holder) && holder.children !== undefined;
}
