import {
  type Component,
  type ComponentValues,
  unknownName,
  valueProblem,
  type World,
} from "tickloom";
import { Circle, Line, OnScreen, Rectangle, Sprite, Text } from "tickloom/components/graphics";
import { Blend, Parallax } from "tickloom/components/layers";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { NineSlice } from "tickloom/components/nine-slice";
import { Polygon } from "tickloom/components/polygons";
import { RepeatingSprite } from "tickloom/components/repeating";
import { childrenOf } from "tickloom/systems/hierarchy";
import { holderOf } from "../layers/inherited.ts";
import { MOST_MEMBERS, type Point } from "./logs.ts";

const DRAWING: readonly Component[] = [
  Position,
  OnScreen,
  Rotation,
  Scale,
  Rectangle,
  Line,
  Circle,
  Sprite,
  Text,
  RepeatingSprite,
  NineSlice,
  Polygon,
];

/** An entity, and then its descendants. */
export function familyOf(world: World, root: number): number[] {
  const family = new Set([root]);
  for (const id of family) {
    for (const child of childrenOf(world, id)) if (family.size < MOST_MEMBERS) family.add(child);
  }
  return [...family];
}

/** A copy of all that the entity is drawn by. */
export function likenessOf(world: World, id: number): ComponentValues[] {
  return [...copyOf(world, id, DRAWING), ...inheritedBy(world, id, [Parallax, Blend])];
}

/** A point in the world or, with `at`, an offset from that entity. */
export interface Whereabouts extends Point {
  readonly at?: number;
}

/** The parts that put something there, or none if the entity has no place. */
export function placeOf(world: World, { at, x, y }: Whereabouts): ComponentValues[] {
  if (at === undefined) return [Position({ x, y })];
  if (!world.has(at, Position)) return copyOf(world, at, [OnScreen]);
  const from = world.read(at, Position);
  const space = [...copyOf(world, at, [OnScreen]), ...inheritedBy(world, at, [Parallax])];
  return [Position({ x: from.x + x, y: from.y + y }), ...space];
}

/** Checked now, while the caller can still be told, and copied, since the log keeps them. */
export function checkedParts(world: World, parts: readonly ComponentValues[]): ComponentValues[] {
  return parts.map((part) => {
    if (!DRAWING.includes(part?.of)) {
      const names = DRAWING.map(({ name }) => name).join(", ");
      throw new Error(
        `fadeOut: each part is a call such as Position({ x: 3 }), of one of ${names}.`,
      );
    }
    const { name, fields } = part.of;
    for (const [key, value] of Object.entries(part.values)) {
      if (value === undefined) continue;
      const field = Object.hasOwn(fields, key) ? fields[key] : undefined;
      const problem = field
        ? valueProblem(field, value)
        : unknownName("field", key, Object.keys(fields));
      if (problem) throw new Error(`fadeOut: ${name}.${key}: ${problem}`);
      if (field?.shape.kind === "row" && value !== null)
        world.table(field.shape.table).codeOf(value);
    }
    const copies = Object.entries(part.values).map(([key, value]) => [
      key,
      Array.isArray(value) ? [...value] : value,
    ]);
    return { ...part, values: Object.fromEntries(copies) };
  });
}

function inheritedBy(world: World, id: number, components: readonly Component[]) {
  return components.flatMap((it) => copyOf(world, holderOf(world, id, it), [it]));
}

function copyOf(world: World, id: number, components: readonly Component[]): ComponentValues[] {
  const held = components.filter((component) => world.has(id, component));
  return held.map((of) => ({ kind: "values", of, values: world.read(id, of) }));
}
