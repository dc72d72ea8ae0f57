import type { Component } from "tickloom";
import { Collider } from "tickloom/components/collision";
import type { Group, Layer, Named, Properties } from "../model.ts";
import { isAboutColliders } from "./colliders.ts";
import type { Conversion } from "./conversion.ts";
import { assignFields, dataOf } from "./fields.ts";
import { isAboutPhysicsShapes } from "./physics-shapes.ts";
import { DEPTH, isDepth } from "./stack.ts";

/** The properties that set no field of a Collider. */
export function beyondColliders(conversion: Conversion, properties: Properties): Properties {
  return beyond(conversion, properties, Collider, isAboutColliders);
}

/** The same for a PhysicsShape. */
export function beyondPhysicsShapes(conversion: Conversion, properties: Properties): Properties {
  const component = conversion.scene.components.get("PhysicsShape");
  if (!component) return properties;
  return beyond(conversion, properties, component, (name) =>
    isAboutPhysicsShapes(conversion, name),
  );
}

/** With `"unknown": "keep"`, one that is about the component but does not fit it stays, as data. */
function beyond(
  conversion: Conversion,
  properties: Properties,
  component: Component,
  isAbout: (name: string) => boolean,
): Properties {
  const others = without(properties, isAbout);
  if (conversion.settings.unknown === "refuse") return others;
  const about = without(properties, (name) => !isAbout(name));
  return new Map([...others, ...assignFields(conversion, about, [component], false).left]);
}

function without(properties: Properties, isLeftOut: (name: string) => boolean): Properties {
  return new Map([...properties].filter(([name]) => !isLeftOut(name)));
}

/** The name of a group's entity, which is added the first time. */
export function groupEntity(conversion: Conversion, group: Group): string {
  const name =
    conversion.groupNames.get(group) ??
    prepareOwner(conversion, group, conversion.optionalPrefab(group), false).add();
  conversion.groupNames.set(group, name);
  return name;
}

/**
 * The entities that stand for a layer, and that its tiles' colliders are parts of. A contact names
 * only such an owner, so tiles and shapes that say more than their layer get one of their own.
 */
export class Owners {
  readonly #prefab: string | undefined;
  /** The nearest one with a prefab, if the layer has none. */
  readonly #group: Group | undefined;
  readonly #addOwn: () => string;
  readonly #others = new Map<string, string>();
  #own: string | undefined;

  constructor(
    private readonly conversion: Conversion,
    private readonly layer: Layer,
  ) {
    this.#prefab = conversion.prefabOf(layer);
    let group = this.#prefab ? undefined : layer.group;
    while (group && !conversion.optionalPrefab(group)) group = group.group;
    this.#group = group;
    const { add, holdsAnything } = prepareOwner(conversion, layer, this.#prefab, true);
    this.#addOwn = add;
    if (holdsAnything) this.#own = add();
  }

  /** The owner's name, for a collider with this class and these properties. */
  nameFor(className: string, properties: Properties): string {
    const { conversion, layer } = this;
    if (className === "" && properties.size === 0) {
      if (this.#group) return groupEntity(conversion, this.#group);
      this.#own ??= this.#addOwn();
      return this.#own;
    }
    const key = JSON.stringify([className, dataOf(conversion, properties)]);
    const known = this.#others.get(key);
    if (known) return known;
    const above = this.#group ?? layer;
    const source = {
      ...layer,
      class: className || above.class,
      properties: new Map([...layer.properties, ...properties]),
    };
    const prefab = conversion.optionalPrefab(source) ?? conversion.optionalPrefab(above);
    const name = prepareOwner(conversion, source, prefab, false).add(
      `${layer.name}/${className || "tiles"}`,
    );
    this.#others.set(key, name);
    return name;
  }
}

/** If `strict`, each property must set a field of the prefab. */
function prepareOwner(
  conversion: Conversion,
  source: Named,
  prefab: string | undefined,
  strict: boolean,
) {
  const { scene, format } = conversion;
  const { components, kept } = assignFields(
    conversion,
    without(
      beyondPhysicsShapes(conversion, beyondColliders(conversion, source.properties)),
      (name) => name === DEPTH && isDepth(source.properties.get(DEPTH)?.value),
    ),
    prefab ? scene.componentsOf(prefab) : [],
    strict && prefab !== undefined,
  );
  const data = conversion.dataRow(kept);
  const record = { name: source.name, class: source.class, data };
  // Its tiles' physics shapes are its children, so that their contacts name it too.
  const mayHoldTiles = !("kind" in source) || source.kind === "tiles";
  const body = mayHoldTiles &&
    conversion.uses("physics") && { Position: {}, RigidBody: { type: "fixed" } };
  return {
    holdsAnything: Boolean(prefab || data) || Object.keys(components).length > 0,
    add(wanted = source.name): string {
      const name = conversion.freshName(wanted);
      const all = { [format.record.name]: record, ...body, ...components };
      scene.addEntity({ name, ...(prefab && { prefab }), components: all }, source.place);
      return name;
    },
  };
}
