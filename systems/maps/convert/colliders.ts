import type { Place } from "tickloom";
import { Collider } from "tickloom/components/collision";
import type { MapObject, Properties } from "../model.ts";
import type { Components, Conversion, Values } from "./conversion.ts";
import { assignFields } from "./fields.ts";
import {
  boxOutline,
  type Outline,
  outlineOf,
  type Stamp,
  stampOutline,
  turnOutline,
} from "./geometry.ts";
import { slopePieces } from "./slope-pieces.ts";

/** One collision shape of a tile or an object, for either plugin. */
export interface Solid {
  readonly outline: Outline;
  readonly place: Place;
  /** Set if it was drawn on a tile. */
  readonly shape?: MapObject;
}

/** A tile's own shapes or, if it has none and is `solid`, its whole box. They count from its middle. */
export function tileSolids(stamp: Stamp, solid: boolean | undefined, rotation = 0): Solid[] {
  const { shapes, place } = stamp.oriented.tile;
  if (solid === false) return [];
  if (shapes.length === 0) {
    return solid ? [{ outline: turnOutline(boxOutline(stamp), rotation), place }] : [];
  }
  return shapes.map((shape) => ({
    outline: turnOutline(stampOutline(outlineOf(shape), stamp), rotation),
    place: shape.place,
    shape,
  }));
}

export function isAboutColliders(name: string): boolean {
  return Object.hasOwn(Collider.fields, name) || /^Collider\b/.test(name);
}

/** The fields of Collider that some properties set, such as `oneWay`. */
export function colliderFields(conversion: Conversion, properties: Properties): Values {
  const relevant = [...properties].filter(([name]) => isAboutColliders(name));
  return assignFields(conversion, new Map(relevant), [Collider], false).components.Collider ?? {};
}

/**
 * The components of each collider that these shapes need. A shape's own properties are laid over
 * `shared`. Only what `isStatic` can be a slope.
 */
export function collidersFor(
  conversion: Conversion,
  solids: readonly Solid[],
  shared: Values,
  isStatic = true,
): Components[] {
  // Without the collision plugin, colliders serve only to throw shadows.
  if (conversion.uses("physics") && !conversion.uses("collision") && !conversion.uses("lights")) {
    return [];
  }
  return solids.flatMap((solid) => {
    const own = solid.shape && colliderFields(conversion, solid.shape.properties);
    const pieces = piecesOf(conversion, solid, isStatic);
    conversion.needsSlopes ||= pieces.some((piece) => "Slope" in piece);
    return pieces.map((piece) => ({
      ...piece,
      Collider: { ...shared, ...piece.Collider, ...own },
    }));
  });
}

function piecesOf(
  conversion: Conversion,
  { outline, place }: Solid,
  isStatic: boolean,
): Components[] {
  const { standsFor, isCircle, width, height } = outline;
  const { otherShapes } = conversion.settings;
  if (standsFor === "point" || (width === 0 && height === 0)) return [];
  if (standsFor && otherShapes === "slopes") {
    if (!conversion.uses("collision")) return [];
    if (isStatic) return slopePieces(conversion, outline, place);
  }
  if (standsFor && (otherShapes === "refuse" || otherShapes === "slopes")) {
    const subject = isStatic ? "a collision shape" : "the collision shape of a thing that moves";
    place.report(
      `${subject} must be an upright rectangle or a circle, and this ${standsFor} is neither. Redraw it, or write "otherShapes": "box" or "skip" beside "${conversion.format.fileOption}".`,
    );
  } else if (standsFor) conversion.note({ kind: "shape", name: standsFor });
  if (standsFor && otherShapes !== "box") return [];
  const { x: offsetX, y: offsetY } = conversion.offset(outline);
  const size = { width: conversion.length(width), height: conversion.length(height) };
  const radius = isCircle ? conversion.length(width / 2) : 0;
  return [{ Collider: { ...size, radius, offsetX, offsetY } }];
}
