import { createEngine, type Table } from "tickloom";
import { Clips, Frames, Images } from "tickloom/components/graphics";
import { expect, onTestFinished, test, vi } from "vitest";
import { imageSize } from "../../../systems/graphics/image-size.ts";
import { hostWith } from "../../support/play.ts";
import { blankPng } from "./support.ts";

type Files = Parameters<typeof hostWith>[0];

async function read(images: object, files: Files = {}) {
  const scene = JSON.stringify({ images, entities: [] }, null, 1);
  const host = hostWith({
    "game/a.scene.json": scene,
    "game/art/hero.png": blankPng(38, 20),
    ...files,
  });
  const { world } = await createEngine("game/a.scene.json", { host });
  const rows = (table: Table) =>
    Object.fromEntries(
      world.table(table).names.map((name) => [name, world.table(table).get(name)]),
    );
  return { images: rows(Images), frames: rows(Frames), clips: rows(Clips) };
}

const cell = (x: number, more = {}) => ({ frame: { x, y: 0, w: 4, h: 6 }, ...more });
const atlasOf = (frames: object, meta = {}, more = {}) => ({
  "game/art/hero.json": { frames, meta: { image: "hero.png", ...meta }, ...more },
});
const fromAtlas = { hero: "art/hero.json" };

test("a whole picture is a frame of its own size", async () => {
  const { images, frames } = await read({ hero: "art/hero.png" });
  expect(images).toEqual({
    hero: { file: "./art/hero.png", width: 38, height: 20, pixelArt: false },
  });
  expect(frames).toEqual({
    hero: { image: "hero", x: 0, y: 0, width: 38, height: 20, rotated: false },
  });
});

test("a grid is cut row by row, past its margin and spacing", async () => {
  const grid = { width: 10, height: 8, margin: 1, spacing: 2 };
  const clips = { walk: { frames: [0, 5], seconds: 0.2 } };
  const made = await read({ hero: { file: "art/hero.png", grid, clips } });
  expect(Object.keys(made.frames)).toHaveLength(1 + 6);
  expect(made.frames["hero/5"]).toMatchObject({ x: 25, y: 11, width: 10, height: 8 });
  expect(made.clips["hero/walk"]).toEqual({
    frames: ["hero/0", "hero/5"],
    seconds: 0.2,
    loop: true,
  });
});

const turned = {
  frame: { x: 44, y: 0, w: 4, h: 6 },
  rotated: true,
  spriteSourceSize: { x: 1, y: 2, w: 4, h: 6 },
  sourceSize: { w: 8, h: 8 },
};
const secondPage = { "game/art/more/hero-1.png": blankPng(50, 4) };
/** Two files that name each other, and their animations. */
const multiPack = (first?: string[], second?: string[]) => ({
  ...secondPage,
  ...atlasOf(
    { "run10.png": cell(0), "run1.png": cell(4) },
    { related_multi_packs: ["more/hero-1.json"] },
    { animations: first && { run: first } },
  ),
  "game/art/more/hero-1.json": {
    frames: { "run2.png": turned },
    animations: second && { run: second },
    meta: { image: "hero-1.png", related_multi_packs: ["../hero.json"] },
  },
});
const RUN = ["hero/run1", "hero/run2", "hero/run10"];

test("an atlas of several pages reads the same from one file as from related files", async () => {
  const entry = { hero: { file: "art/hero.json", clips: { run: { frames: ["run*"] } } } };
  const related = await read(entry, multiPack());
  expect(related.images["hero#1"]).toMatchObject({ file: "./art/more/hero-1.png", width: 50 });
  expect(related.frames["hero/run1"]).toMatchObject({ image: "hero", x: 4 });
  expect(related.frames["hero/run2"]).toEqual({
    ...{ image: "hero#1", x: 44, y: 0, width: 4, height: 6, rotated: true },
    trim: { x: 1, y: 2, width: 8, height: 8 },
  });
  expect(related.clips["hero/run"]).toMatchObject({ frames: RUN });

  const inOneFile = (more = {}) => {
    const first = [cell(0, { filename: "run10.png" }), cell(4, { filename: "run1.png", ...more })];
    const textures = [
      { image: "hero.png", format: "RGBA8888", scale: 1, frames: first },
      { image: "more/hero-1.png", frames: [{ filename: "run2.png", ...turned }] },
    ];
    return read(entry, { ...secondPage, "game/art/hero.json": { textures, meta: { app: "" } } });
  };
  expect(await inOneFile()).toEqual(related);
  const { frames } = await inOneFile({ anchor: { x: 0.5, y: 1 } });
  expect(frames["hero/run1"]).toMatchObject({ pivotShift: { x: 0, y: -0.5 } });
});

