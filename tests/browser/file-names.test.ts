import { join } from "node:path";
import type { Page } from "playwright-core";
import { createEngine } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { nodeHost } from "tickloom/io/node";
import { build, preview } from "vite";
import { expect, test } from "vitest";
import { gameConfig } from "../support/build-game.ts";
import { useChromium } from "../support/chromium-pages.ts";
import { layer, tmx } from "../systems/tiled/support.ts";
import { eventually, useProject } from "./editor-support.ts";
import { pixelsOf } from "./support.ts";

const NAMES = ["a #1", "why?", "50% off", "%41", "Zoë 地図", "a&b+c,d;e=@"];
const svg = (colour: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><path d="M0 0h16v16H0z" fill="${colour}"/></svg>`;
const xml = (text: string) => text.replaceAll("&", "&amp;");
const mapOf = (name: string) => `${name}/${name}.tmx`;

/** A map, a tileset and a picture in a folder, all of one name. The maps lie in a row. */
const filesOf = (name: string) => ({
  [mapOf(name)]: tmx(`<tileset firstgid="1" source="${xml(name)}.tsx"/>${layer([[1]])}`, {
    width: 1,
    height: 1,
  }),
  [`${name}/${name}.tsx`]: `<tileset name="t" tilewidth="16" tileheight="16"><image source="${xml(name)}.svg"/></tileset>`,
  [`${name}/${name}.svg`]: svg("#0f0"),
});
const project = useProject({
  ...Object.assign({}, ...NAMES.map(filesOf)),
  "main.scene.json": JSON.stringify({
    plugins: ["tiled"],
    tiled: NAMES.map((name, at) => ({ map: mapOf(name), left: 16 * at, top: 8, camera: "none" })),
    resources: { Camera: { x: 8 * NAMES.length, width: 16 * NAMES.length, height: 16 } },
    entities: [],
  }),
  ".env.#1": "SECRET=1",
  "../outside #1.tmx": "",
});
const { newPage } = useChromium();

/** The colour in the middle of each of so many tiles, which fill the canvas's width. */
async function coloursOf(page: Page, count = NAMES.length) {
  const pixels = await pixelsOf(page);
  const box = await page.locator("canvas").first().boundingBox();
  const { x, y, width, height } = box as NonNullable<typeof box>;
  return Array.from({ length: count }, (_, at) =>
    pixels.at(Math.round(x + ((at + 0.5) * width) / count), Math.round(y + height / 2)).join(),
  );
}
const GREEN = NAMES.map(() => "0,255,0");

test("Node reads maps, tilesets and pictures whatever their names hold", async () => {
  const { world } = await createEngine(join(project.root, "main.scene.json"), { host: nodeHost });
  expect(world.query(Sprite).length).toBe(NAMES.length);
});

test("so does the dev server, which also follows them, but keeps to what Vite may serve", async () => {
  const page = await project.open("main.scene.json");
  await eventually(() => coloursOf(page)).toEqual(GREEN);
  for (const name of NAMES) project.write(`${name}/${name}.svg`, svg("#00f"));
  await eventually(() => coloursOf(page)).toEqual(NAMES.map(() => "0,0,255"));
  for (const name of NAMES) project.write(`${name}/${name}.svg`, svg("#0f0"));

  for (const path of [".env.%231", "..%2Foutside%20%231.tmx"]) {
    const response = await page.request.get(new URL(`/${path}`, page.url()).href);
    expect(response.headers()["content-type"]).not.toBe("application/octet-stream");
  }
});

test("the workbench opens such a map by itself", async () => {
  const page = await project.open(encodeURIComponent(mapOf(NAMES[0])));
  await eventually(() => coloursOf(page, 1)).toEqual(["0,255,0"]);
});

test("a build holds them", async () => {
  const config = () => gameConfig({ root: project.root, scene: "main.scene.json" });
  await build(config());
  const server = await preview({ ...config(), preview: { host: "127.0.0.1", port: 0 } });
  try {
    const page = await newPage({ viewport: { width: 600, height: 100 } });
    await page.goto(server.resolvedUrls?.local[0] as string);
    await eventually(() => coloursOf(page)).toEqual(GREEN);
  } finally {
    await server.close();
  }
});
