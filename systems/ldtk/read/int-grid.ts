import type { RowOf } from "tickloom";
import { Collider } from "tickloom/components/collision";
import type { LdtkIntGrids } from "tickloom/components/ldtk";
import { refuse } from "../../maps/limits.ts";
import type { OrientedTile, PlacedTile, Size, TileLayer } from "../../maps/model.ts";
import { intGridFormat } from "./format.ts";
import { plainColour, tileOf } from "./pictures.ts";
import { type LayerSource, onMap, plain, type Reading } from "./reading.ts";
import { checkSolidNames, isListed } from "./solidity.ts";
import { placeTile, tilesetOf } from "./tiles.ts";

export interface IntGrid {
  /** A tile of a plain colour for each value. They are hidden if rules draw the layer. */
  readonly layer: TileLayer;
  readonly row: RowOf<typeof LdtkIntGrids>;
}

export function readIntGrid(reading: Reading, source: LayerSource): IntGrid {
  const { data, base, corner, scale } = source;
  reading.budget.spend("cells", data.__cWid * data.__cHei, source.part);
  const values = valuesOf(source);
  const opacity = tilesetOf(source) === undefined ? base.opacity : 0;
  const side = data.__gridSize * scale;
  // On a grid, a value is in each of the map's cells that it covers.
  const across = reading.settings.grid ? Math.max(1, Math.round(side / reading.cellSize)) : 1;
  const palette = paletteOf(reading, source, side / across);

  const tiles: PlacedTile[] = [];
  for (const [index, value] of values.entries()) {
    const oriented = palette.get(value);
    if (!oriented) continue;
    reading.budget.spend("tiles", across * across, source.part);
    for (let piece = 0; piece < across * across; piece++) {
      const column = (index % data.__cWid) + (piece % across) / across;
      const row = Math.floor(index / data.__cWid) + Math.floor(piece / across) / across;
      const at = onMap(source, column * data.__gridSize, row * data.__gridSize);
      tiles.push(placeTile(reading, oriented, at));
    }
  }
  const properties = new Map([...base.properties].filter(([name]) => name !== "solid"));
  const { x: left, y: top } = reading.position(corner);
  const cellSize = side * reading.settings.scale;
  return {
    layer: { ...base, kind: "tiles", opacity, properties, tiles },
    row: { layer: base.name, left, top, cellSize, columns: data.__cWid, values },
  };
}

function valuesOf({ data, part }: LayerSource): number[] {
  const { __cWid: columns, __cHei: rows, intGridCsv, intGrid } = data;
  const cells = columns * rows;
  if (intGridCsv) {
    const csv = part.at("intGridCsv");
    if (intGridCsv.length === cells) return csv.as(intGridFormat);
    refuse(
      csv.place,
      `expected ${cells} values, for ${columns} by ${rows} cells, not ${intGridCsv.length}.`,
    );
  }
  const values = new Array<number>(cells).fill(0);
  for (const { coordId, v } of intGrid ?? []) if (coordId < cells) values[coordId] = v + 1;
  return values;
}

/** A value that names a prefab becomes that, and the prefab says whether it blocks the way. */
function paletteOf(reading: Reading, source: LayerSource, side: number) {
  const { definition, options, base } = source;
  const groups = new Map(definition.intGridValuesGroups.map((one) => [one.uid, one.identifier]));
  const values = definition.intGridValues.map((one, index) => {
    const { value = index + 1, identifier, groupUid, color } = one;
    return { value, color, names: [value, identifier, groups.get(groupUid)] };
  });
  checkSolidNames(
    source,
    "IntGrid value",
    values.flatMap(({ names }) => names),
  );
  const isScenery = base.parallax.x !== 1 || base.parallax.y !== 1;

  const palette = new Map<number, OrientedTile & { readonly size: Size }>();
  for (const { value, color, names } of values) {
    const prefab = names
      .map((name) => (typeof name === "string" ? reading.prefabFor(name) : undefined))
      .find((name) => name !== undefined);
    const isSolid =
      isListed(source, names) ||
      (prefab === undefined
        ? (options.solid ?? !isScenery) === true
        : !reading.settings.grid && reading.scene.componentsOf(prefab).includes(Collider));
    const properties = new Map([["solid", plain(isSolid, base.place)]]);
    const tile = {
      ...tileOf(plainColour(color), color, base.place),
      class: prefab ?? "",
      properties,
    };
    const size = { width: side, height: side };
    palette.set(value, { tile, size, flipX: false, flipY: false, flipDiagonal: false });
  }
  return palette;
}
