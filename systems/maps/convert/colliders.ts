import type { Place } from "tickloom";
import { Collider } from "tickloom/components/collision";
import type { Properties } from "../model.ts";
import type { Conversion, Values } from "./conversion.ts";
import { assignFields } from "./fields.ts";
import { type Outline, outlineOf, type Stamp, stampOutline, turnOutline } from "./geometry.ts";

/** The fields of Collider that some properties set, such as `oneWay`. */
export function colliderFields(conversion: Conversion, properties: Properties): Values {
  const relevant = [...properties].filter(
    ([name]) => Object.hasOwn(Collider.fields, name) || /^Collider\b/.test(name),
  );
  return assignFields(conversion, new Map(relevant), [Collider], false).components.Collider ?? {};
}

/** A Collider's fields, as a list that is empty if the shape is left out. */
export function collidersFor(conversion: Conversion, outline: Outline, place: Place): Values[] {
  const { standsFor, isCircle, width, height } = outline;
  const { otherShapes } = conversion.settings;
  if (standsFor === "point" || (width === 0 && height === 0)) return [];
  if (standsFor && otherShapes === "refuse") {
    place.report(
      `a collision shape must be an upright rectangle or a circle, and this ${standsFor} is neither. Redraw it, or write "otherShapes": "box" or "skip" beside "${conversion.format.fileOption}".`,
    );
  } else if (standsFor) conversion.note({ kind: "shape", name: standsFor });
  if (standsFor && otherShapes !== "box") return [];
  const { x: offsetX, y: offsetY } = conversion.offset(outline);
  const radius = isCircle ? conversion.length(width / 2) : 0;
  return [
    {
      width: conversion.length(width),
      height: conversion.length(height),
      radius,
      offsetX,
      offsetY,
    },
  ];
}

/** A tile's own shapes or, if it has none and is `solid`, its whole box. Offsets are from its middle. */
export function tileColliders(
  conversion: Conversion,
  stamp: Stamp,
  solid: boolean | undefined,
  rotation = 0,
): Values[] {
  const { tile } = stamp.oriented;
  if (solid === false) return [];
  if (tile.shapes.length === 0) {
    const whole = {
      x: 0,
      y: 0,
      width: stamp.width,
      height: stamp.height,
      isCircle: false,
      standsFor: undefined,
    };
    return solid ? collidersFor(conversion, turnOutline(whole, rotation), tile.place) : [];
  }
  return tile.shapes.flatMap((shape) => {
    const outline = turnOutline(stampOutline(outlineOf(shape), stamp), rotation);
    const fields = colliderFields(conversion, shape.properties);
    return collidersFor(conversion, outline, shape.place).map((collider) => ({
      ...collider,
      ...fields,
    }));
  });
}
