import type { Thing as GridThing } from "tickloom/systems/grid";
import type { MapObject, OrientedTile, Point, TileLayer } from "../model.ts";
import { type Stacked, tileArt } from "./art.ts";
import { Batches, type Model, modelOf } from "./batches.ts";
import { Blocks } from "./blocks.ts";
import { colliderFields, collidersFor, type Solid, tileSolids } from "./colliders.ts";
import { type Conversion, mergeComponents } from "./conversion.ts";
import { solidityOf } from "./fields.ts";
import { plus, radiansOf, type Stamp, stampOf } from "./geometry.ts";
import { gridThing } from "./on-grid.ts";
import { beyondPhysicsShapes, type Owners } from "./owners.ts";
import { physicsFields, physicsShapesFor } from "./physics-shapes.ts";
import { SceneryLayer } from "./scenery.ts";
import { standing } from "./standing.ts";
import { Thing } from "./things.ts";
import { TileBodies, type TileShape } from "./tile-bodies.ts";
import { leftOver, tileRow } from "./tile-data.ts";

const WALL: GridThing = { pool: true, components: { Wall: {} } };
const BARE_POLYGON = {
  id: 0,
  name: "",
  class: "",
  properties: new Map(),
  shape: "polygon",
  width: 0,
  height: 0,
  rotation: 0,
  opacity: 1,
  oriented: undefined,
  lettering: undefined,
} as const;

/** What each cell with one tile in one orientation becomes. */
interface Recipe {
  readonly stamp: Stamp;
  /** From the middle of the cell to that of the picture. */
  readonly toMiddle: Point;
  /** A plain tile's sprite, or a classed tile's entity. */
  readonly model?: Model;
  readonly thing?: Thing;
  readonly colliders?: readonly Model[];
  readonly shapes?: readonly TileShape[];
  readonly onGrid?: readonly GridThing[];
}

export function addTileLayer(
  conversion: Conversion,
  layer: Stacked<TileLayer>,
  owners: Owners,
): void {
  const { scene, map, cells, layout } = conversion;
  const recipes = new Map<OrientedTile, Recipe>();
  for (const { oriented } of layer.tiles) {
    if (!recipes.has(oriented))
      recipes.set(oriented, recipeOf(conversion, layer, oriented, owners, recipes.size));
  }
  // Ids give the order of drawing, which matters only if tiles overlap. A pool's ids lie apart.
  const overlaps =
    map.projection !== undefined ||
    layer.isStacked ||
    [...recipes.values()].some(({ stamp }) => leavesCell(stamp, conversion));
  const isMixed = [...recipes.values()].some(({ thing }) => thing !== undefined);
  const sprites = new Batches(conversion, overlaps);
  const solids = new Batches(conversion);
  const bodies = new TileBodies(conversion);
  const scenery = conversion.hasScenery ? new SceneryLayer(conversion, layer) : undefined;
  const blocks = scenery && new Blocks(solids, conversion);
  const looks = new Map<OrientedTile, number | undefined>();
  for (const [oriented, { model, thing, toMiddle }] of recipes) {
    if (model?.components.Sprite && !thing)
      looks.set(oriented, scenery?.addLook(model.components, conversion.offset(toMiddle)));
  }

  for (const placed of layer.tiles) {
    const {
      toMiddle,
      model,
      thing,
      colliders = [],
      shapes = [],
      onGrid = [],
    } = recipes.get(placed.oriented) as Recipe;
    const centre = cells.centreOf(placed.column, placed.row);
    const spot = placed.shift ? plus(centre, placed.shift) : centre;
    const position = conversion.position(plus(spot, toMiddle));
    const look = looks.get(placed.oriented);
    if (look) scenery?.add(look, conversion.position(spot));
    else if (model && thing && thing.parts.length > 0) {
      if (overlaps) sprites.flush();
      const name = conversion.freshName(`${layer.name} ${placed.column},${placed.row}`);
      scene.addEntity(
        {
          name,
          ...(model.prefab && { prefab: model.prefab }),
          components: { Position: position, ...model.components },
        },
        model.place,
      );
      thing.addParts(name, position);
    } else if (model) sprites.add(model, position);
    for (const collider of colliders) (blocks ?? solids).add(collider, position);
    for (const shape of shapes) bodies.add(shape, position);
    const [column, row] = [placed.column - map.area.x, placed.row - map.area.y];
    for (const one of onGrid) {
      if (scenery && one === WALL) scenery.addWall(column, row);
      else layout?.add(one, column, row, placed.oriented.tile.place, layer.place);
    }
  }
  scenery?.flush();
  blocks?.flush();
  sprites.flush(overlaps && isMixed ? undefined : `${conversion.format.name}/tile`);
  solids.flush(`${conversion.format.name}/collider`);
  bodies.flush();
}

