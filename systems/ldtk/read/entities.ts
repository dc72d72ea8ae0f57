import { Collider } from "tickloom/components/collision";
import { Circle, Rectangle } from "tickloom/components/graphics";
import { LdtkObject, Traveller } from "tickloom/components/ldtk";
import { type Part, settle } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Look, MapObject, ObjectLayer, Point, Size, Tile } from "../../maps/model.ts";
import { readFields } from "./fields.ts";
import { type EntityData, type EntityDefinition, entityFormat } from "./format.ts";
import { markerLook, tileLook } from "./looks.ts";
import { type LayerSource, onMap, plain, type Reading } from "./reading.ts";

export async function readEntities(reading: Reading, source: LayerSource): Promise<ObjectLayer> {
  const { entityInstances } = source.data;
  const list = source.part.at("entityInstances");
  reading.budget.spend("objects", entityInstances.length, list);
  const objects = entityInstances.map((_, index) => readEntity(reading, source, list.at(index)));
  return { ...source.base, kind: "objects", objects: await settle(objects) };
}

/** A traveller may come from any level, so each needs the frame of its tile. */
export async function travellersTiles(reading: Reading): Promise<Tile[]> {
  const { scene, project, tilesets } = reading;
  const tiles = project.data.defs.entities.map(({ identifier, tileRect }, index) => {
    const prefab = reading.prefabFor(identifier);
    const travels = prefab !== undefined && scene.componentsOf(prefab).includes(Traveller);
    const { place } = project.part.at("defs", "entities", index, "tileRect");
    return travels && tileRect ? tilesets.tile(tileRect, place) : undefined;
  });
  return (await settle(tiles)).flatMap((tile) => tile ?? []);
}

async function readEntity(reading: Reading, source: LayerSource, part: Part): Promise<MapObject> {
  const { scene, settings } = reading;
  const { place } = part;
  const data = part.as(entityFormat);
  const definition =
    reading.entityDefinitions.get(data.defUid) ??
    refuse(place.at("defUid"), `the project defines no entity with the uid ${data.defUid}.`);
  const prefab = reading.prefabFor(data.__identifier);
  const [pivotX, pivotY] = data.__pivot ?? [definition.pivotX, definition.pivotY];
  const pivot = { x: pivotX, y: pivotY };
  const width = (data.width ?? definition.width) * source.scale;
  const height = (data.height ?? definition.height) * source.scale;
  const at = onMap(source, ...data.px);
  const middle = { x: at.x + width * (0.5 - pivot.x), y: at.y + height * (0.5 - pivot.y) };

  const isResizable = definition.resizableX || definition.resizableY;
  const fillsCells = settings.grid && isResizable;
  const centre = settings.grid && !isResizable ? cellUnder(reading, at, pivot) : middle;
  // On a grid, each cell that it fills shows the tile.
  const box = fillsCells
    ? { width: reading.cellSize, height: reading.cellSize }
    : { width, height };
  const look = await lookOf(reading, data, definition, box, pivot, prefab, part);

  const size = source.data.__gridSize;
  const components = prefab === undefined ? [] : scene.componentsOf(prefab);
  const properties = await readFields(reading, data.fieldInstances, part, {
    components,
    middleOf: (column, row) => onMap(source, (column + 0.5) * size, (row + 0.5) * size),
  });
  const nameField = data.fieldInstances.find(({ __identifier }) => /^name$/i.test(__identifier));
  const hasName = typeof nameField?.__value === "string" && nameField.__value !== "";
  if (nameField && !components.some(({ fields }) => "name" in fields))
    properties.delete(nameField.__identifier);
  const name = hasName ? String(nameField.__value) : data.__identifier;
  // Before 1.0 an entity had no iid.
  const iid = data.iid ?? `${source.level.name} ${source.base.name} ${place.path.at(-1)}`;
  const record = {
    iid,
    name,
    class: prefab ?? data.__identifier,
    tags: definition.tags,
    pivotX: (at.x - centre.x) * settings.scale + 0,
    pivotY: (centre.y - at.y) * settings.scale + 0,
  };
  for (const [key, value] of Object.entries(record))
    properties.set(`${LdtkObject.name}.${key}`, plain(value, place));

  const keepsSize =
    !isResizable && (settings.grid || (prefab !== undefined && hasSize(reading, prefab)));
  const isCircle = definition.renderMode === "Ellipse" && width === height && !settings.grid;
  return {
    id: iid,
    name,
    class: record.class,
    properties,
    place,
    shape: keepsSize ? "point" : isCircle ? "ellipse" : "rectangle",
    x: centre.x - width / 2,
    y: centre.y - height / 2,
    width,
    height,
    rotation: 0,
    opacity: 1,
    points: undefined,
    oriented: undefined,
    lettering: undefined,
    look: look && { ...look, x: look.x + middle.x - centre.x, y: look.y + middle.y - centre.y },
  };
}

/** Its tile. Without one, it is drawn only until it has a prefab, so that triggers stay unseen. */
async function lookOf(
  { tilesets }: Reading,
  data: EntityData,
  definition: EntityDefinition,
  box: Size,
  pivot: Point,
  prefab: string | undefined,
  { place }: Part,
): Promise<Look | undefined> {
  if (box.width === 0 || box.height === 0) return undefined;
  const tile = data.__tile && (await tilesets.tile(data.__tile, place.at("__tile")));
  if (tile) return tileLook(tile, definition, box, pivot);
  const colour = data.__smartColor ?? definition.color;
  return prefab === undefined ? markerLook(definition, colour, box, place) : undefined;
}

/** The middle of the cell that the editor shows an entity in: its pivot is at that point of it. */
function cellUnder({ cellSize }: Reading, at: Point, pivot: Point): Point {
  const along = (value: number, share: number) =>
    (Math.round(value / cellSize - share) + 0.5) * cellSize;
  return { x: along(at.x, pivot.x), y: along(at.y, pivot.y) };
}

/** Whether a prefab gives a size of its own to something that the entity's box would size. */
function hasSize({ scene }: Reading, prefab: string): boolean {
  return [Collider, Rectangle, Circle].some((component) =>
    ["width", "height", "radius"].some((key) => key in scene.valuesOf(prefab, component)),
  );
}
