// Several maps at once, worlds, and which files are read.
import { Collider } from "tickloom/components/collision";
import { Camera, Images, Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { TiledData } from "tickloom/components/tiled";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";
import {
  blank,
  type Files,
  layer,
  objects,
  playMap,
  properties,
  spritesOf,
  tileset,
  tmx,
} from "./support.ts";

const doors = (link: unknown) =>
  tmx(
    objects(
      '<object id="1" name="door" x="8" y="8"/>',
      `<object id="2" x="1">${properties({ "Collider.partOf": link })}</object>`,
    ),
  );

function playWith(tiled: unknown, files: Files, entities: object[] = []) {
  const scene = { plugins: ["tiled"], tiled, entities };
  const listFolder = async (folder: string) =>
    Object.keys(files).flatMap((path) => path.match(`^${folder}/([^/]+)$`)?.[1] ?? []);
  const host = hostWith({ "game.scene.json": scene, "tiles.png": blank(32, 32), ...files });
  return play("game.scene.json", { host: { ...host, listFolder } });
}

test("two maps may each have a door, and each map's links lead to its own", async () => {
  const files = { "a.tmx": doors(["object", 1]), "b.tmx": doors("door") };
  const { world } = await playWith(["a.tmx", { map: "b.tmx", left: 64 }], files);
  const [a, b] = ["a/door", "b/door"].map((name) => world.named(name));
  expect([a, b].map((id) => world.read(id, Position).x)).toEqual([8, 72]);
  expect(Array.from(world.query(Collider), (id) => world.read(id, Collider).partOf)).toEqual([
    a,
    b,
  ]);
});

test("maps whose files have one name are numbered, and a chosen name is used once", async () => {
  const world = { maps: [{ fileName: "a.tmx" }] };
  const files = { "a.tmx": doors("door"), "b/a.tmx": doors("door"), "w.world": world };
  const engine = await playWith(["a.tmx", "b/a.tmx", "w.world", "w.world"], files);
  const names = ["a", "a#2", "a#3", "a#4"].map((map) => `${map}/door`);
  expect(new Set(names.map((name) => engine.world.named(name)).filter(Boolean)).size).toBe(4);
  await expect(playWith(["a.tmx", { map: "b/a.tmx", name: "a" }], files)).rejects.toThrow(
    'two maps are called "a"',
  );
});

test("an entity of the scene's own keeps its name", async () => {
  const { world } = await playWith("a.tmx", { "a.tmx": doors(["object", 1]) }, [{ name: "door" }]);
  expect(world.has(world.named("door"), Position)).toBe(false);
  expect(world.read(world.named("a/door"), Position)).toEqual({ x: 8, y: -8 });
});

const room = tmx(`<tileset firstgid="1" source="../cave.tsx"/>${layer([[1]])}`);
const rooms = (world: object, ...names: string[]) => ({
  "maps/all.world": { type: "world", ...world },
  "cave.tsx": tileset("", ""),
  ...Object.fromEntries(names.map((name) => [`maps/${name}`, room])),
});

test("a world places its maps, shares their pictures and frames them all", async () => {
  const maps = [
    { fileName: "a.tmx", x: -64, y: 0 },
    { fileName: "b.tmx", x: 64, y: 32 },
  ];
  const files = rooms({ maps, properties: [{ name: "act", value: 2 }] }, "a.tmx", "b.tmx");
  const { world } = await playWith({ map: "maps/all.world", scale: 2, left: 1000 }, files);
  expect(spritesOf(world)).toEqual(["0 at 888,-16", "0 at 1144,-80"]);
  expect(world.table(Images).names).toEqual(["all.world/cave"]);
  expect(world.resource(Camera)).toMatchObject({ x: 1064, y: -64, width: 384, height: 128 });
  expect(world.table(TiledData).names).toEqual(["a", "all.world", "b"]);
  expect(world.table(TiledData).get("all.world").properties).toEqual({ act: 2 });
});

test("a world's patterns place the maps in its folder by their names", async () => {
  const regexp = String.raw`room_(-?\d+)_(\d+)\.tmx`;
  const patterns = [{ regexp, multiplierX: 64, multiplierY: 32, offsetY: 100 }];
  const files = rooms({ patterns }, "room_2_0.tmx", "room_-1_01.tmx", "room_3_0.tmx~", "other.tmx");
  const { world } = await playWith("maps/all.world", files);
  expect(spritesOf(world)).toEqual(["0 at -56,-140", "0 at 136,-108"]);
});

test.each([
  ["the world has no maps. No file in its folder", { patterns: [{ regexp: "(a)(b)" }] }],
  ["two groups in brackets, for x and y, and this has 1", { patterns: [{ regexp: "(a)" }] }],
  ["patterns[0].regexp: Invalid regular expression", { patterns: [{ regexp: "(" }] }],
  ['maps[0]: cannot read the map "maps/gone.tmx"', { maps: [{ fileName: "gone.tmx" }] }],
  ["limit of 4096 maps", { maps: Array(4097).fill({ fileName: "a.tmx" }) }],
])("a mistake in a world is named: %s", async (message, world) => {
  await expect(playWith("maps/all.world", rooms(world))).rejects.toThrow(message);
});

/** Each picture that is read, with the most reads that were under way at once. */
async function readsOf(content: string) {
  const frame = '<animation><frame tileid="98" duration="9"/></animation>';
  const tiles = Array.from(
    { length: 100 },
    (_, id) => `<tile id="${id}"><image source="${id}.png"/>${id === 99 ? frame : ""}</tile>`,
  );
  const collection = `<tileset firstgid="1" tilewidth="1" tileheight="1">${tiles.join("")}</tileset>`;
  const host = hostWith({ "level.tmx": tmx(collection + tileset("", 'firstgid="101"') + content) });
  const pictures: string[] = [];
  let [open, most] = [0, 0];
  const readFile = async (path: string) => {
    if (!path.endsWith(".png")) return host.readFile?.(path) as Promise<Uint8Array>;
    pictures.push(path);
    most = Math.max(most, ++open);
    await new Promise((done) => setTimeout(done));
    open--;
    return blank(1, 1);
  };
  await play(
    { plugins: ["tiled"], tiled: "level.tmx", entities: [] },
    { host: { ...host, readFile } },
  );
  return { pictures: pictures.sort(), most };
}

test("only the pictures in use are read, each once and side by side", async () => {
  expect(await readsOf(layer([[8, 8]]))).toEqual({ pictures: ["7.png"], most: 1 });
  const image = '<imagelayer><image source="sky.png"/></imagelayer>';
  expect(
    await readsOf(layer([[1, 100]]) + objects('<object gid="1"/><object gid="3"/>') + image),
  ).toEqual({
    pictures: ["0.png", "2.png", "98.png", "99.png", "sky.png"],
    most: 5,
  });
  const all = await readsOf(layer([Array.from({ length: 100 }, (_, id) => id + 1)]));
  expect([all.pictures.length, all.most]).toEqual([100, 32]);
});

test("a tileset or a hidden picture that is gone matters only if it would be drawn", async () => {
  const sketch = '<imagelayer visible="0"><image source="sketch.png"/></imagelayer>';
  const mapOf = (...gids: number[]) =>
    tmx(`${tileset()}<tileset firstgid="5" source="gone.tsx"/>${sketch}${layer([gids])}`);
  expect(spritesOf((await playMap(mapOf(1))).world)).toEqual(["0 at 8,-8"]);
  await expect(playMap(mapOf(5, 6))).rejects.toThrow(
    /^[^\n]*tilesets\[1\].source: cannot read the tileset "gone.tsx": no such file$/,
  );
});

test("an Aseprite picture comes from the PNG beside it", async () => {
  const mapOf = (image: string) => tmx(tileset("", 'firstgid="1"', image) + layer([[1]]));
  const { world } = await playMap(mapOf("tiles.aseprite"));
  expect(world.table(Images).get("level/cave").file).toBe("./tiles.png");
  await expect(playMap(mapOf("a.ase"))).rejects.toThrow('Export "a.ase" as a PNG, to "a.png".');
});

test("a picture may be embedded in XML or in JSON", async () => {
  const base64 = blank(32, 16).toString("base64");
  const file = `data:image/png;base64,${base64}`;
  const image = `<image format="png"><data encoding="base64">\n ${base64}\n</data></image>`;
  const xml = tmx(tileset().replace(/<image.*?>/, image) + layer([[2]]));
  const json = {
    ...{ orientation: "orthogonal", width: 1, height: 1, tilewidth: 1, tileheight: 1 },
    layers: [{ type: "imagelayer", image: file }],
  };
  for (const map of [xml, json]) {
    const images = (await playMap(map)).world.table(Images);
    expect(images.get(images.names[0])).toMatchObject({ file, width: 32, height: 16 });
  }
});

test("the marks of Tiled's own automapping tileset are left out", async () => {
  const marks = '<tileset firstgid="5" source=":/automap-tiles.tsx"/>';
  const { world } = await playMap(tmx(tileset() + marks + layer([[1, 6]])));
  expect(world.query(Sprite).length).toBe(1);
});