function recipeOf(
  conversion: Conversion,
  layer: Stacked<TileLayer>,
  oriented: OrientedTile,
  owners: Owners,
  number: number,
): Recipe {
  const { tile } = oriented;
  const { place } = tile;
  const stamp = stampOf(
    oriented,
    oriented.size ?? (tile.tileset.fillsCell ? conversion.map.cell : tile),
  );
  const layerIsSolid = solidityOf(conversion, layer.properties);
  const solid =
    layerIsSolid === false ? false : (solidityOf(conversion, tile.properties) ?? layerIsSolid);
  const walls = conversion.layout && solid ? [WALL] : [];
  const solids = conversion.layout ? [] : solidsOf(conversion, stamp, solid);
  const toMiddle = plus(layer.offset, plus(conversion.cells.footing, stamp));
  const rotation = oriented.turn ?? 0;
  const pose = (isOnGrid: boolean) => ({
    ...standing(conversion, layer, stamp, toMiddle, { isOnGrid, rotation }),
    ...(rotation !== 0 && { Rotation: { angle: -radiansOf(rotation) } }),
  });

  if (
    tile.class !== "" ||
    [...tile.properties.keys()].some((name) => namesComponent(name, conversion))
  ) {
    const thing = new Thing(conversion, tile, layer);
    thing.show(stamp, pose(conversion.layout !== undefined));
    thing.collide(solids);
    const { prefab } = thing;
    const components = thing.finish();
    if (conversion.layout)
      return { stamp, toMiddle, onGrid: [gridThing(prefab, components), ...walls] };
    return {
      stamp,
      toMiddle,
      thing,
      model: { kind: `thing ${number}`, prefab, components, place },
    };
  }

  const left = leftOver(conversion, tile.properties, solids.length > 0);
  const ownerOf = ({ shape }: Solid) => {
    const properties = new Map([
      ...left,
      ...(shape ? leftOver(conversion, shape.properties, true) : []),
    ]);
    const own = beyondPhysicsShapes(conversion, properties);
    return owners.nameFor(shape?.class ?? "", own);
  };
  const fieldsBy = (read: typeof colliderFields) => ({
    ...read(conversion, layer.properties),
    ...read(conversion, tile.properties),
  });
  const [fields, material] = [fieldsBy(colliderFields), fieldsBy(physicsFields)];
  const colliders = solids.flatMap((one) =>
    collidersFor(conversion, [one], fields).map(({ Collider, ...slope }) =>
      modelOf({ Collider: { partOf: ownerOf(one), ...Collider }, IsStatic: {}, ...slope }, place),
    ),
  );
  const shapes = solids.flatMap((one) =>
    physicsShapesFor(conversion, [one], material).map((shape) => ({
      ...shape,
      owner: ownerOf(one),
    })),
  );
  const data = tileRow(conversion, tile, left);
  const record = data ? { [conversion.format.record.name]: { data } } : undefined;
  const art = layer.opacity > 0 ? tileArt(conversion, stamp, layer) : undefined;
  const sprite = art && mergeComponents(art, pose(false));
  // Scenery is no entity, so its row is found by its frame.
  const isRecorded = record && !(sprite && conversion.hasScenery);
  const onGrid = isRecorded && conversion.layout ? [gridThing(undefined, record), ...walls] : walls;
  const components = isRecorded && !conversion.layout ? { ...sprite, ...record } : sprite;
  return {
    stamp,
    toMiddle,
    model: components && modelOf(components, place),
    colliders,
    shapes,
    onGrid,
  };
}

/** A tile with such a property is an entity in its own right, even with no class. */
function namesComponent(property: string, { scene }: Conversion): boolean {
  const [name] = property.split(".");
  return name !== "Collider" && name !== "PhysicsShape" && scene.components.has(name);
}

/** A tile with no shapes of its own is solid all over its cell, whatever the size of its picture. */
function solidsOf(conversion: Conversion, stamp: Stamp, solid: boolean | undefined): Solid[] {
  const { tile, turn } = stamp.oriented;
  const { cells, map } = conversion;
  if (!map.projection || !solid || tile.shapes.length > 0) return tileSolids(stamp, solid, turn);
  const { x, y } = plus(cells.footing, stamp);
  const cell: MapObject = {
    ...BARE_POLYGON,
    place: tile.place,
    x: tile.width / 2 - x,
    y: tile.height / 2 - y,
    points: cells.corners,
  };
  const upright = { flipX: false, flipY: false, flipDiagonal: false };
  const oriented = { ...upright, tile: { ...tile, shapes: [cell] } };
  return tileSolids({ ...stamp, oriented, stretch: { x: 1, y: 1 } }, solid);
}

function leavesCell({ x, y, width, height }: Stamp, { map: { cell } }: Conversion): boolean {
  return (
    x - width / 2 < 0 ||
    x + width / 2 > cell.width ||
    y + height / 2 > 0 ||
    y - height / 2 < -cell.height
  );
}
