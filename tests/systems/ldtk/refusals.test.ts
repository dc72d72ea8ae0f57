import { readScene } from "tickloom";
import { expect, test } from "vitest";
import { hostWith } from "../../support/play.ts";
import {
  entities,
  entity,
  fields,
  hostOf,
  intGrid,
  level,
  playProject,
  project,
  type Setting,
  TILESET,
  tile,
  tiles,
} from "./support.ts";

const of = (layers: object[], more = {}) => project([level("Start", layers)], more);
const door = (more = {}) => of([entities([entity("Door", 0, 0, more)])]);
const DOORS = { scene: { prefabs: { door: { components: { Collider: {} } } } } };
const twice = { identifier: "", levels: [level("Gate", [])] };

test.each<[string, object | string, Setting, string | RegExp]>([
  [
    "a missing project",
    {},
    { scene: { ldtk: "no.ldtk" } },
    'ldtk: cannot read the project "no.ldtk"',
  ],
  ["an empty file", " ", {}, 'the project "world.ldtk" is empty. Save it with LDtk.'],
  ["a file cut short", JSON.stringify(of([])).slice(0, 60), {}, /^world.ldtk:1:\d+: /],
  ["other JSON", { entities: [] }, {}, "this is no LDtk project"],
  ["a level's own file", level("A", []), {}, "this is one level. Name its project"],
  ["a newer version", of([], { jsonVersion: "2.0.0" }), {}, "not 2.0.0. Update Tickloom."],
  ["a very old version", of([], { jsonVersion: "0.4.0" }), {}, "Save it with a newer LDtk."],
  ["no levels", project([]), {}, "the project has no levels."],
  [
    "an unknown level",
    of([]),
    { options: { level: "Strat" } },
    /ldtk.level: unknown level "Strat". Did you mean "Start"\?/,
  ],
  ["an unknown world", of([]), { options: { world: "Moon" } }, 'ldtk.world: unknown world "Moon"'],
  [
    "a level in two worlds",
    project([], { worlds: ["A", "B"].map((identifier) => ({ ...twice, identifier })) }),
    { options: { level: "Gate" } },
    'Write "A/Gate" or "B/Gate".',
  ],
  [
    "a missing level file",
    project([level("A", null, { externalRelPath: "w/A.ldtkl" })]),
    {},
    'levels[0].externalRelPath: cannot read the level "w/A.ldtkl"',
  ],
  [
    "an unknown layer",
    of([tiles([])]),
    { options: { layers: { Tile: {} } } },
    'Did you mean "Tiles"?',
  ],
  [
    "an unknown value",
    of([intGrid([[1]])]),
    { options: { layers: { Ground: { solid: ["rok"] } } } },
    'solid[0]: unknown IntGrid value "rok". Did you mean "rock"?',
  ],
  [
    "a misspelt option of a layer",
    of([intGrid([[1]])]),
    { options: { layers: { Ground: { visble: false } } } },
    'Did you mean "visible"?',
  ],
  [
    "too few values",
    of([intGrid([[1]], { __cWid: 2 })]),
    {},
    "expected 2 values, for 2 by 1 cells, not 1.",
  ],
  ["a value that is no number", of([intGrid([["x" as never]])]), {}, "intGridCsv[0]: expected"],
  [
    "too many cells",
    of([intGrid([[1]], { __cWid: 1e6, __cHei: 1e6 })]),
    {},
    "more than the limit of 16777216 cells",
  ],
  ["too many layers", of(Array(1025).fill(tiles([]))), {}, "more than the limit of 1024 layers"],
  [
    "too many entities",
    { ...of([entities([])]), levels: [level("A", [entities(Array(100_001).fill(0))])] },
    {},
    "more than the limit of 100000 objects",
  ],
  [
    "a missing picture",
    of([tiles([tile(0, 0, 0)])], { tilesets: [{ ...TILESET, relPath: "no.png" }] }),
    {},
    'defs.tilesets[0].relPath: cannot read the image "no.png"',
  ],
  [
    "an Aseprite file",
    of([tiles([tile(0, 0, 0)])], { tilesets: [{ ...TILESET, relPath: "art/a.aseprite" }] }),
    {},
    'Export "art/a.aseprite" as a PNG, to "art/a.png".',
  ],
  [
    "a tile outside its picture",
    of([tiles([tile(9, 0, 0)])]),
    {},
    'gridTiles[0].src: the tileset "Cave" has no tile at 16,64',
  ],
  [
    "an entity with no prefab",
    door(),
    {},
    /entityInstances\[0\]: .*"Door".*"unknown": "keep" beside "project"/,
  ],
  [
    "a field that sets nothing",
    door(fields({ triger: ["Bool", true] })),
    DOORS,
    'Did you mean "trigger"?',
  ],
  [
    "a field of the wrong type",
    door(fields({ trigger: ["String", "yes"] })),
    DOORS,
    /^world.ldtk:1:\d+: .*"yes"/,
  ],
  [
    "a reference to nothing",
    door(fields({ partOf: ["EntityRef", { entityIid: "x", levelIid: "iid-Start" }] })),
    DOORS,
    "the map has no object x.",
  ],
])("%s is refused", async (_, data, setting, message) => {
  await expect(playProject(data, setting)).rejects.toThrow(message);
});

test("a fragment must name a level", async () => {
  await expect(readScene("game.scene.json#Strat", hostOf(of([])))).rejects.toThrow(
    'Did you mean "Start"?',
  );
  const host = hostWith({ "a.scene.json": { entities: [] }, "#1.scene.json": { entities: [] } });
  await expect(readScene("a.scene.json#Cave", host)).rejects.toThrow(
    'it has no levels, so "#Cave" names nothing.',
  );
  expect((await readScene("#1.scene.json", host)).path).toBe("#1.scene.json");
});
