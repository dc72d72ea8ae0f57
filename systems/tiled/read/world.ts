import { messageOf } from "tickloom";
import type { Part } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Point } from "../../maps/model.ts";
import type { TiledFiles } from "./files.ts";
import type { WorldData } from "./format.ts";

const MOST_MAPS = 4096;

/** A map, and where its origin lies in its world. */
export interface WorldEntry extends Point {
  /** From the world's file. */
  readonly path: string;
  /** Where it is named. */
  readonly part: Part;
}

/** The maps that a world lists, and then those in its folder whose names match a pattern. */
export async function mapsOfWorld(
  files: TiledFiles,
  data: WorldData,
  world: Part,
): Promise<WorldEntry[]> {
  const entries = data.maps.map(({ fileName, x, y }, index) => ({
    path: fileName.replaceAll("\\", "/").replace(/^\.\//, ""),
    x,
    y,
    part: world.at("maps", index),
  }));
  const taken = new Set(entries.map(({ path }) => path));
  const names = data.patterns.length > 0 ? await listFolder(files, world) : [];
  for (const [index, pattern] of data.patterns.entries()) {
    const part = world.at("patterns", index);
    const expression = expressionOf(pattern.regexp, part);
    for (const path of names) {
      const [isMatch, column, row] = expression.exec(path) ?? [];
      if (!isMatch || taken.has(path)) continue;
      taken.add(path);
      const x = (Number(column) || 0) * pattern.multiplierX + pattern.offsetX;
      const y = (Number(row) || 0) * pattern.multiplierY + pattern.offsetY;
      entries.push({ path, x, y, part });
    }
  }
  if (entries.length === 0) {
    const why =
      data.patterns.length > 0 ? "No file in its folder matches a pattern." : "Add one in Tiled.";
    refuse(world.place, `the world has no maps. ${why}`);
  }
  if (entries.length > MOST_MAPS)
    refuse(world.place, `the world has more than the limit of ${MOST_MAPS} maps.`);
  return entries;
}

async function listFolder({ scene }: TiledFiles, world: Part): Promise<string[]> {
  try {
    const names = await scene.listFolder(scene.resolve(".", world.file));
    // A pattern has no anchors, so it would also match an editor's backup or an exported picture.
    return names.filter((name) => /^[^.].*\.(tm[xj]|json|xml)$/i.test(name));
  } catch (thrown) {
    return refuse(
      world.place.at("patterns"),
      `cannot list the world's folder, to match its patterns: ${messageOf(thrown)} List the maps under "maps" instead.`,
    );
  }
}

function expressionOf(source: string, part: Part): RegExp {
  const place = part.place.at("regexp");
  let captures: number;
  try {
    captures = (RegExp(`${source}|`).exec("") as RegExpExecArray).length - 1;
    if (captures === 2) return RegExp(source);
  } catch (thrown) {
    refuse(place, messageOf(thrown));
  }
  return refuse(
    place,
    `a pattern needs two groups in brackets, for x and y, and this has ${captures}.`,
  );
}
