import type { BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import type { SceneData } from "tickloom";
import type { Files } from "./render-page.ts";
import { pixelsOf, useBrowser } from "./support.ts";

export const WIDTH = 200;
export const HEIGHT = 100;

/** By the letters that `png` and `Picture.letterAt` use. */
const PALETTE: Record<string, number[]> = {
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  y: [255, 255, 0, 255],
  m: [255, 0, 255, 255],
  w: [255, 255, 255, 255],
  ".": [0, 0, 0, 255],
  " ": [0, 0, 0, 0],
};

export function dataUrl(type: string, content: string | Buffer) {
  return `data:${type};base64,${Buffer.from(content).toString("base64")}`;
}

/** A picture with a letter of the palette for each pixel. */
export function png(...rows: string[]) {
  const image = new PNG({ width: rows[0].length, height: rows.length });
  image.data.set([...rows.join("")].flatMap((letter) => PALETTE[letter]));
  return dataUrl("image/png", PNG.sync.write(image));
}

export function at(x: number, y: number, components: object, name?: string) {
  return { name, components: { Position: { x, y }, ...components } };
}

/** A scene on black in which a unit is a pixel of the usual window. */
export function sceneOf(entities: object[], keys: Record<string, unknown> = {}, camera = {}) {
  const Camera = { width: WIDTH, height: HEIGHT, background: "#000", ...camera };
  return { ...keys, resources: { Camera, ...(keys.resources as object) }, entities } as SceneData;
}

export function load(page: Page, scene: SceneData | string, files: Files = {}) {
  const sent = JSON.stringify([scene, files]);
  return page.evaluate((text) => bed.load(...(JSON.parse(text) as [SceneData, Files])), sent);
}

/** Gives a function that opens the renderer's page on a scene. */
export function useRenderer() {
  const open = useBrowser();
  return async (scene: SceneData | string, files?: Files, options?: BrowserContextOptions) => {
    const viewport = { width: WIDTH, height: HEIGHT };
    const page = await open("/tests/browser/render.html", { viewport, ...options });
    // No `waitForFunction`: it adds listeners of its own, which the page would count.
    await load(page, scene, files);
    return page;
  };
}

/** A screenshot, addressed in pixels from its middle with y up. */
export async function pictureOf(page: Page) {
  const pixels = await pixelsOf(page);
  const { width, height, data } = pixels;
  const colourAt = (x: number, y: number) => pixels.at(width / 2 + x, height / 2 - y);
  /** "?" for a colour that is not in the palette. */
  const letterAt = (x: number, y: number) => {
    const colour = colourAt(x, y);
    const match = ([, known]: [string, number[]]) => colour.every((part, i) => part === known[i]);
    return Object.entries(PALETTE).find(match)?.[0] ?? "?";
  };
  return {
    data,
    colourAt,
    letterAt,
    /** The letters at the middles of a grid of square cells that is centred on a point. */
    cells(x: number, y: number, columns: number, rows: number, size: number) {
      const middles = (count: number) =>
        Array.from({ length: count }, (_, index) => (index + 0.5 - count / 2) * size);
      return middles(rows).map((down) =>
        middles(columns)
          .map((across) => letterAt(x + across, y - down))
          .join(""),
      );
    },
    /** How much of a channel there is, in whole pixels, where its centre is, and its bounds. */
    ink(channel: "red" | "green" | "blue" = "red") {
      const offset = ["red", "green", "blue"].indexOf(channel);
      const ink = { area: 0, x: 0, y: 0, partial: 0 };
      const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
      for (let index = 0; index < width * height; index++) {
        const share = data[index * 4 + offset] / 255;
        if (share === 0) continue;
        const x = (index % width) + 0.5 - width / 2;
        const y = height / 2 - Math.floor(index / width) - 0.5;
        ink.area += share;
        ink.x += x * share;
        ink.y += y * share;
        if (share > 0.1 && share < 0.9) ink.partial++;
        box.left = Math.min(box.left, x - 0.5);
        box.right = Math.max(box.right, x + 0.5);
        box.bottom = Math.min(box.bottom, y - 0.5);
        box.top = Math.max(box.top, y + 0.5);
      }
      return { ...ink, x: ink.x / ink.area, y: ink.y / ink.area, box };
    },
  };
}
