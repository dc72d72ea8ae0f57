import { readScene, sceneSchema } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { suggestAt } from "../../../apps/workbench/editor/suggestions.ts";

const scene = await readScene(
  { plugins: ["grid"], prefabs: { wall: {} }, entities: [{ name: "sun" }] },
  nodeHost,
);
const vocabulary = { schema: sceneSchema(scene.catalogue), scene, plugins: ["grid", "tiled"] };

/** The cursor is at the "|". */
const suggest = (marked: string) =>
  suggestAt(marked.replace("|", ""), marked.indexOf("|"), vocabulary);
const words = (marked: string) => suggest(marked).options.map(({ text }) => JSON.parse(text));
const inEntity = (text: string) =>
  `{ // a scene\n"entities": [{}, { "components": { ${text} } }] }`;

test("keys come from the scene's plugins, less those that are written", () => {
  expect(words('{ "entities": [], | }')).toEqual(expect.arrayContaining(["grid", "prefabs"]));
  expect(words('{ |, "entities": [] }')).not.toContain("entities");
  expect(words(inEntity('"Wa|"'))).toContain("Wall");
  expect(words(inEntity("Bal|"))).not.toContain("Ballistic");
  expect(words(inEntity('"Position": { "x": 1, "| }'))).toEqual(["y"]);
  expect(words(inEntity('"Position": { "x": { | } }'))).toEqual(["between", "pick", "each"]);
  expect(words(inEntity('"constructor": { | }'))).toEqual([]);
});

test("a new key brings its default, and one that is retyped keeps its value", () => {
  expect(suggest(inEntity('"Wall": { b| }')).options).toEqual([
    { text: '"blocks"', value: "255", detail: "255" },
  ]);
  const retyped = '{ "se|ad": 3 }';
  expect(suggest(retyped)).toMatchObject({ from: 2, to: 8 });
  expect(suggest(retyped).options.every(({ value }) => value === undefined)).toBe(true);
});

test("values are an enum's names, or the scene's prefabs, entities and plugins", () => {
  expect(words(inEntity('"Tunnel": { "direction": "|" }'))).toEqual([
    "up",
    "right",
    "down",
    "left",
  ]);
  expect(words(inEntity('"Parent": { "entity": | }'))).toEqual(["sun", null]);
  expect(words('{ "entities": [{ "enabled": t| }] }')).toEqual([true, false]);
  expect(words('{ "entities": [{ "prefab": "w|')).toEqual(["wall"]);
  expect(words('{ "grid": { "legend": { "#": "|" } } }')).toContain("wall");
  expect(words('{ "plugins": ["grid", "|"] }')).toEqual(["grid", "tiled"]);
});