test("an animation crosses pages, whether one page lists it whole or each its own part", async () => {
  const framesOf = async (first?: string[], second?: string[]) =>
    ((await read(fromAtlas, multiPack(first, second))).clips["hero/run"] as { frames: string[] })
      .frames;
  expect(await framesOf(["run1.png", "run10.png"], ["run2.png"])).toEqual(RUN);
  const whole = ["run10.png", "run2.png", "run1.png", "run2.png"];
  const expected = [...RUN.toReversed(), "hero/run2"];
  expect(await framesOf(whole)).toEqual(expected);
  expect(await framesOf(["run1.png"], whole)).toEqual(expected);
  expect(await framesOf(whole, whole)).toEqual(expected);
});

test("one page of several loads alone, as in version 0.1.0, with a warning", async () => {
  const { "game/art/more/hero-1.json": _, ...rest } = multiPack();
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { frames } = await read(fromAtlas, rest);
  expect(Object.keys(frames).sort()).toEqual(["hero", "hero/run1", "hero/run10"]);
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/hero-1.json.*no such file/));
});

test("a frame on two pages and a pattern that matches nothing are reported", async () => {
  const { "game/art/more/hero-1.json": page, ...rest } = multiPack();
  const twice = { ...page, frames: { "run1.png": turned } };
  await expect(read(fromAtlas, { ...rest, "game/art/more/hero-1.json": twice })).rejects.toThrow(
    /"run1.png" is on both ".*hero.png" and ".*hero-1.png"/,
  );
  const entry = { hero: { file: "art/hero.json", clips: { go: { frames: ["walk*"] } } } };
  await expect(read(entry, multiPack())).rejects.toThrow(/clips.go.*unknown frame "hero\/walk\*"/);
  const unnamed = { "game/art/hero.json": { textures: [{ frames: [] }] } };
  await expect(read(fromAtlas, unnamed)).rejects.toThrow(/hero.json.*textures\[0\].image/);
});

test("an atlas reads the same as a hash or an array, with a BOM and CRLF", async () => {
  const packed = cell(3, {
    rotated: true,
    spriteSourceSize: { x: 1, y: 2, w: 4, h: 6 },
    sourceSize: { w: 8, h: 9 },
    pivot: { x: 0.5, y: 1 },
  });
  const animations = { animations: { fly: ["ship.png"] } };
  const hash = await read(fromAtlas, atlasOf({ "ship.png": packed }, {}, animations));
  expect(hash.frames["hero/ship"]).toEqual({
    ...{ image: "hero", x: 3, y: 0, width: 4, height: 6, rotated: true },
    trim: { x: 1, y: 2, width: 8, height: 9 },
    pivotShift: { x: 0, y: -0.5 },
  });
  expect(hash.clips["hero/fly"]).toMatchObject({ frames: ["hero/ship"] });
  const [[path, array]] = Object.entries(
    atlasOf([{ filename: "ship.png", ...packed }], {}, animations),
  );
  const saved = `\uFEFF${JSON.stringify(array, null, 2).replaceAll("\n", "\r\n")}`;
  expect(await read(fromAtlas, { [path]: saved })).toEqual(hash);
});

test.each([
  [{ direction: "forward" }, "abc", true],
  [{ direction: "reverse" }, "cba", true],
  [{ direction: "pingpong" }, "abcb", true],
  [{ direction: "pingpong_reverse" }, "cbab", true],
  [{ repeat: "2" }, "abcabc", false],
  [{ direction: "pingpong", repeat: "3" }, "abcbabc", false],
])("the tag %j plays %s", async (tag, order, loop) => {
  const frames = { a: cell(0, { duration: 50 }), b: cell(4), c: cell(8, { duration: 250 }) };
  const frameTags = [{ name: "go", from: 0, to: 2, ...tag }];
  const { clips } = await read(fromAtlas, atlasOf(frames, { frameTags }));
  const seconds = [...order].map((name) => ({ a: 0.05, b: 0.1, c: 0.25 })[name]);
  expect(clips["hero/go"]).toEqual({
    frames: [...order].map((name) => `hero/${name}`),
    seconds,
    loop,
  });
});

test("tags count frames in the file's order, even when their names are numbers", async () => {
  const frames = ["10", "x", "2"].map((name) => `"${name}": ${JSON.stringify(cell(0))}`);
  const meta = { image: "hero.png", frameTags: [{ name: "go", from: 0, to: 2 }] };
  const text = `{ "frames": { ${frames.join()} }, "meta": ${JSON.stringify(meta)} }`;
  const hero = { file: "art/hero.json", clips: { go: { loop: false } } };
  const { clips } = await read({ hero }, { "game/art/hero.json": text });
  expect(clips["hero/go"]).toMatchObject({ frames: ["hero/10", "hero/x", "hero/2"], loop: false });
});

