import { gzipSync } from "node:zlib";
import { FileError } from "tickloom";
import { TiledObject } from "tickloom/components/tiled";
import { expect, test } from "vitest";
import { layer, objects, playMap, properties, type Setting, tileset, tmx } from "./support.ts";

const scene = { prefabs: { coin: { components: { Circle: {}, Collider: {} } } } };
const coin = (values: Record<string, unknown>) =>
  tmx(objects(`<object type="coin">${properties(values)}</object>`));
const packed = (compression: string, bytes: Uint8Array, width = 2, height = 1) =>
  tmx(
    `${tileset()}<layer width="${width}" height="${height}"><data encoding="base64" compression="${compression}">${Buffer.from(bytes).toString("base64")}</data></layer>`,
  );
const groups = (depth: number) => tmx("<group>".repeat(depth) + "</group>".repeat(depth));
const tmj = (layers: object[]) => ({
  ...{ orientation: "orthogonal", width: 1, height: 1, tilewidth: 1, tileheight: 1 },
  layers,
});

async function refusalOf(map: string | object, setting: Setting = {}) {
  const thrown = await playMap(map, { scene, ...setting }).catch((error) => error);
  expect(thrown).toBeInstanceOf(FileError);
  return (thrown as FileError).message;
}

test.each([
  [{ orientation: "triangular" }, /^level.tmx:2:1: orientation: .*"triangular"/],
  [{ orientation: "staggered", staggeraxis: "z" }, /^level.tmx:2:1: staggeraxis: /],
  [{ orientation: "hexagonal", hexsidelength: 20 }, /side of 20 is longer than its cell's 16/],
  [{ orientation: "oblique", skewx: 16, skewy: 16 }, /flattens the cells/],
])("a map of %j is refused with the cause", async (attributes, message) => {
  expect(await refusalOf(tmx("", attributes))).toMatch(message);
});

test.each([
  ["version 1 of Tiled's formats, not 2.0", tmx("", { version: "2.0" })],
  ["entity declarations", '<!DOCTYPE map [<!ENTITY a "b">]><map/>'],
])("what is not supported is named: %s", async (message, map) => {
  expect(await refusalOf(map)).toContain(message);
});

test.each([
  ['the map "level.tmx" is empty', ""],
  ["neither XML nor a JSON object", "PK"],
  ["ends before its elements are closed", tmx(layer([[0]])).split("</data>")[0]],
  ['expected a Tiled map, not a "tileset"', tileset()],
  ["column 1, row 0 has the tile 9, which is in no tileset", tmx(tileset() + layer([[1, 9]]))],
  ["has 3 cells, but its width and height call for 4", tmx(layer([[0, 0], [0]]))],
  ["cell 1 should be a tile's number, not -1", tmx(layer([[0, -1]]))],
  ["the gzip data is damaged", packed("gzip", gzipSync(new Uint8Array(8)).subarray(0, 12))],
  ["the zlib data is damaged", packed("zlib", new Uint8Array(9).fill(7))],
  ["the zstd data is damaged", packed("zstd", new Uint8Array(30).fill(7))],
  ['unknown choice "lzma"', packed("lzma", new Uint8Array(8))],
  [
    "was 64 pixels wide and is now 32",
    tmx(tileset().replace("<image", '<image width="64"') + layer([[1]])),
  ],
  ['cannot read the template "gone.tx"', tmx(objects('<object template="gone.tx"/>'))],
  ['Did you mean "multiply"?', tmx(layer([[0]], 'mode="multiplie"'))],
  [
    "cannot read the embedded image",
    tmx("<imagelayer><image><data>AA==</data></image></imagelayer>"),
  ],
  ['Did you mean "coin"?', tmx(objects('<object type="coim"/>'))],
  ['Did you mean "trigger"?', coin({ triger: true })],
  ['could mean "Circle.radius" or "Collider.radius"', coin({ radius: 2 })],
  ["the map has no object 7", coin({ partOf: ["object", 7] })],
  ['"solid" must be a bool property', coin({ solid: "yes" })],
])("a mistake is named: %s", async (message, map) => {
  expect(await refusalOf(map)).toContain(message);
});

test("a value that does not fit its field is reported at its line of the map", async () => {
  expect(await refusalOf(coin({ outline: "thick" }))).toMatch(/^level\.tmx:4:\d+: .*"thick"/);
});

test('"unknown": "keep" lets classes and properties through', async () => {
  const map = tmx(objects(`<object type="gem">${properties({ worth: 3 })}</object>`));
  const { world } = await playMap(map, { options: { unknown: "keep" } });
  expect(world.read(world.only(TiledObject), TiledObject)).toMatchObject({
    class: "gem",
    data: "level/1",
  });
});

test("a grid needs its plugin, and its objects must be on it", async () => {
  const options = { grid: true };
  expect(await refusalOf(tmx(""), { options })).toContain('needs "grid" among');
  const outside = tmx(objects('<object x="70" y="1"/>'));
  expect(await refusalOf(outside, { options, scene: { plugins: ["grid", "tiled"] } })).toContain(
    "reaches column 4, row 0, outside the map's 4 by 2 cells",
  );
});

const fullOfTiles = () => gzipSync(new Uint8Array(new Uint32Array(4097 * 1024).fill(1).buffer));
test.each<[string, () => string | object]>([
  ["limit of 16777216 cells", () => packed("gzip", new Uint8Array(), 100_000, 100_000)],
  ["limit of 4194304 tiles", () => packed("gzip", fullOfTiles(), 4097, 1024)],
  ["has more cells", () => packed("gzip", gzipSync(new Uint8Array(8_000_000)))],
  [
    "has far more cells",
    () => packed("zstd", Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, 1, 0, 0)),
  ],
  [
    "limit of 100000 objects",
    () => tmj([{ type: "objectgroup", objects: Array(100_001).fill({}) }]),
  ],
  ["limit of 1024 layers", () => tmx("<group/>".repeat(1025))],
  ["groups nest deeper than the limit of 16", () => groups(17)],
  ["elements nest deeper than the limit of 64", () => groups(5000)],
])("past a limit, a map is refused: %s", async (message, map) => {
  expect(await refusalOf(map())).toContain(message);
});

test("a map right at the limits of nesting and layers loads", async () => {
  for (const map of [groups(16), tmx("<group/>".repeat(1024))]) {
    expect((await playMap(map)).world.entityCount).toBe(0);
  }
});
