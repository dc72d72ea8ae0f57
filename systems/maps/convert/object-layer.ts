import { Collider } from "tickloom/components/collision";
import { Circle, Rectangle } from "tickloom/components/graphics";
import { cellName } from "tickloom/systems/grid";
import type { MapObject, ObjectLayer, Point } from "../model.ts";
import { type Stacked, textArt } from "./art.ts";
import { collidersFor, tileColliders } from "./colliders.ts";
import type { Components, Conversion } from "./conversion.ts";
import { solidityOf } from "./fields.ts";
import { outlineOf, plus, radiansOf, stampOf, turn } from "./geometry.ts";
import { Thing } from "./things.ts";
import { gridThing } from "./tile-layer.ts";

const TEXT_ANCHORS = { left: 0, top: 0, center: 0.5, right: 1, bottom: 1 };

/** Gives a function that adds the entities, to call once every reference has claimed its name. */
export function prepareObjectLayer(
  conversion: Conversion,
  layer: Stacked<ObjectLayer>,
): () => void {
  const adders = layer.objects.map((object) => prepareObject(conversion, layer, object));
  return () => {
    for (const add of adders) add();
  };
}

function prepareObject(
  conversion: Conversion,
  layer: Stacked<ObjectLayer>,
  object: MapObject,
): () => void {
  const { name, rotation, place } = object;
  const thing = new Thing(conversion, object, layer);
  const solid = solidityOf(object.properties) ?? solidityOf(layer.properties);
  const middle = plus(
    layer.offset,
    object.oriented
      ? dressTile(conversion, thing, object, solid)
      : dressShape(conversion, thing, object, layer, solid),
  );
  if (object.look) thing.wear(object.look);
  if (rotation !== 0) thing.add({ Rotation: { angle: -radiansOf(rotation) } });
  if (conversion.layout && solid) thing.add({ Wall: {} });
  const points = object.points?.map((point) => conversion.offset(turn(point, rotation)));
  const components = thing.finish(
    { name, width: conversion.length(object.width), height: conversion.length(object.height) },
    points,
  );
  if (conversion.layout)
    return () => addToGrid(conversion, object, middle, thing.prefab, components);

  return () => {
    const { prefab, parts } = thing;
    const position = conversion.position(middle);
    const name = parts.length > 0 ? conversion.demandName(object) : conversion.nameOf(object);
    const all = { ...components, Position: { ...position, ...components.Position } };
    conversion.scene.addEntity(
      { ...(name && { name }), ...(prefab && { prefab }), components: all },
      place,
    );
    if (name) thing.addParts(name, position);
  };
}

/** Gives the middle of the tile, on its layer. */
function dressTile(
  conversion: Conversion,
  thing: Thing,
  object: MapObject,
  solid: boolean | undefined,
): Point {
  const { width, height, rotation } = object;
  const stamp = stampOf(object.oriented as NonNullable<MapObject["oriented"]>, { width, height });
  const { alignment } = stamp.oriented.tile.tileset;
  thing.show(stamp, object.opacity);
  if (!conversion.layout) thing.collide(tileColliders(conversion, stamp, solid, rotation));
  const bottomLeft = { x: -alignment.x * width, y: (1 - alignment.y) * height };
  return plus(object, turn(plus(bottomLeft, stamp), rotation));
}

/** Sizes what the prefab has to the shape. Gives the point that becomes its Position. */
function dressShape(
  conversion: Conversion,
  thing: Thing,
  object: MapObject,
  layer: Stacked,
  solid: boolean | undefined,
): Point {
  const { width, height, shape, lettering } = object;
  const share = lettering
    ? { x: TEXT_ANCHORS[lettering.halign], y: TEXT_ANCHORS[lettering.valign] }
    : { x: 0.5, y: 0.5 };
  const anchor = plus(object, turn({ x: width * share.x, y: height * share.y }, object.rotation));
  if (lettering) thing.add(textArt(conversion, lettering, object, layer));
  if (conversion.layout) return anchor;

  const outline = outlineOf(object);
  const hasArea = width > 0 && height > 0;
  if (hasArea && shape === "rectangle" && thing.inherits(Rectangle)) {
    thing.add({
      Rectangle: { width: conversion.length(width), height: conversion.length(height) },
    });
  }
  if (hasArea && outline.isCircle && thing.inherits(Circle))
    thing.add({ Circle: { radius: conversion.length(width / 2) } });
  // A polyline on a prefab is a route to follow rather than the shape of the follower.
  if (solid ?? (thing.inherits(Collider) && shape !== "polyline")) {
    const fromAnchor = { ...outline, x: outline.x - anchor.x, y: outline.y - anchor.y };
    thing.collide(collidersFor(conversion, fromAnchor, object.place));
  }
  return anchor;
}

/** A rectangle fills the cells whose middles it covers; anything else takes the cell that it is in. */
function addToGrid(
  conversion: Conversion,
  object: MapObject,
  middle: Point,
  prefab: string | undefined,
  components: Components,
): void {
  const { area, cell } = conversion.map;
  const isRange = object.shape === "rectangle" && !object.oriented && !object.lettering;
  const { width, height } = isRange ? outlineOf(object) : { width: 0, height: 0 };
  const [left, right] = spanOf(middle.x / cell.width - area.x, width / cell.width);
  const [top, bottom] = spanOf(middle.y / cell.height - area.y, height / cell.height);
  if (left < 0 || top < 0 || right >= area.width || bottom >= area.height) {
    const corner =
      left < 0 || top < 0 ? { column: left, row: top } : { column: right, row: bottom };
    object.place.report(
      `this object reaches ${cellName(corner)}, outside the map's ${area.width} by ${area.height} cells.`,
    );
    return;
  }
  const thing = gridThing(
    prefab,
    components,
    left === right && top === bottom ? conversion.nameOf(object) : undefined,
  );
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++)
      conversion.layout?.add(thing, column, row, object.place);
  }
}

/** The first and last cell along one axis, from a middle and a length in cells. */
function spanOf(middle: number, length: number): [number, number] {
  const first = Math.round(middle - length / 2) + 0;
  const last = Math.round(middle + length / 2) - 1;
  return first <= last ? [first, last] : [Math.floor(middle), Math.floor(middle)];
}
