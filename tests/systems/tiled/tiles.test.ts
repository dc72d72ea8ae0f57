import { deflateSync, gzipSync } from "node:zlib";
import { Camera, Frames, Images, Sprite } from "tickloom/components/graphics";
import { describe, expect, test } from "vitest";
import {
  blank,
  FLIP_X,
  layer,
  objects,
  playMap,
  properties,
  spritesOf,
  tileset,
  tmx,
} from "./support.ts";

describe("every encoding gives the same tiles", () => {
  const row = [1, 0, 2, FLIP_X + 3, 4, 0, 0, 1];
  const cells = [...row, ...row, ...row, ...row];
  const bytes = Buffer.from(Uint32Array.from(cells).buffer);
  const packings = Object.entries({
    "": bytes.toString("base64"),
    gzip: gzipSync(bytes).toString("base64"),
    zlib: deflateSync(bytes).toString("base64"),
    // From `zstd -19`, since Node 20 cannot write it.
    zstd: "KLUv/QRo3QAAYgEECPA5/y8npUwp6moaFarqAQIAPdQkNhAGz3+5mg==",
  });
  const expected = [-8, -24, -40, -56].flatMap((y) =>
    ["0 at 8", "1 at 40", "2x at 56", "3 at 72", "0 at 120"].map((tile) => `${tile},${y}`),
  );
  const size = { width: 8, height: 4 };

  describe.each([false, true])("infinite: %s", (infinite) => {
    test.each([
      ["", cells.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("\n")],
      ['encoding="csv"', cells.join()],
      ...packings.map(([name, text]) => [`encoding="base64" compression="${name}"`, text]),
    ])("tmx %s", async (attributes, text) => {
      const held = infinite ? `<chunk x="0" y="0" width="8" height="4">\n${text}\n</chunk>` : text;
      const data = `<layer width="8" height="4"><data ${attributes}>\n  ${held}\n </data></layer>`;
      const { world } = await playMap(tmx(tileset() + data, { ...size, infinite: +infinite }));
      expect(spritesOf(world)).toEqual(expected);
    });

    test.each<[object, unknown]>([
      [{}, cells],
      ...packings.map(([compression, text]): [object, string] => [
        { encoding: "base64", compression },
        text,
      ]),
    ])("tmj %j", async (coding, data) => {
      const held = infinite ? { chunks: [{ x: 0, y: 0, ...size, data }] } : { data };
      const tile = { tilewidth: 16, tileheight: 16 };
      const map = {
        ...{ type: "map", orientation: "orthogonal", infinite, ...size, ...tile },
        tilesets: [{ firstgid: 1, image: "tiles.png", ...tile }],
        layers: [{ type: "tilelayer", ...size, ...coding, ...held }],
      };
      const { world } = await playMap(map, { options: { map: "level.tmj" } });
      expect(spritesOf(world)).toEqual(expected);
    });
  });
});

test("an infinite map reaches left of and above the origin, and the camera frames its tiles", async () => {
  const chunk = (x: number, y: number, cells: string) =>
    `<chunk x="${x}" y="${y}" width="2" height="2">${cells}</chunk>`;
  const ground = `<layer><data encoding="csv">${chunk(2, 0, "2,0,0,0")}${chunk(-2, -2, "0,0,0,1")}</data></layer>`;
  const empty = '<layer width="4" height="2"><data encoding="csv"/></layer>';
  const { world } = await playMap(tmx(tileset() + ground + empty, { infinite: 1 }));
  expect(spritesOf(world)).toEqual(["0 at -8,8", "1 at 40,-8"]);
  expect(world.resource(Camera)).toMatchObject({ x: 16, y: 0, width: 64, height: 32 });
});

test("groups pass on their offset, opacity, tint and visibility", async () => {
  const inner = `<group offsetx="1" opacity="0.5">${layer([[1]], 'offsety="3" tintcolor="#ff80ff"')}</group>`;
  const outer = `<group offsetx="10" offsety="20" opacity="0.5" tintcolor="#00ffff">${inner}</group>`;
  const hidden = `<group visible="0">${layer([[2]])}</group>`;
  const { world } = await playMap(tmx(tileset() + outer + hidden));
  expect(spritesOf(world)).toEqual(["0 at 19,-31"]);
  expect(world.read(world.only(Sprite), Sprite)).toMatchObject({ opacity: 0.25, tint: "#0080ff" });
});

