import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  layer,
  objects,
  properties,
  tileset,
  tmx,
} from "../systems/tiled/support.ts";
import { compareMaps } from "../tmxrasterizer/compare.ts";
import { sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();

/** Blocks of four pixels, no two alike. The first is pure blue. */
function sheet() {
  const image = new PNG({ width: 32, height: 32 });
  for (let at = 0; at < 32 * 32; at++) {
    const [x, y] = [(at % 32) >> 2, at >> 7];
    image.data.set([x * 36, y * 36, (x + y) % 2 ? 40 : 255, 255], at * 4);
  }
  return PNG.sync.write(image);
}

const embedded = `<tile id="0"><image format="png"><data encoding="base64">${sheet().toString("base64")}</data></image></tile>`;
/** Its tiles are larger than its cells, so the picture shows their order too. */
const slanted = (attributes: object) =>
  tmx(
    tileset() +
      layer([
        [1, 2 + FLIP_X, 3, 4],
        [4 + FLIP_Y, 0, 2, 1],
      ]),
    { tilewidth: 14, tileheight: 10, ...attributes },
  );
const FILES = {
  "diamonds.tmx": slanted({ orientation: "isometric" }),
  "hexagons.tmx": slanted({
    orientation: "hexagonal",
    hexsidelength: 6,
    staggeraxis: "x",
    staggerindex: "even",
  }),
  "tiles.png": sheet(),
  "room_0_1.tmx": tmx(
    `${tileset('<tileoffset x="3" y="-2"/>').replace("<image", '<image trans="0000ff"')}
    <tileset firstgid="5" tilewidth="32" tileheight="32">${embedded}</tileset>
    <imagelayer offsetx="5" offsety="-20" repeatx="1"><image source="tiles.png"/></imagelayer>
    <group offsetx="-7">${layer([[1, 2 + FLIP_X, 3 + FLIP_Y + FLIP_DIAGONAL, 5]], 'offsety="9"')}</group>`,
  ),
  "room_2_0.tmx": tmx(
    `${tileset()}${layer([[1, 2]], 'opacity="0.5" tintcolor="#ff8040"')}${objects(
      `<object id="1" gid="${2 + FLIP_X}" x="20.5" y="30" width="40" height="24" rotation="25"/>`,
      '<object id="2" x="4" y="4" width="20" height="20"/>',
    )}`,
  ),
  "rooms.world": JSON.stringify({
    patterns: [
      { regexp: String.raw`room_(\d)_(\d)`, multiplierX: 50, multiplierY: 70, offsetX: -9 },
    ],
  }),
  // Tiled takes no notice of the property, so the comparison must.
  "unlike.tmx": tmx(
    tileset() + objects(`<object id="1" gid="1" y="16">${properties({ flipX: true })}</object>`),
  ),
};

test("maps and a world are drawn as tmxrasterizer draws them", async () => {
  const folder = mkdtempSync(join(tmpdir(), "tickloom-own-maps-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content);
  const results = [];
  for await (const result of compareMaps(await show(sceneOf([])), folder)) results.push(result);
  expect(
    results.map(({ map, verdict }) => `${map} ${verdict}`),
    JSON.stringify(results),
  ).toEqual([
    "diamonds.tmx exact",
    "hexagons.tmx exact",
    "room_0_1.tmx exact",
    "room_2_0.tmx close",
    "unlike.tmx differs",
    "rooms.world close",
  ]);
});
