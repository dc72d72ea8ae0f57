import type { Field, World } from "tickloom";
import { Identity } from "../identity/identity.ts";
import { exact, nameOf } from "../tools/format.ts";

/** One value of a world, found by names, so that it can be read at any tick and after a reload. */
export interface Probe {
  /** Such as `ball · Position.x`. */
  readonly label: string;
  /** Such as `Position.x`. */
  readonly name: string;
  /** Undefined for a resource. */
  readonly entity: Identity | undefined;
  readonly field: Field;
  /** Undefined where the world has no such entity, component or field. */
  read(world: World): unknown;
}

/** `id` is 0 for a resource, and `index` picks an element of an array. */
export interface Place {
  readonly id: number;
  readonly definition: string;
  readonly key: string;
  readonly index?: number;
}

export function probeOf(now: World, { id, definition, key, index }: Place, field: Field): Probe {
  const entity = id === 0 ? undefined : new Identity(now, id);
  const entityName = entity && nameOf(now, id);
  const name = `${definition}.${key}${index === undefined ? "" : `[${index}]`}`;

  function holderIn(world: World): Record<string, unknown> | undefined {
    const { components, resources } = world.scene.catalogue;
    const resource = !entity && resources.get(definition);
    if (resource) return world.resource(resource);
    const component = components.get(definition);
    const holder = entity?.idIn(world);
    return component && holder && world.has(holder, component)
      ? world.get(holder, component)
      : undefined;
  }
  return {
    get label() {
      return entity ? `${entityName ?? `#${entity.id}`} · ${name}` : name;
    },
    name,
    entity,
    field,
    read(world) {
      const value = holderIn(world)?.[key];
      return index === undefined ? value : (value as unknown[] | undefined)?.[index];
    },
  };
}

export function isSameProbe(earlier: Probe, later: Probe): boolean {
  if (earlier.name !== later.name) return false;
  return earlier.entity && later.entity ? earlier.entity.is(later.entity) : true;
}

export function isSameValue(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b);
  return a.every((element, index) => Object.is(element, b[index]));
}

export function describeValue({ shape }: Field, value: unknown, digits = exact): string {
  if (value === undefined) return "absent";
  if (value === null || (shape.kind === "entity" && value === 0)) return "none";
  if (shape.kind === "text" || Array.isArray(value)) return JSON.stringify(value);
  if (shape.kind === "entity") return `#${value}`;
  return typeof value === "number" ? digits(value) : `${value}`;
}
