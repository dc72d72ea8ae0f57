import { cellName, type Thing as GridThing } from "tickloom/systems/grid";
import type { Coordinates } from "../../grid/cells.ts";
import { cellIn } from "../../grid/geometry.ts";
import type { MapObject, Point } from "../model.ts";
import type { Components, Conversion } from "./conversion.ts";
import { outlineOf, plus, turn } from "./geometry.ts";

/** With no empty parts, so that it equals what a legend would say. */
export function gridThing(
  prefab: string | undefined,
  components: Components,
  name?: string,
): GridThing {
  return { ...(prefab && { prefab }), ...(name && { name }), components };
}

/** A rectangle fills the cells whose middles it covers; anything else takes the cell that `spot` is in. */
export function addToGrid(
  conversion: Conversion,
  object: MapObject,
  spot: Point,
  prefab: string | undefined,
  components: Components,
): void {
  const { area, projection } = conversion.map;
  const isRange =
    (object.drawnAs ?? object.shape) === "rectangle" && !object.oriented && !object.lettering;
  const corners = projection
    ? [cellUnder(conversion, spot)]
    : cornerCells(conversion, spot, isRange ? object : undefined);
  const outside = corners.find(
    ({ column, row }) => column < 0 || row < 0 || column >= area.width || row >= area.height,
  );
  if (outside) {
    object.place.report(
      `this object reaches ${cellName(outside)}, outside the map's ${area.width} by ${area.height} cells.`,
    );
    return;
  }
  const covered = projection && isRange ? coveredCells(conversion, object, spot) : [];
  const cells = covered.length > 0 ? covered : cellsBetween(corners);
  const name = cells.length === 1 ? conversion.nameOf(object) : undefined;
  const thing = gridThing(prefab, components, name);
  for (const { column, row } of cells) conversion.layout?.add(thing, column, row, object.place);
}

/** Counted from the corner of the map's area, as the grid's cells are. */
export function cellUnder({ cells, map: { area } }: Conversion, { x, y }: Point): Coordinates {
  const { column, row } = cellIn(cells.lattice, x, -y);
  return { column: column - area.x, row: row - area.y };
}

/** On an orthogonal map, the first and the last cell. */
function cornerCells({ map }: Conversion, middle: Point, range?: MapObject): Coordinates[] {
  const { area, cell } = map;
  const { width, height } = range ? outlineOf(range) : { width: 0, height: 0 };
  const columns = spanOf(middle.x / cell.width - area.x, width / cell.width);
  const rows = spanOf(middle.y / cell.height - area.y, height / cell.height);
  return [0, 1].map((end) => ({ column: columns[end], row: rows[end] }));
}

/** The first and last cell along one axis, from a middle and a length in cells. */
function spanOf(middle: number, length: number): [number, number] {
  const first = Math.round(middle - length / 2) + 0;
  const last = Math.round(middle + length / 2) - 1;
  return first <= last ? [first, last] : [Math.floor(middle), Math.floor(middle)];
}

/** On any other map, where a rectangle's sides need not run along the cells'. It may overhang the map. */
function coveredCells(conversion: Conversion, object: MapObject, middle: Point): Coordinates[] {
  const { area } = conversion.map;
  const [x, y] = [object.width / 2, object.height / 2];
  const upright = [
    { x: -x, y: -y },
    { x, y: -y },
    { x, y },
    { x: -x, y },
  ];
  const corners = (object.points ?? upright).map((it) => plus(middle, turn(it, object.rotation)));
  const around = [-1, 1].flatMap((spare) =>
    corners.map((corner) => {
      const { column, row } = cellUnder(conversion, corner);
      return {
        column: Math.max(0, Math.min(area.width - 1, column + spare)),
        row: Math.max(0, Math.min(area.height - 1, row + spare)),
      };
    }),
  );
  return cellsBetween(around).filter(({ column, row }) => {
    const centre = conversion.cells.centreOf(column + area.x, row + area.y);
    const sides = corners.map((from, at) => {
      const to = corners[(at + 1) % corners.length];
      return (to.x - from.x) * (centre.y - from.y) - (to.y - from.y) * (centre.x - from.x);
    });
    return sides.every((side) => side > 0) || sides.every((side) => side < 0);
  });
}

/** All the cells of the smallest range that holds these. */
function cellsBetween(corners: readonly Coordinates[]): Coordinates[] {
  const columns = corners.map(({ column }) => column);
  const rows = corners.map(({ row }) => row);
  const [left, right, bottom] = [Math.min(...columns), Math.max(...columns), Math.max(...rows)];
  const cells: Coordinates[] = [];
  for (let row = Math.min(...rows); row <= bottom; row++) {
    for (let column = left; column <= right; column++) cells.push({ column, row });
  }
  return cells;
}
