import { Camera } from "tickloom/components/graphics";
import { Layout } from "tickloom/systems/grid";
import type { Conversion } from "./conversion.ts";

function boundsOf(conversion: Conversion) {
  const { area, cell } = conversion.map;
  const corner = (column: number, row: number) =>
    conversion.position({ x: column * cell.width, y: row * cell.height });
  const { x: left, y: top } = corner(area.x, area.y);
  const { x: right, y: bottom } = corner(area.x + area.width, area.y + area.height);
  return { left, right, bottom, top };
}

export function layoutOf(conversion: Conversion): Layout {
  const { area, cell } = conversion.map;
  const { left, top } = boundsOf(conversion);
  const cellWidth = conversion.length(cell.width);
  const cellHeight = conversion.length(cell.height);
  return new Layout({ width: area.width, height: area.height, cellWidth, cellHeight, left, top });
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
