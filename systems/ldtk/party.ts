import { type Component, elementOf, type Field, Name, type Values, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { LdtkObject, Traveller } from "tickloom/components/ldtk";
import { Position } from "tickloom/components/motion";
import * as z from "zod/mini";

/** A traveller between two levels: its values by component, as JSON data. */
export const packedTraveller = z.record(z.string(), z.record(z.string(), z.unknown()));
type Packed = z.output<typeof packedTraveller>;

/** What JSON cannot hold is written as text, and an entity as its place in the party, from 1. */
export function pack(world: World, party: readonly number[]): Packed[] {
  const packValue = (field: Field, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item) => packValue(field, item));
    if (elementOf(field).shape.kind === "entity") return party.indexOf(value as number) + 1;
    return typeof value === "number" && !Number.isFinite(value) ? `${value}` : value;
  };
  return party.map((id) => {
    const packed: Packed = {};
    for (const component of carriedBy(world, id)) {
      const values: Record<string, unknown> = world.read(id, component);
      packed[component.name] = Object.fromEntries(
        Object.entries(component.fields)
          .filter(([key, { hidden }]) => !hidden && !(component === LdtkObject && key === "data"))
          .map(([key, field]) => [key, packValue(field, values[key])]),
      );
    }
    // A parent that stays behind cannot hold it.
    if (packed[Parent.name]?.entity === 0) delete packed[Parent.name];
    return packed;
  });
}

/**
 * Each takes the place of its like among the level's own travellers, or else is spawned. Gives their
 * ids, and where the level had put the first of those that were replaced.
 */
export function unpack(world: World, party: readonly Packed[]) {
  const natives = [...world.find(Traveller)];
  let start: Values<typeof Position.fields> | undefined;
  const ids = party.map((packed) => {
    const index = standInFor(world, packed, natives);
    if (index === -1) {
      const prefab = packed[Traveller.name].prefab || packed[LdtkObject.name]?.class;
      return prefab ? world.spawn(String(prefab)) : world.spawn(Traveller);
    }
    const [id] = natives.splice(index, 1);
    if (world.has(id, Position)) start ??= world.read(id, Position);
    return id;
  });
  for (const [index, packed] of party.entries()) fill(world, ids[index], packed, ids);
  return { ids, start };
}

/** Presentation stays behind, since the state may not depend on it. The prefab gives it anew. */
function carriedBy(world: World, id: number): Component[] {
  return world.componentsOf(id).filter(({ presentation }) => !presentation);
}

/** The same entity as the level has it, or else one of its name or its class. */
function standInFor(world: World, packed: Packed, natives: readonly number[]): number {
  const marks: [Component, string][] = [
    [LdtkObject, "iid"],
    [Name, "value"],
    [LdtkObject, "class"],
    [Traveller, "prefab"],
  ];
  for (const [component, key] of marks) {
    const wanted = packed[component.name]?.[key];
    const index = natives.findIndex(
      (id) => wanted && world.has(id, component) && world.read(id, component)[key] === wanted,
    );
    if (index !== -1) return index;
  }
  return -1;
}

function fill(world: World, id: number, packed: Packed, party: readonly number[]): void {
  /** Undefined for what this level lacks. The field then keeps what it has. */
  const unpackValue = (field: Field, value: unknown): unknown => {
    if (Array.isArray(value)) {
      const items = value.map((item) => unpackValue(field, item));
      return items.includes(undefined) ? undefined : items;
    }
    const { shape } = elementOf(field);
    if (shape.kind === "entity") return party[(value as number) - 1];
    if (shape.kind === "row" && value !== null)
      return world.table(shape.table).has(value as string) ? value : undefined;
    return shape.kind === "number" ? Number(value) : value;
  };
  for (const component of carriedBy(world, id)) {
    if (!(component.name in packed) && component !== Name) world.remove(id, component);
  }
  for (const [name, values] of Object.entries(packed)) {
    const component: Component | undefined =
      name === Name.name ? Name : world.scene.catalogue.components.get(name);
    if (!component || (component === Name && world.named(String(values.value)) !== 0)) continue;
    const entries = Object.entries(values)
      .map(([key, value]) => [key, unpackValue(component.fields[key], value)])
      .filter(([, value]) => value !== undefined);
    world.add(id, component, Object.fromEntries(entries));
  }
}
