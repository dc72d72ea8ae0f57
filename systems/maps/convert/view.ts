import { Camera } from "tickloom/components/graphics";
import { centreOfCell, Layout } from "tickloom/systems/grid";
import type { Settings } from "../options.ts";
import { gridValuesOf } from "../projection.ts";
import type { Conversion } from "./conversion.ts";
import { plus } from "./geometry.ts";

/** The box around the map's cells. Of a staggered map, the second row or column may reach furthest. */
function boundsOf(conversion: Conversion) {
  const { cells, map } = conversion;
  const { x, y, width, height } = map.area;
  const ends = (first: number, count: number) =>
    [0, 1, count - 2, count - 1].filter((at) => at >= 0 && at < count).map((at) => first + at);
  const centres = ends(x, width).flatMap((column) =>
    ends(y, height).map((row) => cells.centreOf(column, row)),
  );
  const corners = centres.flatMap((centre) => cells.corners.map((corner) => plus(centre, corner)));
  const points = (corners.length > 0 ? corners : [{ x: 0, y: 0 }]).map((it) =>
    conversion.position(it),
  );
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    bottom: Math.min(...ys),
    top: Math.max(...ys),
  };
}

export function layoutOf(conversion: Conversion): Layout {
  const { area, cell, projection } = conversion.map;
  const cellWidth = conversion.length(cell.width);
  const cellHeight = conversion.length(cell.height);
  const size = { width: area.width, height: area.height, cellWidth, cellHeight };
  if (!projection) {
    const { left, top } = boundsOf(conversion);
    return new Layout({ ...size, left, top });
  }
  // The grid counts from the corner of the area, so what was an odd row may now be an even one.
  const swaps = ((projection.staggerAxis === "x" ? area.x : area.y) & 1) === 1;
  const grid = {
    ...gridValuesOf(cell, projection),
    ...size,
    staggerIndex: (projection.staggerIndex === "odd") === swaps ? "even" : "odd",
    sideLength: conversion.length(projection.sideLength),
    skewX: conversion.length(projection.skewX),
    skewY: conversion.length(projection.skewY),
  } as const;
  const first = conversion.position(conversion.cells.centreOf(area.x, area.y));
  const { x, y } = centreOfCell(grid, { column: 0, row: 0 });
  return new Layout({ ...grid, left: first.x - x, top: first.y - y });
}

/** Shows all of some maps, on the first background that any has. */
export function aimCamera(conversions: readonly Conversion[], mode: Settings["camera"]): void {
  if (mode === "none") return;
  const each = conversions.map(boundsOf);
  const left = Math.min(...each.map(({ left }) => left));
  const right = Math.max(...each.map(({ right }) => right));
  const bottom = Math.min(...each.map(({ bottom }) => bottom));
  const top = Math.max(...each.map(({ top }) => top));
  const background = conversions.find(({ map }) => map.background)?.map.background;
  const view = {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: top - bottom,
  };
  conversions[0].scene.addResource(Camera, {
    ...(view.width > 0 && view.height > 0 && view),
    ...(mode === "limit" && { left, right, bottom, top }),
    ...(background && { background }),
  });
}
