import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { afterAll, expect, test } from "vitest";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, layer, objects, tmx } from "../systems/tiled/support.ts";
import { difference, ourPicture, theirPicture } from "../tmxrasterizer/pictures.ts";
import { sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();
const folder = mkdtempSync(join(tmpdir(), "tickloom-orientations-"));
afterAll(() => rmSync(folder, { recursive: true }));

const TURN_120 = 0x1000_0000;
/** The room of each map in a picture of many. */
const ROOM = 176;

/** Four opaque tiles with no symmetry, so that a wrong order, flip or turn shows. */
function sheet(width: number, height: number) {
  const picture = new PNG({ width: 4 * width, height });
  for (let at = 0; at < 4 * width * height; at++) {
    const [tile, x, y] = [Math.floor(at / width) % 4, at % width, Math.floor(at / width / 4)];
    picture.data.set([tile * 80, x < width / 3 ? 250 : 20, y < height / 4 ? 230 : 60, 255], at * 4);
  }
  return PNG.sync.write(picture);
}
writeFileSync(join(folder, "flat.png"), sheet(16, 12));
writeFileSync(join(folder, "tall.png"), sheet(20, 26));

const TILESETS = `
<tileset firstgid="1" name="flat" tilewidth="16" tileheight="12"><image source="flat.png"/></tileset>
<tileset firstgid="5" name="tall" tilewidth="20" tileheight="26"><tileoffset x="-2" y="3"/><image source="tall.png"/></tileset>`;

const SHAPES = [
  { orientation: "isometric" },
  ...["x", "y"].flatMap((staggeraxis) =>
    ["odd", "even"].flatMap((staggerindex) => [
      { orientation: "staggered", staggeraxis, staggerindex },
      { orientation: "hexagonal", staggeraxis, staggerindex, hexsidelength: 6 },
    ]),
  ),
];
const ORDERS = ["right-down", "left-up", "right-up", "left-down"];

const rowsOf = (gidAt: (index: number) => number, width = 5, height = 4) =>
  Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => gidAt(row * width + column)),
  );

function mapOf(shape: object, index: number, content: string, more = {}) {
  const size = { width: 5, height: 4, tileheight: 12, renderorder: ORDERS[index % 4] };
  return tmx(TILESETS + content, { ...size, ...shape, ...more });
}

/** Draws the maps side by side, as entities and as scenery, and compares each with Tiled's picture. */
async function compare(maps: string[], tolerance = { reach: 0, levels: 0 }) {
  const placed = maps.map((text, index) => {
    writeFileSync(join(folder, `${index}.tmx`), text);
    return { fileName: `${index}.tmx`, x: (index % 5) * ROOM, y: Math.floor(index / 5) * ROOM };
  });
  writeFileSync(join(folder, "all.world"), JSON.stringify({ maps: placed }));
  const around = {
    left: 0,
    top: 0,
    width: 4 * ROOM + 96,
    height: Math.ceil(maps.length / 5) * ROOM,
  };
  const { picture, area } = theirPicture(join(folder, "all.world"), around);
  const page = await show(sceneOf([]));
  await page.route("**/slanted/*", (route) =>
    route.fulfill({ body: readFileSync(join(folder, route.request().url().replace(/.*\//, ""))) }),
  );
  const found = [];
  for (const scenery of [false, true]) {
    const tiled = placed.map(({ fileName, x, y }) => ({
      map: `slanted/${fileName}`,
      left: x,
      top: -y,
      camera: "none",
      scenery,
    }));
    const ours = await ourPicture(page, { plugins: ["tiled"], tiled, entities: [] }, area);
    const { share } = difference(ours, picture, tolerance);
    found.push(share);
  }
  return found;
}

test("tiles of every stagger, order, size, offset and flip are exactly where Tiled has them", async () => {
  const maps = SHAPES.map((shape, index) => {
    const flips = [0, FLIP_X, FLIP_Y, shape.orientation === "hexagonal" ? 0 : FLIP_DIAGONAL];
    const ground = layer(rowsOf((at) => (at % 7 === 3 ? 0 : 1 + ((at * 3) % 4) + flips[at % 3])));
    const tall = rowsOf((at) => (at % 3 === 1 ? 0 : 5 + ((at * 7) % 4) + flips[(at >> 1) % 4]));
    const upper = layer(tall, 'offsetx="41" offsety="70"');
    return mapOf(shape, index, ground + upper);
  });
  const reversed = mapOf(
    { orientation: "orthogonal" },
    1,
    layer(rowsOf((at) => (at % 3 ? 5 + (at % 4) : 0))),
  );
  expect(await compare([...maps, reversed])).toEqual([0, 0]);
});

test("infinite maps have their chunks exactly there too, on either side of the origin", async () => {
  const chunk = (x: number, y: number) => {
    const isNear = (at: number) => Math.abs(x + (at % 16)) < 4 && Math.abs(y + (at >> 4)) < 4;
    const rows = rowsOf((at) => (isNear(at) ? 1 + ((at * 5 + (at >> 4)) % 8) : 0), 16, 16);
    return `<chunk x="${x}" y="${y}" width="16" height="16">${rows.join(",\n")}</chunk>`;
  };
  const chunks = [chunk(-16, -16), chunk(0, -16), chunk(-16, 0), chunk(0, 0)].join("");
  const content = `<layer name="ground" width="5" height="4"><data encoding="csv">${chunks}</data></layer>`;
  const maps = SHAPES.map((shape, index) => mapOf(shape, index, content, { infinite: 1 }));
  expect(await compare(maps)).toEqual([0, 0]);
});

test("objects and turned hexagons are where Tiled has them, but for their edges", async () => {
  const things = objects(
    '<object gid="5" x="12" y="12" width="20" height="26"/>',
    `<object gid="${6 + FLIP_X}" x="60" y="36" width="40" height="26"/>`,
    '<object gid="7" x="24" y="72" width="20" height="26" rotation="90"/>',
  );
  const turns = [
    FLIP_DIAGONAL,
    TURN_120,
    FLIP_DIAGONAL + TURN_120,
    TURN_120 + FLIP_X,
    FLIP_DIAGONAL + FLIP_Y,
  ];
  const turned = layer(rowsOf((at) => (at % 2 ? 0 : 5 + (at % 4) + turns[at % 5])));
  const maps = SHAPES.map((shape, index) =>
    mapOf(shape, index, shape.orientation === "hexagonal" ? turned : things),
  );
  for (const share of await compare(maps, { reach: 1, levels: 128 }))
    expect(share).toBeLessThan(0.002);
});
