import { cos, sin } from "tickloom";
import { shapeProblem } from "../../grid/geometry.ts";
import { plus, turn } from "../../maps/convert/geometry.ts";
import type { Part } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { GameMap, MapObject, PlacedTile, Point, Shape, Size } from "../../maps/model.ts";
import { Cells, gridValuesOf, ORTHOGONAL } from "../../maps/projection.ts";
import type { MapData, TilesetData } from "./format.ts";

export type CellLayout = Pick<GameMap, "cell" | "projection">;

/** The corners that stand for each half turn of a curve. */
const HALF_TURN_CORNERS = 8;

export function cellLayoutOf(map: MapData, { place }: Part): CellLayout {
  const { orientation, staggeraxis: staggerAxis, tilewidth, tileheight } = map;
  if (orientation === "orthogonal") return { cell: { width: tilewidth, height: tileheight } };
  const isStaggered = orientation === "staggered" || orientation === "hexagonal";
  const sideLength = orientation === "hexagonal" ? map.hexsidelength : 0;
  // Tiled keeps the tips of a staggered cell to whole pixels.
  const fit = (length: number, axis: string) => {
    const side = axis === staggerAxis ? sideLength : 0;
    return isStaggered && length > side + 1 ? length - ((length - side) & 1) : length;
  };
  const cell = { width: fit(tilewidth, "x"), height: fit(tileheight, "y") };
  const projection = {
    orientation,
    staggerAxis: isStaggered ? staggerAxis : "y",
    staggerIndex: isStaggered ? map.staggerindex : "odd",
    sideLength,
    skewX: orientation === "oblique" ? map.skewx : 0,
    skewY: orientation === "oblique" ? map.skewy : 0,
    rows: map.height,
  } as const;
  const problem = shapeProblem(gridValuesOf(cell, projection));
  return problem ? refuse(place, problem) : { cell, projection };
}

/** As Tiled draws them. The render order counts only where rows and columns are square or skewed. */
export function inDrawingOrder(
  tiles: PlacedTile[],
  map: MapData,
  layout: CellLayout,
): PlacedTile[] {
  const { orientation, renderorder } = map;
  if (orientation === "isometric")
    return tiles.sort((a, b) => a.column + a.row - b.column - b.row || a.column - b.column);
  if (layout.projection?.staggerAxis === "x") {
    const parity = Number(map.staggerindex === "even");
    const lineOf = ({ column, row }: PlacedTile) => 2 * row + ((column & 1) ^ parity);
    return tiles.sort((a, b) => lineOf(a) - lineOf(b) || a.column - b.column);
  }
  const isOrdered = orientation === "orthogonal" || orientation === "oblique";
  const across = isOrdered && renderorder.startsWith("left") ? -1 : 1;
  const down = isOrdered && renderorder.endsWith("up") ? -1 : 1;
  return tiles.sort((a, b) => (a.row - b.row) * down || (a.column - b.column) * across);
}

/** A collision shape in its tile's pixels. On a tileset's isometric grid, it lies at the tile's foot. */
export function onTile(shape: MapObject, tile: Size, { grid }: TilesetData): MapObject {
  if (grid?.orientation !== "isometric" || grid.width * grid.height === 0) return shape;
  const projection = { ...ORTHOGONAL, orientation: "isometric", rows: 1 } as const;
  const projected = project(shape, { cell: grid, projection });
  return { ...projected, y: projected.y + tile.height - grid.height };
}

/**
 * An object where the eye sees it. Tiled stores those of isometric and oblique maps as if seen from
 * above. Tiles and text stay upright, and other shapes lie on the ground.
 */
export function project(object: MapObject, layout: CellLayout): MapObject {
  const { cell, projection } = layout;
  if (projection?.orientation !== "isometric" && projection?.orientation !== "oblique")
    return object;
  const { left, columnX, columnY, rowX, rowY } = new Cells(layout).lattice;
  const across = projection.orientation === "isometric" ? cell.height : cell.width;
  const slant = ({ x, y }: Point) => ({
    x: (x / across) * columnX + (y / cell.height) * rowX,
    y: (x / across) * columnY + (y / cell.height) * rowY,
  });
  const origin = plus({ x: left, y: 0 }, slant(object));
  const { shape, width, height, points, rotation } = object;
  if (points) return { ...object, ...origin, points: points.map(slant) };
  if (object.oriented || object.lettering || shape === "point" || width + height === 0)
    return { ...object, ...origin };
  const middle = plus(origin, turn(slant({ x: width / 2, y: height / 2 }), rotation));
  return {
    ...object,
    ...middle,
    shape: "polygon",
    drawnAs: shape,
    points: cornersOf(object).map(slant),
  };
}

/** From its middle, clockwise. */
function cornersOf({ shape, width, height }: MapObject): Point[] {
  const half = halfOf(shape, width / 2, height / 2);
  return [...half, ...half.map(({ x, y }) => ({ x: -x, y: -y }))];
}

/** The first half of the corners of a shape that reaches `x` and `y` from its middle. */
function halfOf(shape: Shape, x: number, y: number): Point[] {
  if (shape === "rectangle") return [-x, x].map((x) => ({ x, y: -y }));
  if (shape === "ellipse" || x === y) return arc(x, y, 0).slice(1);
  if (x > y) return arc(y, y, -Math.PI / 2).map((point) => plus(point, { x: x - y, y: 0 }));
  return arc(x, x, 0).map((point) => plus(point, { x: 0, y: y - x }));
}

/** Half of an ellipse, with both its ends. */
function arc(radiusX: number, radiusY: number, start: number): Point[] {
  return Array.from({ length: HALF_TURN_CORNERS + 1 }, (_, index) => {
    const angle = start + (index * Math.PI) / HALF_TURN_CORNERS;
    return { x: radiusX * cos(angle), y: radiusY * sin(angle) };
  });
}
