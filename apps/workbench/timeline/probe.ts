import type { Field, World } from "tickloom";
import { exact, nameOf } from "../tools/format.ts";

/** One value of a world, found by names, so that it can be read at any tick and after a reload. */
export interface Probe {
  /** Such as `ball · Position.x`. */
  readonly label: string;
  /** The same for two probes of one value. */
  readonly key: string;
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
  const serial = now.serials[id];
  const { path } = now.scene;
  const name = `${definition}.${key}${index === undefined ? "" : `[${index}]`}`;

  function holderIn(world: World): Record<string, unknown> | undefined {
    const { components, resources } = world.scene.catalogue;
    const resource = id === 0 && resources.get(definition);
    if (resource) return world.resource(resource);
    const component = components.get(definition);
    const isSame = world.scene.path === path && world.serials[id] === serial && world.alive(id);
    return component && isSame && world.has(id, component) ? world.get(id, component) : undefined;
  }
  return {
    label: id === 0 ? name : `${nameOf(now, id) ?? `#${id}`} · ${name}`,
    key: `${id} ${serial} ${name}`,
    field,
    read(world) {
      const value = holderIn(world)?.[key];
      return index === undefined ? value : (value as unknown[] | undefined)?.[index];
    },
  };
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
