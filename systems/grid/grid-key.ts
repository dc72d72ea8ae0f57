import { defineSceneKey, defineTable, type Expansion, type Place, unknownName } from "tickloom";
import { Orientation } from "tickloom/components/grid";
import * as z from "zod/mini";
import { cellName, outsideProblem, type Size, sizeProblem } from "./cells.ts";
import { charactersOf } from "./characters.ts";
import { Layout, MOST_PLACED, type Thing } from "./layout.ts";

const THING = {
  prefab: z.optional(z.string()),
  name: z.optional(z.string()),
  pool: z.optional(z.boolean()),
  enabled: z.optional(z.boolean()),
  components: z.optional(z.record(z.string(), z.unknown())),
  /** Short for the component SpawnPoint. */
  spawnPoint: z.optional(z.string()),
};
const thing = z.union([z.string(), z.strictObject(THING)]);
const legend = z.record(
  z.string(),
  z.union([z.null(), z.string(), z.strictObject(THING), z.array(thing)]),
);
const cell = z.tuple([z.int(), z.int()]);
const length = z.number().check(z.positive());
const placement = z.strictObject({
  ...THING,
  at: z.optional(cell),
  from: z.optional(cell),
  to: z.optional(cell),
  atSpawnPoint: z.optional(z.string()),
});

const gridData = z.strictObject({
  width: z.optional(z.int()),
  height: z.optional(z.int()),
  /** One number for a square. */
  cellSize: z.optional(z.union([length, z.tuple([length, length])])),
  left: z.optional(z.number()),
  top: z.optional(z.number()),
  /** These six are as in the resource `Grid`. */
  orientation: z.optional(z.enum(Object.keys(Orientation) as (keyof typeof Orientation)[])),
  staggerAxis: z.optional(z.enum(["y", "x"])),
  staggerIndex: z.optional(z.enum(["odd", "even"])),
  /** By default half of the cell, as in a regular hexagon. */
  sideLength: z.optional(z.number().check(z.nonnegative())),
  skewX: z.optional(z.number()),
  skewY: z.optional(z.number()),
  rows: z.optional(z.array(z.string()).check(z.minLength(1))),
  /** Or the name of one of the scene's "legends". */
  legend: z.optional(z.union([z.string(), legend])),
  place: z.optional(z.array(placement)),
});

/** The value of a scene's `"grid"` key. */
export type GridData = z.input<typeof gridData>;
export type PlacementData = z.input<typeof placement>;
export type ThingData = z.input<typeof thing>;
type Legend = Map<string, { readonly thing: Thing; readonly from: Place }[]>;

/** Legends for several levels to share, through a file that they include. */
export const Legends = defineTable("legends", legend, { topLevel: true });

export const gridKey = defineSceneKey("grid", gridData, (data, scene) => {
  const { cellSize = 1, left = 0, top = 0 } = data;
  const [cellWidth, cellHeight] = typeof cellSize === "number" ? [cellSize, cellSize] : cellSize;
  const rows = data.rows?.map(charactersOf) ?? [];
  const size = sizeOf(data, rows, scene.place);
  if (!size) return;
  const shape = shapeOf(data, cellWidth, cellHeight);
  const layout = new Layout({ ...size, cellWidth, cellHeight, left, top, ...shape });
  const meanings = legendOf(data.legend, scene);
  if (meanings) addRows(layout, size, rows, meanings, scene.place.at("rows"));

  const placements = (data.place ?? []).map((entry, index) => ({
    entry,
    place: scene.place.at("place", index),
  }));
  if (placements.reduce((sum, { entry }) => sum + areaOf(entry, size), 0) > MOST_PLACED) {
    return scene.place.at("place").report(`a grid starts with at most ${MOST_PLACED} entities.`);
  }
  const spawning = placements.filter(({ entry }) => entry.atSpawnPoint !== undefined);
  for (const { entry, place } of placements) addPlacement(layout, size, entry, place);
  layout.addTo(scene);
  for (const { entry, place } of spawning) {
    const spawner = thingOf(entry);
    const Spawns = { at: entry.atSpawnPoint };
    scene.addEntity({ ...spawner, components: { ...spawner.components, Spawns } }, place);
  }
});

