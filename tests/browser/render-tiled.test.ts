import { expect, test } from "vitest";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, layer, tmx } from "../systems/tiled/support.ts";
import { dataUrl, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();

test("a map's last tile, past margin 1 and spacing 2, is exact in all eight orientations", async () => {
  const sheet = png(
    "mmmmmmmm",
    "mwwmmwwm",
    "mwwmmwwm",
    "mmmmmmmm",
    "mmmmmmmm",
    "mwwmmrgm",
    "mwwmmbym",
    "mmmmmmmm",
  );
  const flips = [0, FLIP_X, FLIP_Y, FLIP_X + FLIP_Y];
  const rows = [4, 4 + FLIP_DIAGONAL].map((gid) => flips.map((bits) => gid + bits));
  const tileset = `<tileset firstgid="1" tilewidth="2" tileheight="2" margin="1" spacing="2"><image source="sheet.png"/></tileset>`;
  const map = tmx(tileset + layer(rows), { tilewidth: 2, tileheight: 2 });
  const tiled = { map: "level.tmx", scale: 10, left: -40, top: 20, camera: "none" };
  const page = await show(sceneOf([], { plugins: ["tiled"], tiled }), {
    "level.tmx": dataUrl("text/xml", map),
    "sheet.png": sheet,
  });
  // As tmxrasterizer draws this map.
  const expected = ["rggrbyyb", "byybrggr", "rbbrgyyg", "gyygrbbr"];
  const magnified = expected.flatMap((row) =>
    Array(10).fill(row.replace(/./g, (letter) => letter.repeat(10))),
  );
  expect((await pictureOf(page)).cells(0, 0, 80, 40, 1)).toEqual(magnified);
});
