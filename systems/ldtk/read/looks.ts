import type { Place } from "tickloom";
import type { Files, Part } from "../../maps/files.ts";
import type { Look, Point, Size, Tile } from "../../maps/model.ts";
import type { EntityDefinition, LevelData } from "./format.ts";
import { cropped, drawnPicture, tileOf } from "./pictures.ts";
import type { Level } from "./project.ts";

/** Pixels. A larger marker is drawn at this size, and stretched. */
const LARGEST_MARKER = 128;
/** Of the box behind an icon of the editor's, which we do not have. */
const ICON_OPACITY = 0.5;

/** An entity's tile in its box, as the definition's "tile render mode" lays it out. */
export function tileLook(tile: Tile, definition: EntityDefinition, box: Size, pivot: Point): Look {
  const { tileRenderMode: mode, tileOpacity: opacity, nineSliceBorders } = definition;
  const filled = { tile, opacity, x: 0, y: 0, width: box.width, height: box.height };
  const fits = [box.width / tile.width, box.height / tile.height];
  /** Scaled by `zoom`, cut to the box if `crops`, and with its pivot on the entity's. */
  const pinned = (zoom: number, crops: boolean): Look => {
    const width = Math.min(tile.width, crops ? box.width / zoom : Infinity);
    const height = Math.min(tile.height, crops ? box.height / zoom : Infinity);
    const left = tile.x + (tile.width - width) * clamp(pivot.x, 1);
    const top = tile.y + (tile.height - height) * clamp(pivot.y, 1);
    return {
      tile: cropped(tile, left, top, width, height),
      opacity,
      x: (box.width - width * zoom) * (pivot.x - 0.5),
      y: (box.height - height * zoom) * (pivot.y - 0.5),
      width: width * zoom,
      height: height * zoom,
    };
  };
  switch (mode) {
    case "FitInside":
      return pinned(Math.min(...fits), false);
    case "Cover":
      return pinned(Math.max(...fits), true);
    case "Crop":
    case "FullSizeCropped":
      return pinned(1, true);
    case "FullSizeUncropped":
      return pinned(1, false);
    case "Repeat":
      return { ...filled, repeatsFrom: { x: 0, y: 0 } };
    case "NineSlice": {
      const [top = 0, right = 0, bottom = 0, left = 0] = nineSliceBorders;
      const [across, down] = [around(left, right, tile.width), around(top, bottom, tile.height)];
      const borders = { left: across[0], right: across[1], top: down[0], bottom: down[1] };
      return { ...filled, borders };
    }
    default:
      return filled;
  }
}

/** Two borders that leave at least a pixel between them, which the editor does not ask for. */
function around(first: number, second: number, length: number): [number, number] {
  const start = clamp(first, length - 1);
  return [start, clamp(second, length - 1 - start)];
}

function clamp(value: number, most: number): number {
  return Math.max(0, Math.min(value, most));
}

/** The shape that the editor shows for an entity with no tile. */
export function markerLook(
  definition: EntityDefinition,
  colour: string,
  box: Size,
  place: Place,
): Look {
  const { renderMode: mode, hollow, fillOpacity } = definition;
  const width = Math.ceil(Math.min(box.width, LARGEST_MARKER));
  const height = Math.ceil(Math.min(box.height, LARGEST_MARKER));
  const fill = hollow ? 0 : mode === "Tile" ? ICON_OPACITY : fillOpacity;
  const shapes: Record<string, string> = {
    Ellipse: `ellipse cx="50%" cy="50%" rx="${(width - 1) / 2}" ry="${(height - 1) / 2}"`,
    Cross: `path d="M0 0L${width} ${height}M0 ${height}L${width} 0" stroke-width="3"`,
  };
  const shape = Object.hasOwn(shapes, mode)
    ? shapes[mode]
    : `rect x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" stroke-width="${hollow ? 3 : 1}"`;
  const element = `<${shape} stroke="${colour}" fill="${colour}" fill-opacity="${fill}"/>`;
  const name = `${definition.identifier} ${colour} ${width}x${height}`;
  const tile = tileOf(drawnPicture({ width, height }, element), name, place);
  return { tile, opacity: 1, x: 0, y: 0, width: box.width, height: box.height };
}

/** A level's background image, from the level's top left corner. */
export async function backgroundLook(
  files: Files,
  level: Level,
  data: LevelData,
  { place }: Part,
): Promise<Look | undefined> {
  const { bgRelPath, __bgPos, bgPos, bgPivotX, bgPivotY } = data;
  if (!bgRelPath || !__bgPos) return undefined;
  const file = files.scene.resolve(bgRelPath, level.part.file);
  const whole = tileOf(await files.picture(file, place.at("bgRelPath")), bgRelPath, place);
  const { topLeftPx, scale, cropRect } = __bgPos;
  // Rounding, or a picture that has been redrawn, can leave the crop past its edge.
  const [x, y] = cropRect.map((at) => Math.max(0, at));
  const tile = cropped(
    whole,
    x,
    y,
    Math.min(cropRect[2], whole.width - x),
    Math.min(cropRect[3], whole.height - y),
  );
  const look = (left: number, top: number, width: number, height: number): Look => ({
    tile,
    opacity: 1,
    x: left + width / 2,
    y: top + height / 2,
    width,
    height,
  });
  if (bgPos !== "Repeat") return look(...topLeftPx, tile.width * scale[0], tile.height * scale[1]);
  const repeatsFrom = {
    x: Math.trunc((level.width - tile.width) * bgPivotX),
    y: Math.trunc((level.height - tile.height) * bgPivotY),
  };
  return { ...look(0, 0, level.width, level.height), repeatsFrom };
}
