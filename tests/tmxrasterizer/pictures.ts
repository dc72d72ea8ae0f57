import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { runTiled } from "./copies.ts";

/** In the map's pixels, with y down. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The side of the window that we draw through. */
const WINDOW = 1024;
const BACKGROUND = [64, 96, 128];
const EMPTY_MAP = `<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>`;

/**
 * tmxrasterizer does not say where its picture starts. So it gets a world with an empty map in two
 * corners of `around` and a margin, which grows until the picture is that large and no larger.
 */
export function theirPicture(file: string, around: Area): { picture: PNG; area: Area } {
  const beside = (name: string) => join(dirname(file), name);
  const world = file.endsWith(".world")
    ? JSON.parse(readFileSync(file, "utf8"))
    : { maps: [{ fileName: basename(file), x: 0, y: 0 }] };
  writeFileSync(beside("corner.tmx"), EMPTY_MAP);
  for (let margin = 64; margin <= 4096; margin *= 2) {
    const [left, top] = [around.left, around.top].map((at) => Math.floor(at) - margin);
    const [width, height] = [around.width, around.height].map((n) => Math.ceil(n) + 2 * margin);
    const corners = [
      { fileName: "corner.tmx", x: left, y: top },
      { fileName: "corner.tmx", x: left + width - 1, y: top + height - 1 },
    ];
    const maps = [...(world.maps ?? []), ...corners];
    writeFileSync(beside("framed.world"), JSON.stringify({ ...world, maps }));
    const picture = rasterize(beside("framed.world"), beside("framed.png"));
    if (picture.width === width && picture.height === height)
      return { picture: onBackground(picture), area: { left, top, width, height } };
  }
  throw new Error("tmxrasterizer puts the map far from where we do.");
}

export class CannotDraw extends Error {}

function rasterize(world: string, output: string) {
  const { status, stderr } = runTiled("tmxrasterizer", "--no-smoothing", world, output);
  if (status !== 0 || stderr.includes("Error"))
    throw new CannotDraw(stderr.trim().split("\n").at(-1));
  return PNG.sync.read(readFileSync(output));
}

function onBackground(picture: PNG) {
  const { data } = picture;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / 255;
    for (let channel = 0; channel < 3; channel++)
      data[at + channel] = Math.round(
        data[at + channel] * alpha + BACKGROUND[channel] * (1 - alpha),
      );
    data[at + 3] = 255;
  }
  return picture;
}

/** `page` is the renderer's test page. */
export async function ourPicture(page: Page, scene: object, { left, top, width, height }: Area) {
  const background = `#${Buffer.from(BACKGROUND).toString("hex")}`;
  await page.setViewportSize({ width: WINDOW, height: WINDOW });
  await page.evaluate((scene) => bed.load(scene), {
    ...scene,
    resources: { Camera: { fit: "none", background } },
  } as never);
  const picture = new PNG({ width, height });
  for (let y = 0; y < height; y += WINDOW) {
    for (let x = 0; x < width; x += WINDOW) {
      const middle = { x: left + x + WINDOW / 2, y: -(top + y + WINDOW / 2) };
      const url = await page.evaluate((middle) => {
        bed.edit((world) => Object.assign(world.resource(bed.Camera), middle));
        return bed.canvas.toDataURL();
      }, middle);
      const part = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
      PNG.bitblt(
        part,
        picture,
        0,
        0,
        Math.min(WINDOW, width - x),
        Math.min(WINDOW, height - y),
        x,
        y,
      );
    }
  }
  return picture;
}

/**
 * A pixel strays if a channel of it lies more than `levels` outside the range that the other picture
 * has within `reach`, since a smooth edge mixes its neighbours. `worst` is the most that any pixel is off where it stands.
 */
export function difference(
  ours: PNG,
  theirs: PNG,
  { reach, levels }: { reach: number; levels: number },
) {
  const { width, height } = ours;
  const gap = (a: PNG, at: number, b: PNG, other: number) =>
    Math.max(
      Math.abs(a.data[at * 4] - b.data[other * 4]),
      Math.abs(a.data[at * 4 + 1] - b.data[other * 4 + 1]),
      Math.abs(a.data[at * 4 + 2] - b.data[other * 4 + 2]),
    );
  const hasMatch = (a: PNG, b: PNG, x: number, y: number) =>
    [0, 1, 2].every((channel) => {
      const around = [];
      for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++) {
        for (
          let column = Math.max(0, x - reach);
          column <= Math.min(width - 1, x + reach);
          column++
        )
          around.push(b.data[(row * width + column) * 4 + channel]);
      }
      const level = a.data[(y * width + x) * 4 + channel];
      return level >= Math.min(...around) - levels && level <= Math.max(...around) + levels;
    });
  const marked = new PNG({ width, height, fill: true });
  let [worst, strays, painted] = [0, 0, 0];
  for (let at = 0; at < width * height; at++) {
    if (BACKGROUND.some((level, channel) => theirs.data[at * 4 + channel] !== level)) painted++;
    const off = gap(ours, at, theirs, at);
    worst = Math.max(worst, off);
    const [x, y] = [at % width, Math.floor(at / width)];
    if (off <= levels || (hasMatch(ours, theirs, x, y) && hasMatch(theirs, ours, x, y))) continue;
    strays++;
    marked.data.set([255, 0, 0, 255], at * 4);
  }
  return { worst, strays, share: strays / Math.max(1, painted), marked };
}
