import type { Thing as GridThing } from "tickloom/systems/grid";
import type { OrientedTile, PlacedTile, Point, TileLayer } from "../model.ts";
import { type Stacked, tileArt } from "./art.ts";
import { Batches, type Model } from "./batches.ts";
import { colliderFields, tileColliders } from "./colliders.ts";
import type { Components, Conversion } from "./conversion.ts";
import { solidityOf } from "./fields.ts";
import { type Stamp, stampOf } from "./geometry.ts";
import { Thing } from "./things.ts";

const WALL: GridThing = { pool: true, components: { Wall: {} } };

/** What each cell with one tile in one orientation becomes. */
interface Recipe {
  readonly stamp: Stamp;
  /** A plain tile's sprite, or a classed tile's entity. */
  readonly model?: Model;
  readonly thing?: Thing;
  readonly colliders?: readonly Model[];
  readonly onGrid?: readonly GridThing[];
}

/** `owner` gives the name of the layer's own entity, which its colliders are parts of. */
export function addTileLayer(
  conversion: Conversion,
  layer: Stacked<TileLayer>,
  owner: () => string,
): void {
  const { scene, map, layout } = conversion;
  const recipes = new Map<OrientedTile, Recipe>();
  for (const { oriented } of layer.tiles) {
    if (!recipes.has(oriented))
      recipes.set(oriented, recipeOf(conversion, layer, oriented, owner, recipes.size));
  }
  // Ids give the order of drawing, which matters only if tiles overlap. A pool's ids lie apart.
  const overlaps =
    layer.isStacked || [...recipes.values()].some(({ stamp }) => leavesCell(stamp, conversion));
  const isMixed = [...recipes.values()].some(({ thing }) => thing !== undefined);
  const sprites = new Batches(conversion, overlaps);
  const solids = new Batches(conversion);

  for (const placed of layer.tiles) {
    const {
      stamp,
      model,
      thing,
      colliders = [],
      onGrid = [],
    } = recipes.get(placed.oriented) as Recipe;
    const position = conversion.position(middleOf(placed, stamp, layer, conversion));
    if (model && thing && thing.parts.length > 0) {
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
    for (const collider of colliders) solids.add(collider, position);
    for (const one of onGrid) {
      layout?.add(
        one,
        placed.column - map.area.x,
        placed.row - map.area.y,
        placed.oriented.tile.place,
        layer.place,
      );
    }
  }
  sprites.flush(overlaps && isMixed ? undefined : `${conversion.format.name}/tile`);
  solids.flush(`${conversion.format.name}/collider`);
}

function recipeOf(
  conversion: Conversion,
  layer: Stacked<TileLayer>,
  oriented: OrientedTile,
  owner: () => string,
  number: number,
): Recipe {
  const { tile } = oriented;
  const { place } = tile;
  const stamp = stampOf(
    oriented,
    oriented.size ?? (tile.tileset.fillsCell ? conversion.map.cell : tile),
  );
  const layerIsSolid = solidityOf(layer.properties);
  const solid = layerIsSolid === false ? false : (solidityOf(tile.properties) ?? layerIsSolid);
  const walls = conversion.layout && solid ? [WALL] : [];
  const shapes = conversion.layout ? [] : tileColliders(conversion, stamp, solid);

  if (
    tile.class !== "" ||
    [...tile.properties.keys()].some((name) => namesComponent(name, conversion))
  ) {
    const thing = new Thing(conversion, tile, layer);
    thing.show(stamp);
    thing.collide(shapes);
    const { prefab } = thing;
    const components = thing.finish();
    if (conversion.layout) return { stamp, onGrid: [gridThing(prefab, components), ...walls] };
    return { stamp, thing, model: { kind: `thing ${number}`, prefab, components, place } };
  }

  const modelOf = (components: Components): Model => {
    const kind = Object.entries(components)
      .map(([name, values]) => `${name}:${Object.keys(values)}`)
      .join(" ");
    return { kind, prefab: undefined, components, place };
  };
  const fields = {
    ...colliderFields(conversion, layer.properties),
    ...colliderFields(conversion, tile.properties),
  };
  const colliders = shapes.map((shape) =>
    modelOf({ Collider: { partOf: owner(), ...fields, ...shape }, IsStatic: {} }),
  );
  const model = layer.opacity > 0 ? modelOf(tileArt(conversion, stamp, layer)) : undefined;
  return { stamp, model, colliders, onGrid: walls };
}

/** With no empty parts, so that it equals what a legend would say. */
export function gridThing(
  prefab: string | undefined,
  components: Components,
  name?: string,
): GridThing {
  return { ...(prefab && { prefab }), ...(name && { name }), components };
}

/** A tile with such a property is an entity in its own right, even with no class. */
function namesComponent(property: string, { scene }: Conversion): boolean {
  const [name] = property.split(".");
  return name !== "Collider" && scene.components.has(name);
}

function middleOf(
  { column, row, shift }: PlacedTile,
  stamp: Stamp,
  { offset }: TileLayer,
  { map }: Conversion,
): Point {
  return {
    x: offset.x + column * map.cell.width + stamp.x + (shift?.x ?? 0),
    y: offset.y + (row + 1) * map.cell.height + stamp.y + (shift?.y ?? 0),
  };
}

function leavesCell({ x, y, width, height }: Stamp, { map: { cell } }: Conversion): boolean {
  return (
    x - width / 2 < 0 ||
    x + width / 2 > cell.width ||
    y + height / 2 > 0 ||
    y - height / 2 < -cell.height
  );
}
