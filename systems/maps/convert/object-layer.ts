import { Collider, IsStatic } from "tickloom/components/collision";
import { Circle, Rectangle } from "tickloom/components/graphics";
import type { MapObject, ObjectLayer, Point } from "../model.ts";
import { type Stacked, textArt } from "./art.ts";
import { tileSolids } from "./colliders.ts";
import type { Conversion } from "./conversion.ts";
import { solidityOf } from "./fields.ts";
import { boxOutline, outlineOf, plus, radiansOf, stampOf, turn } from "./geometry.ts";
import { addToGrid, cellUnder } from "./on-grid.ts";
import { standing } from "./standing.ts";
import { Thing } from "./things.ts";

const TEXT_ANCHORS = { left: 0, justify: 0, top: 0, center: 0.5, right: 1, bottom: 1 };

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
  const solid =
    solidityOf(conversion, object.properties) ?? solidityOf(conversion, layer.properties);
  const turned = rotation + (object.oriented?.turn ?? 0);
  if (turned !== 0) thing.add({ Rotation: { angle: -radiansOf(turned) } });
  const onLayer = object.oriented
    ? dressTile(conversion, thing, object, layer, solid)
    : dressShape(conversion, thing, object, layer, solid);
  const middle = plus(layer.offset, onLayer);
  if (object.look) thing.wear(object.look);
  if (conversion.layout && solid) thing.add({ Wall: {} });
  const points = object.points?.map((point) => conversion.offset(turn(point, rotation)));
  const size = { width: conversion.length(object.width), height: conversion.length(object.height) };
  const hasShape = "shape" in conversion.format.record.fields;
  const kind = hasShape && { id: object.id, shape: object.drawnAs ?? object.shape };
  const components = thing.finish({ name, ...size, ...kind }, points);
  if (conversion.layout) {
    // A slanted map's layers are moved to raise them, so what is on them stays over its cell.
    const ground = object.oriented ? footOf(conversion, object) : onLayer;
    const spot = conversion.map.projection ? ground : middle;
    return () => addToGrid(conversion, object, spot, thing.prefab, components);
  }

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
  layer: Stacked,
  solid: boolean | undefined,
): Point {
  const { cells, map, layout } = conversion;
  const { width, height } = object;
  const stamp = stampOf(object.oriented as NonNullable<MapObject["oriented"]>, { width, height });
  const middle = pointOfTile(object, stamp);
  const rotation = object.rotation + (stamp.oriented.turn ?? 0);
  const foot = footOf(conversion, object);
  const { column, row } = cellUnder(conversion, foot);
  const spot = layout ? cells.centreOf(column + map.area.x, row + map.area.y) : foot;
  const toMiddle = plus(layer.offset, { x: middle.x - spot.x, y: middle.y - spot.y });
  const manner = { isOnGrid: layout !== undefined, rotation };
  thing.show(stamp, standing(conversion, layer, stamp, toMiddle, manner), object.opacity);
  if (!layout) thing.collide(tileSolids(stamp, solid, rotation));
  return middle;
}

/** Where a point of a tile object lies on its layer. It counts from the object's bottom left corner. */
function pointOfTile(object: MapObject, point: Point): Point {
  const { width, height, rotation, oriented } = object;
  const { x, y } = oriented?.tile.tileset.alignment ?? { x: 0, y: 1 };
  return plus(object, turn(plus({ x: -x * width, y: (1 - y) * height }, point), rotation));
}

/** Where a tile object meets the ground: its bottom edge or, seen at a slant, half a cell above. */
function footOf({ map }: Conversion, object: MapObject): Point {
  const rise = map.projection ? Math.min(object.height, map.cell.height) / 2 : 0;
  return pointOfTile(object, { x: object.width / 2, y: -rise });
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
  const middle = object.points ? 0 : 0.5;
  const share = lettering
    ? { x: TEXT_ANCHORS[lettering.halign], y: TEXT_ANCHORS[lettering.valign] }
    : { x: middle, y: middle };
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
  if (solid ?? ((thing.inherits(Collider) || thing.isRigid) && shape !== "polyline")) {
    const fromAnchor = { ...outline, x: outline.x - anchor.x, y: outline.y - anchor.y };
    // What moves cannot be a polygon, and it was the map's slant that made this one.
    const isBoxed = object.drawnAs && thing.inherits(Collider) && !thing.inherits(IsStatic);
    thing.collide([{ outline: isBoxed ? boxOutline(outline) : fromAnchor, place: object.place }]);
  }
  return anchor;
}
