import { unknownName } from "tickloom";
import type { Part } from "../../maps/files.ts";
import { Budget, refuse } from "../../maps/limits.ts";
import { PLAIN_LAYER, type Property } from "../../maps/model.ts";
import { type LevelData, layerFormat } from "./format.ts";
import type { Level } from "./project.ts";
import { type LayerSource, plain, type Reading } from "./reading.ts";

/** As between a Tiled map's. */
export const LAYER_STEP = 10;
/** The editor shrinks no layer further. */
const SMALLEST_SCALE = 0.01;

export function checkLayerNames({ settings, project, optionsPlace }: Reading): void {
  const names = project.data.defs.layers.map(({ identifier }) => identifier);
  for (const name of Object.keys(settings.layers)) {
    if (!names.includes(name))
      optionsPlace.at("layers", name).reportKey(unknownName("layer", name, names));
  }
}

/** A level's layers, the lowest first. The lowest one of entities is drawn at 0. */
export function layersOf(
  reading: Reading,
  level: Level,
  data: LevelData,
  holder: Part,
): LayerSource[] {
  const list = holder.at("layerInstances");
  new Budget().spend("layers", data.layerInstances.length, list);
  const parts = data.layerInstances.map((_, index) => list.at(index)).reverse();
  const lowest = parts.findIndex((part) => part.at("__type").value === "Entities");
  const ground = lowest === -1 ? parts.length : lowest;
  return parts.map((part, index) => sourceOf(reading, level, part, (index - ground) * LAYER_STEP));
}

function sourceOf(reading: Reading, level: Level, part: Part, depth: number): LayerSource {
  const { project, settings } = reading;
  const data = part.as(layerFormat);
  const name = data.__identifier;
  const definition =
    project.data.defs.layers.find(({ uid }) => uid === data.layerDefUid) ??
    refuse(
      part.place.at("layerDefUid"),
      `the project defines no layer with the uid ${data.layerDefUid}.`,
    );
  const options = Object.hasOwn(settings.layers, name) ? settings.layers[name] : {};
  const optionsPlace = reading.optionsPlace.at("layers", name);
  const { visible = data.visible, class: prefab = "", ...others } = options;
  const properties = new Map<string, Property>([["layer", plain(depth, part.place)]]);
  for (const [key, value] of Object.entries(others)) {
    const isListOfSolids = key === "solid" && Array.isArray(value) && data.__type !== "Entities";
    if (!isListOfSolids && value !== undefined)
      properties.set(key, plain(value, optionsPlace.at(key)));
  }

  // The editor scrolls a layer about the middle of its level or, if it scales it, about the corner.
  // The model has one origin, the middle of the main level, so the rest goes into the layer's place.
  const { parallaxFactorX: lagX, parallaxFactorY: lagY, parallaxScaling } = definition;
  const scale = parallaxScaling ? Math.max(SMALLEST_SCALE, 1 - lagX) : 1;
  const along = (start: number, offset: number, lag: number, length: "width" | "height") => {
    const own = start + (parallaxScaling ? 0 : level[length] / 2);
    return start + offset * scale + (reading.level[length] / 2 - own) * lag;
  };
  const { x, y } = reading.cornerOf(level);
  return {
    level,
    data,
    part,
    definition,
    options,
    optionsPlace,
    scale,
    corner: {
      x: along(x, data.__pxTotalOffsetX, lagX, "width"),
      y: along(y, data.__pxTotalOffsetY, lagY, "height"),
    },
    base: {
      ...PLAIN_LAYER,
      name,
      class: prefab,
      properties,
      place: part.place,
      opacity: visible ? data.__opacity : 0,
      parallax: { x: 1 - lagX, y: 1 - lagY },
    },
  };
}
