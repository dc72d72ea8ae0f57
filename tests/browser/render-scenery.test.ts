import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { layer, objects, properties, tmx } from "../systems/tiled/support.ts";
import { at, dataUrl, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();

const ANIMATION = `<tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="0" duration="50"/></animation></tile>`;
const TILESET = `<tileset firstgid="1" name="blocks" tilewidth="2" tileheight="4" tilerendersize="grid"><image source="sheet.png"/>${ANIMATION}</tileset>`;
const TALL = `<tileset firstgid="4" name="tall" tilewidth="16" tileheight="32"><image source="tall.png"/></tileset>`;

const rowsOf = (side: number, gidAt: (at: number) => number) =>
  Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (_, column) => gidAt(row * side + column)),
  );

function filesOf(content: string, attributes: object) {
  return {
    "level.tmx": dataUrl(
      "text/xml",
      tmx(TILESET + TALL + content, { tileheight: 8, ...attributes }),
    ),
    "sheet.png": png("rrggbb", "rwgwbw", "rrggbb", "mrmgmb"),
    "tall.png": png(...Array(32).fill("g".repeat(16) + "b".repeat(16))),
  };
}

const pixelsAfter = (page: Page, camera: object, ticks = 0) =>
  page.evaluate(
    ({ camera, ticks }) => {
      bed.engine.step(ticks);
      bed.edit((world) => Object.assign(world.resource(bed.Camera), camera));
      return { url: bed.canvas.toDataURL(), drawn: bed.renderer.stats.drawn };
    },
    { camera, ticks },
  );

test.each([
  { orientation: "orthogonal" },
  { orientation: "isometric" },
  { orientation: "oblique", skewx: 4, skewy: -2, renderorder: "left-up" },
])("scenery of %j looks as entities do, wherever the camera goes", async (shape) => {
  const ground = layer(
    rowsOf(60, (at) => 1 + (((at * at) >> 3) % 3)),
    'tintcolor="#ffc080"',
  );
  const mist = 'parallaxx="0.5" parallaxy="0.75" opacity="0.5"';
  const upper = layer(
    rowsOf(60, (at) => (at % 37 < 2 ? 4 + (at % 2) : 0)),
    mist,
  );
  const files = filesOf(ground + upper, { width: 60, height: 60, ...shape });
  const moves = [
    { x: 480, y: -240 },
    { x: 484, y: -244 },
    { x: 520, y: -200, zoom: 2 },
    { x: 0, y: -240, zoom: 1, angle: Math.PI / 2 },
    { x: 480, y: -240, zoom: 0.25, angle: 0 },
    { x: 400, y: -200, zoom: 1 },
  ];
  const page = await show(sceneOf([]));
  const seen = [];
  for (const scenery of [false, true]) {
    const tiled = { map: "level.tmx", camera: "none", scenery };
    await load(page, sceneOf([], { plugins: ["tiled"], tiled }), files);
    const frames = [];
    for (const camera of moves) frames.push(await pixelsAfter(page, camera, 4));
    seen.push(frames);
  }
  const [entities, scenery] = seen;
  expect(new Set(entities.map(({ url }) => url)).size).toBe(moves.length);
  expect(scenery.map(({ url }, at) => url === entities[at].url)).toEqual(moves.map(() => true));
  expect(scenery.at(-1)?.drawn).toBeLessThan(entities[0].drawn / 4);
});

test.each([
  { scenery: false, grid: false },
  { scenery: true, grid: false },
  { scenery: true, grid: true },
])("with %j, a walker passes behind and in front of tall tiles", async (options) => {
  // Green pillars on the cells 0, 0 and 2, 2, whose middles are 4 and 20 down, and a blue object on 1, 1.
  const pillars = layer(
    rowsOf(3, (at) => (at % 8 ? 0 : 4)),
    "",
    properties({ layer: ["int", 0] }),
  );
  const crate = objects('<object gid="5" x="16" y="16" width="16" height="32"/>');
  const files = filesOf(pillars + crate, { width: 3, height: 3, orientation: "isometric" });
  const walker = at(0, 0, { Rectangle: { width: 4, height: 96, colour: "#f00" } }, "walker");
  const keys = {
    plugins: ["tiled", "layers", "grid"],
    layers: { 0: { sortBy: "y" } },
    tiled: { map: "level.tmx", camera: "none", left: -24, ...options },
  };
  const page = await show(sceneOf([walker], keys), files);
  const columnAt = async (y: number) => {
    await page.evaluate(
      (y) => bed.edit((world) => world.set(world.named("walker"), bed.Position, { y })),
      y,
    );
    const { letterAt } = await pictureOf(page);
    // The top of each of the three, from the furthest.
    return [20, 12, 4].map((height) => letterAt(0.5, height + 0.5)).join("");
  };
  const seen = [];
  for (const y of [-3, -5, -11, -13, -19, -21]) seen.push(await columnAt(y));
  expect(seen).toEqual(["gbg", "rbg", "rbg", "rrg", "rrg", "rrr"]);
});