/** Only what was written, so that an orthogonal grid's data says nothing of the others. */
function shapeOf(data: GridData, cellWidth: number, cellHeight: number) {
  const { orientation, staggerAxis, staggerIndex, skewX, skewY } = data;
  const regular = (staggerAxis === "x" ? cellWidth : cellHeight) / 2;
  const { sideLength = orientation === "hexagonal" ? regular : undefined } = data;
  const fields = { orientation, staggerAxis, staggerIndex, sideLength, skewX, skewY };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function sizeOf(data: GridData, rows: readonly string[][], place: Place): Size | undefined {
  const { width = commonLength(rows), height = rows.length } = data;
  if (!data.rows && (data.width === undefined || data.height === undefined)) {
    return place.report('expected "rows", or a "width" and a "height".');
  }
  if (data.rows && height !== rows.length) {
    return place.at("height").report(`"rows" has ${rows.length} rows, not ${height}.`);
  }
  const problem = sizeProblem({ width, height });
  return problem ? place.report(problem) : { width, height };
}

/** The length that most rows have, so that the odd one out is blamed even if it is the first. */
function commonLength(rows: readonly string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

function legendOf(written: GridData["legend"], scene: Expansion): Legend | undefined {
  const place = scene.place.at("legend");
  const named = typeof written === "string" ? scene.rowOf(Legends, written) : (written ?? {});
  if (named === undefined)
    return place.report(`"legends" has none named ${JSON.stringify(written)}.`);
  // The table reports what is wrong with a shared legend.
  const entries = z.safeParse(legend, named).data;
  if (!entries) return undefined;

  const meanings: Legend = new Map();
  for (const [key, meaning] of Object.entries(entries)) {
    const from = place.at(key);
    const [character, ...more] = charactersOf(key);
    if (character === undefined || more.length > 0) {
      from.reportKey(`expected one character, not ${JSON.stringify(key)}.`);
    } else if (meanings.has(character)) {
      from.reportKey("the legend has this character twice, typed in two ways. Keep one.");
    } else if (Array.isArray(meaning)) {
      meanings.set(
        character,
        meaning.map((one, index) => ({ thing: thingOf(one), from: from.at(index) })),
      );
    } else meanings.set(character, meaning === null ? [] : [{ thing: thingOf(meaning), from }]);
  }
  if (!meanings.has(" ")) meanings.set(" ", []);
  return meanings;
}

function addRows(
  layout: Layout,
  { width }: Size,
  rows: readonly string[][],
  meanings: Legend,
  at: Place,
): void {
  const unknown = new Set<string>();
  for (const [row, characters] of rows.entries()) {
    const place = at.at(row);
    if (characters.length !== width) {
      const column = Math.min(width, characters.length);
      const fault = characters.length < width ? "is missing" : "is one too many";
      place.report(
        `this row has ${characters.length} cells, not ${width}: ${cellName({ column, row })} ${fault}.`,
      );
    }
    for (const [column, character] of characters.slice(0, width).entries()) {
      const things = meanings.get(character);
      for (const { thing, from } of things ?? []) layout.add(thing, column, row, from, place);
      if (things || unknown.has(character)) continue;
      unknown.add(character);
      place.report(`${cellName({ column, row })}: ${notInLegend(character, meanings)}`);
    }
  }
}

function notInLegend(character: string, meanings: Legend): string {
  const code = (character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
  const hint = /^[\s\p{C}]/u.test(character) ? ` It is the invisible U+${code}.` : "";
  return unknownName("character", character, meanings.keys()) + hint;
}

function addPlacement(layout: Layout, size: Size, entry: PlacementData, place: Place): void {
  const { at, atSpawnPoint, from = at, to = at } = entry;
  const ways = [at, entry.from ?? entry.to, atSpawnPoint].filter((way) => way !== undefined);
  if (ways.length === 1 && atSpawnPoint !== undefined) return;
  if (ways.length !== 1 || !from || !to) {
    place.report('expected one of "at", "from" with "to", and "atSpawnPoint".');
    return;
  }
  const outside = outsideProblem(size, ...from) ?? outsideProblem(size, ...to);
  if (outside) {
    place.report(outside);
    return;
  }
  const thing = thingOf(entry);
  for (let row = Math.min(from[1], to[1]); row <= Math.max(from[1], to[1]); row++) {
    for (let column = Math.min(from[0], to[0]); column <= Math.max(from[0], to[0]); column++) {
      layout.add(thing, column, row, place);
    }
  }
}

/** A range that leaves the map is refused for that, so it counts for nothing here. */
function areaOf({ from, to }: PlacementData, size: Size): number {
  if (!from || !to || outsideProblem(size, ...from) || outsideProblem(size, ...to)) return 0;
  return (Math.abs(from[0] - to[0]) + 1) * (Math.abs(from[1] - to[1]) + 1);
}

function thingOf(written: string | PlacementData): Thing {
  if (typeof written === "string") return { prefab: written };
  const { spawnPoint, at, from, to, atSpawnPoint, ...thing } = written;
  if (spawnPoint === undefined) return thing;
  return { ...thing, components: { ...thing.components, SpawnPoint: { name: spawnPoint } } };
}