test("layers stack around the lowest object layer, unless a property says otherwise", async () => {
  const chosen = layer([[4]], "", properties({ layer: ["int", -3] }));
  const content = [layer([[1]]), layer([[2]]), objects(), layer([[3]]), chosen].join("");
  const { world } = await playMap(tmx(tileset() + content));
  const layers = Array.from(world.query(Sprite), (id) => world.read(id, Sprite).layer);
  expect(layers).toEqual([-20, -10, 10, -3]);
});

test("with margin 1 and spacing 2, the last row's tiles are exact", async () => {
  const map = tmx(tileset("", 'firstgid="1" margin="1" spacing="2"') + layer([[7, 9]]));
  const { world } = await playMap(map, { files: { "tiles.png": blank(54, 54) } });
  const frame = (id: number) => world.table(Frames).get(`level/cave/${id}`);
  expect(frame(6)).toMatchObject({ x: 1, y: 37, width: 16, height: 16 });
  expect(frame(8)).toMatchObject({ x: 37, y: 37, width: 16, height: 16 });
});

describe("a map and its tileset in different folders", () => {
  const map = tmx(`<tileset firstgid="1" source="../sets/洞窟 é.tsx"/>${layer([[1]])}`);
  const options = { map: "maps/level.tmx" };
  const files = { "sets/洞窟 é.tsx": tileset("", "", "art/rock.png") };

  test("find the image from the tileset", async () => {
    const decoy = { "maps/art/rock.png": blank(16, 16) };
    const all = { ...files, ...decoy, "sets/art/rock.png": blank(32, 32) };
    const { world } = await playMap(map, { options, files: all });
    const image = world.table(Images).get("level/cave");
    expect(image).toMatchObject({ file: "./sets/art/rock.png", width: 32 });
  });

  test("name the file that is missing, and who asked for it", async () => {
    await expect(playMap(map, { options })).rejects.toThrow(
      /maps\/level.tmx:3:1: .*cannot read the tileset "sets\/洞窟 é.tsx"/,
    );
    await expect(playMap(map, { options, files })).rejects.toThrow(
      /sets\/洞窟 é.tsx:1:1: .*cannot read the image "sets\/art\/rock.png"/,
    );
  });
});

test("tiles count through several tilesets, and a large one stands on its cell's corner", async () => {
  const trees = {
    type: "tileset",
    ...{ name: "trees", tilewidth: 32, tileheight: 48, tileoffset: { x: -8, y: 2 } },
    tiles: [{ id: 7, image: "oak.png" }],
  };
  const map = tmx(`${tileset()}<tileset firstgid="5" source="trees.tsj"/>${layer([[4, 12]])}`);
  const { world } = await playMap(map, { files: { "trees.tsj": trees, "oak.png": blank(32, 48) } });
  expect(spritesOf(world)).toEqual(["3 at 8,-8", "7 at 24,6"]);
});

test("the render order is the order of ids", async () => {
  const content =
    tileset() +
    layer([
      [1, 2],
      [3, 4],
    ]);
  const { world } = await playMap(tmx(content, { renderorder: "left-up" }));
  expect(spritesOf(world).map(([tile]) => tile)).toEqual(["3", "2", "1", "0"]);
});

test("an animated tile shows each frame for its time", async () => {
  const frames = '<frame tileid="2" duration="100"/><frame tileid="3" duration="200"/>';
  const animated = tileset(`<tile id="0"><animation>${frames}</animation></tile>`);
  const engine = await playMap(tmx(animated + layer([[1]])), { scene: { tickRate: 10 } });
  const shown = [0, 1, 1, 1].map((ticks) => engine.step(ticks) && spritesOf(engine.world)[0][0]);
  expect(shown.slice(1)).toEqual(["3", "3", "2"]);
});

test("an image layer hangs from its offset, and scale and origin move the whole map", async () => {
  const picture = '<imagelayer name="sky" offsetx="4"><image source="tiles.png"/></imagelayer>';
  const map = tmx(tileset() + picture + layer([[1]]), { backgroundcolor: "#102030" });
  const options = { scale: 0.5, left: 100, top: 50, camera: "limit" } as const;
  const { world } = await playMap(map, { options });
  expect(spritesOf(world)).toEqual(["sky image at 110,42", "0 at 104,46"]);
  const limits = { left: 100, right: 132, bottom: 34, top: 50, background: "#102030" };
  expect(world.resource(Camera)).toMatchObject(limits);
});
