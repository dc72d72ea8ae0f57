import type { Expansion, Place } from "tickloom";
import type { Part } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Properties, Property } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import type { CustomTypeData, PropertyData } from "./format.ts";

/** Classes inside one another, and the values of one class with all that is inside it. */
const DEEPEST_CLASSES = 32;
const MOST_MEMBERS = 10_000;
const NONE: Properties = new Map();
/** A drive's letter is no scheme. */
const URL_SCHEME = /^[a-z][a-z\d+.-]+:/i;

/** A class or an enum of a project, and where it is written. */
export interface CustomType {
  readonly data: CustomTypeData;
  readonly part: Part;
}

type Typed = Partial<PropertyData>;

/** Reads properties, with the types and the default values of a project's custom classes. */
export class PropertyReader {
  readonly #types: ReadonlyMap<string, CustomType>;
  readonly #defaults = new Map<string, Properties>();
  readonly #sizes = new WeakMap<Properties, number>();
  #depth = 0;

  constructor(
    private readonly scene: Expansion,
    types: readonly CustomType[],
  ) {
    this.#types = new Map(types.map((type) => [type.data.name, type]));
    for (const name of this.#types.keys()) this.defaultsOf(name);
  }

  /** Those that `owner` writes itself, over the defaults of `className`. */
  read(list: readonly PropertyData[], owner: Part, className = "", key = "properties"): Properties {
    const properties = new Map(this.defaultsOf(className));
    for (const [index, property] of list.entries()) {
      const place = owner.place.at(key, index);
      properties.set(property.name.trim(), this.#propertyOf(property, place, owner.file));
    }
    return properties;
  }

  defaultsOf(className: string): Properties {
    const known = this.#defaults.get(className);
    const type = this.#types.get(className);
    if (known || !type) return known ?? NONE;
    const { data, part } = type;
    // A class that holds itself finds this, and so ends.
    this.#defaults.set(className, NONE);
    if (++this.#depth > DEEPEST_CLASSES)
      refuse(part.place, `classes nest deeper than the limit of ${DEEPEST_CLASSES}.`);
    const members = data.members.map((it) => ({ ...it, propertytype: it.propertyType }));
    const defaults = this.read(members, part, "", "members");
    this.#depth--;
    if (this.#sizeOf(defaults) > MOST_MEMBERS)
      refuse(part.place, `the class has more than the limit of ${MOST_MEMBERS} values in all.`);
    this.#defaults.set(className, defaults);
    return defaults;
  }

  #propertyOf(typed: Typed, place: Place, file: string): Property {
    const { type, value, propertytype = "" } = typed;
    if (Array.isArray(value)) {
      const items = value.map((item) => this.#propertyOf(item ?? {}, place, file));
      return { type: "list", value: items, place };
    }
    if (type === "class" || (typeof value === "object" && value !== null)) {
      const members = new Map(this.defaultsOf(propertytype));
      for (const member of this.#membersOf(typed))
        members.set(String(member.name).trim(), this.#propertyOf(member, place, file));
      return { type: "class", value: members, place };
    }
    if (type === "object") return { type, value: Number(value), place };
    if (typeof value === "number") {
      const { values = [], valuesAsFlags } = this.#types.get(propertytype)?.data ?? {};
      return { type: "plain", value, choice: valuesAsFlags ? undefined : values[value], place };
    }
    if (typeof value !== "string" || value === "")
      return { type: "plain", value: value ?? null, place };
    if (type === undefined) return { type: "untyped", value, asColour: sceneColour(value), place };
    if (type === "color") return { type: "plain", value: sceneColour(value), place };
    const isPath = type === "file" && !URL_SCHEME.test(value);
    return { type: "plain", value: isPath ? this.scene.resolve(value, file) : value, place };
  }

  /** XML gives each member's type. In JSON only the project knows it. */
  #membersOf({ members, value, propertytype = "" }: Typed): Typed[] {
    if (Array.isArray(members)) return members.map((member) => member ?? {});
    const declared = this.#types.get(propertytype)?.data.members ?? [];
    return Object.entries(typeof value === "object" ? (value ?? {}) : {}).map(([name, value]) => {
      const { type, propertyType } = declared.find((member) => member.name === name) ?? {};
      return { name, type, propertytype: propertyType, value };
    });
  }

  #sizeOf(properties: Properties): number {
    const sizeOf = ({ type, value }: Property): number => {
      if (type === "list") return value.reduce((sum, item) => sum + sizeOf(item), 1);
      return type === "class" ? 1 + this.#sizeOf(value) : 1;
    };
    const size =
      this.#sizes.get(properties) ??
      [...properties.values()].reduce((sum, it) => sum + sizeOf(it), 0);
    this.#sizes.set(properties, size);
    return size;
  }
}

/** Later ones win. */
export function mergeProperties(...sets: readonly (Properties | undefined)[]): Properties {
  return new Map(sets.flatMap((set) => [...(set ?? [])]));
}

/** A collision shape can point only at another of its tile, which is no entity. So the id stays a number. */
export function withoutReferences(properties: Properties): Properties {
  const plain = (property: Property): Property => {
    const { type, value } = property;
    if (type === "object" && value !== 0) return { ...property, type: "plain" };
    if (type === "list") return { ...property, value: value.map(plain) };
    return type === "class" ? { ...property, value: withoutReferences(value) } : property;
  };
  return new Map([...properties].map(([name, property]) => [name, plain(property)]));
}
