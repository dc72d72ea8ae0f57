import { Camera } from "tickloom/components/graphics";
import { centreOfCell, Layout } from "tickloom/systems/grid";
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

export function aimCamera(conversion: Conversion): void {
  const { scene, settings, map } = conversion;
  if (settings.camera === "none") return;
  const bounds = boundsOf(conversion);
  const { left, right, bottom, top } = bounds;
  const view = {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: top - bottom,
  };
  scene.addResource(Camera, {
    ...(view.width > 0 && view.height > 0 && view),
    ...(settings.camera === "limit" && bounds),
    ...(map.background && { background: map.background }),
  });
}
