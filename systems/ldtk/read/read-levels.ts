import { type Part, settle } from "../../maps/files.ts";
import {
  type GameMap,
  type ImageLayer,
  type Layer,
  type Look,
  PLAIN_LAYER,
} from "../../maps/model.ts";
import { readEntities, travellersTiles } from "./entities.ts";
import { readFields } from "./fields.ts";
import { type LevelData, levelFormat } from "./format.ts";
import { type IntGrid, readIntGrid } from "./int-grid.ts";
import { checkLayerNames, LAYER_STEP, layersOf } from "./layers.ts";
import { backgroundLook } from "./looks.ts";
import { plainColour, tileOf } from "./pictures.ts";
import { type Level, openLevel } from "./project.ts";
import { type LayerSource, plain, type Reading } from "./reading.ts";
import { readTiles } from "./tiles.ts";

interface OpenLevel {
  readonly level: Level;
  readonly part: Part;
  readonly data: LevelData;
  readonly sources: readonly LayerSource[];
}

/** The levels that are asked for as one map, with the values of their IntGrid layers. */
export async function readLevels(reading: Reading): Promise<{ map: GameMap; intGrids: IntGrid[] }> {
  checkLayerNames(reading);
  const opened = await settle(
    [...reading.levels].map(async (level): Promise<OpenLevel> => {
      const part = await openLevel(reading.files, level);
      const data = part.as(levelFormat);
      return { level, part, data, sources: layersOf(reading, level, data, part) };
    }),
  );
  const sources = opened.flatMap((one) => one.sources);
  const ofValues = sources.filter(({ data }) => data.__type === "IntGrid");
  const sizes = (ofValues.length > 0 ? ofValues : sources).map(({ data }) => data.__gridSize);
  if (sizes.length > 0) reading.cellSize = Math.min(...sizes);
  const intGrids = new Map(ofValues.map((source) => [source, readIntGrid(reading, source)]));

  const readLayer = async (source: LayerSource): Promise<Layer[]> => {
    if (source.data.__type === "Entities") return [await readEntities(reading, source)];
    const values = intGrids.get(source)?.layer;
    return [...(await readTiles(reading, source)), ...(values ? [values] : [])];
  };
  const layers = await settle<Layer[]>([
    ...opened.map((one) => backgroundOf(reading, one)),
    ...sources.map(readLayer),
  ]);

  const { level, part, data } = opened.find((one) => one.level === reading.level) as OpenLevel;
  const { cellSize: size, settings, project } = reading;
  const map: GameMap = {
    class: "",
    properties: await readFields(reading, data.fieldInstances, part, {
      components: [],
      middleOf: (column, row) => ({ x: (column + 0.5) * size, y: (row + 0.5) * size }),
    }),
    place: part.place,
    cell: { width: size, height: size },
    area: areaOf(reading),
    background: settings.together ? project.data.bgColor : (data.__bgColor ?? project.data.bgColor),
    parallaxOrigin: { x: level.width / 2, y: level.height / 2 },
    spareTiles: await travellersTiles(reading),
    layers: layers.flat(),
  };
  return { map, intGrids: [...intGrids.values()] };
}

/** In cells. A level need not end on a whole one, but a grid does. */
function areaOf({ area, cellSize, settings }: Reading): GameMap["area"] {
  const [x, y, width, height] = [area.x, area.y, area.width, area.height].map(
    (at) => at / cellSize,
  );
  if (!settings.grid) return { x, y, width, height };
  const [left, top] = [Math.floor(x), Math.floor(y)];
  return {
    x: left,
    y: top,
    width: Math.ceil(x + width) - left,
    height: Math.ceil(y + height) - top,
  };
}

/** Its image and, among other levels, its colour. They lie under all of its layers. */
async function backgroundOf(reading: Reading, opened: OpenLevel): Promise<ImageLayer[]> {
  const { level, part, data, sources } = opened;
  const { width, height } = level;
  const depths = sources.map(({ base }) => Number(base.properties.get("layer")?.value) || 0);
  const under = (steps: number, name: string, look: Look): ImageLayer => ({
    ...PLAIN_LAYER,
    kind: "image",
    name,
    class: "",
    properties: new Map([
      ["layer", plain(Math.min(0, ...depths) - steps * LAYER_STEP, part.place)],
    ]),
    place: part.place,
    offset: reading.cornerOf(level),
    picture: undefined,
    look,
  });
  const layers: ImageLayer[] = [];
  if (reading.settings.together && data.__bgColor) {
    const tile = tileOf(plainColour(data.__bgColor), data.__bgColor, part.place);
    const look = { tile, opacity: 1, x: width / 2, y: height / 2, width, height };
    layers.push(under(2, "background colour", look));
  }
  const image = await backgroundLook(reading.files, level, data, part);
  return image ? [...layers, under(1, "background", image)] : layers;
}