test.each<[string, object, Files, RegExp]>([
  [
    "a missing picture",
    { hero: "art/gone.png" },
    {},
    /a\.scene\.json:3:11: images\.hero: cannot read "game\/art\/gone\.png"/,
  ],
  [
    "an atlas's missing picture",
    fromAtlas,
    atlasOf({}, { image: "gone.png" }),
    /"game\/art\/gone\.png"/,
  ],
  [
    "a file that is no picture",
    { hero: "a.scene.txt" },
    { "game/a.scene.txt": "hello" },
    /not a PNG, SVG/,
  ],
  [
    "a misspelt key",
    { hero: { file: "art/hero.png", pixelart: true } },
    {},
    /Did you mean "pixelArt"/,
  ],
  [
    "cells larger than the picture",
    { hero: { file: "art/hero.png", grid: { width: 64, height: 64 } } },
    {},
    /into 0 frames/,
  ],
  [
    "a clip past the last frame",
    { hero: { file: "art/hero.png", clips: { go: { frames: [3] } } } },
    {},
    /clips\.go: there is no frame 3/,
  ],
  [
    "a clip with a misspelt frame",
    { hero: { file: "art/hero.json", clips: { go: { frames: ["shp"] } } } },
    atlasOf({ ship: cell(0) }),
    /Did you mean "hero\/ship"/,
  ],
  [
    "too few times",
    { hero: { file: "art/hero.json", clips: { go: { frames: [0, 0], seconds: [1] } } } },
    atlasOf({ a: cell(0) }),
    /2 frames but 1 times/,
  ],
  ["a frame outside its picture", fromAtlas, atlasOf({ far: cell(36) }), /"far" reaches outside/],
  [
    "a tag past the last frame",
    fromAtlas,
    atlasOf({ a: cell(0) }, { frameTags: [{ name: "go", from: 0, to: 4 }] }),
    /tag "go"/,
  ],
  [
    "a frame with no width",
    fromAtlas,
    atlasOf({ a: { frame: { x: 0, y: 0, h: 1 } } }),
    /hero\.json:1:\d+: frames\.a\.frame/,
  ],
])("%s is reported", async (_, images, files, message) => {
  await expect(read(images, files)).rejects.toThrow(message);
});

test.each([
  ['<svg width="30" height="20">', 30, 20],
  ['\uFEFF<?xml version="1.0"?>\r\n<svg\r\n stroke-width="3" viewBox="0,0,30,20">', 30, 20],
  ["<svg width='100%' height='100%' viewBox='-5 -5 30 20'>", 30, 20],
  ['<svg width="1in" viewBox="0 0 4 2">', 96, 48],
  ['<svg height="10px" viewBox="0 0 4 2">', 20, 10],
])("the SVG %j is %i by %i", (text, width, height) => {
  expect(imageSize(new TextEncoder().encode(text))).toEqual({ width, height });
});

test.each([
  ["GIF", "474946383961 2c01 c800"],
  ["BMP", `424d ${"00".repeat(16)} 2c010000 38ffffff`],
  ["JPEG", "ffd8 ffe0 0004 0000 ffc4 0002 ffc2 0011 08 00c8 012c"],
  ["lossy WebP", `52494646 00000000 57454250 56503820 ${"00".repeat(10)} 2c01 c800`],
  ["lossless WebP", "52494646 00000000 57454250 5650384c 00000000 2f 2bc13100"],
  ["extended WebP", `52494646 00000000 57454250 56503858 ${"00".repeat(8)} 2b0100 c70000`],
])("a %s gives its size, or says that it is cut short", (_, hex) => {
  const bytes = Buffer.from(hex.replaceAll(" ", ""), "hex");
  expect(imageSize(bytes)).toEqual({ width: 300, height: 200 });
  expect(() => imageSize(bytes.subarray(0, -1))).toThrow("the file ends");
});

test.each([
  ["a quarter turn", "4d4d002a 00000008 0001 0112 0003 00000001 0006 0000", 200],
  ["a mirrored one, little-endian", "49492a00 08000000 0100 1201 0300 01000000 0500 0000", 200],
  ["a half turn", "4d4d002a 00000008 0001 0112 0003 00000001 0003 0000", 300],
  ["damage", "4d4d002a ffff0008 0001 0112 0003 00000001 0006 0000", 300],
])("a JPEG or PNG whose EXIF data has %s is as wide as it is shown", (_, exif, width) => {
  const jpeg = `ffd8 ffe1 001e 457869660000 ${exif} ffc0 0011 08 00c8 012c`;
  const header = `89504e470d0a1a0a 0000000d 49484452 0000012c 000000c8 ${"00".repeat(9)}`;
  for (const hex of [jpeg, `${header} 00000016 65584966 ${exif}`]) {
    const bytes = Buffer.from(hex.replaceAll(" ", ""), "hex");
    expect(imageSize(bytes)).toEqual({ width, height: 500 - width });
  }
});
