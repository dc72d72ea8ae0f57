import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { BLOCKS, blockFont, TINY_FONT } from "../systems/fonts/support.ts";
import { lostAndFound, playedAndSought } from "./render-history.ts";
import { at, dataUrl, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();
const FILES = {
  ...Object.fromEntries(BLOCKS.map((name) => [name, dataUrl("font/ttf", blockFont(name))])),
  "tiny.fnt": dataUrl("text/plain", TINY_FONT),
  "tiny 0.png": png("w w w", "www w", "w w w"),
  "tiny&1.png": png("rg", "by"),
  "grey.fnt": dataUrl("text/plain", TINY_FONT.replace("tiny 0", "grey").replace("id=73", "id=-1")),
  "grey.png": png("w.w.w", "www..", "w.w.w"),
};
const FONTS = {
  Tiny: { file: "tiny.fnt", pixelArt: true },
  Grey: { file: "grey.fnt", pixelArt: true },
  Soft: "tiny.fnt",
  Block: BLOCKS[0],
};
const withFonts = (entities: object[], keys = {}, camera = {}) =>
  sceneOf(entities, { plugins: ["fonts"], fonts: FONTS, ...keys }, camera);
const block = (Text: object, fonts: object = FONTS) =>
  withFonts([at(0, 0, { Text: { value: "H", size: 40, font: "Block", ...Text } })], { fonts });
/** A pixel of the font is ten of the page's, and the text starts a pixel in from the top left. */
const TINY = { font: "Tiny", size: 40, align: "left", verticalAlign: "top" };

async function inkOf(page: Page) {
  return (await pictureOf(page)).ink();
}

/** The rows of the font's pixels that have any ink. Every one of them is a single flat colour. */
async function lettersOf(page: Page) {
  const picture = await pictureOf(page);
  const rows = picture.cells(0, 0, 20, 10, 10);
  const magnified = rows.flatMap((row) => Array(10).fill(row.replace(/./g, (it) => it.repeat(10))));
  expect(picture.cells(0, 0, 200, 100, 1)).toEqual(magnified);
  return rows.map((row) => row.replace(/\.+$/, "")).filter(Boolean);
}

test("font files of each kind are drawn from the first frame, in the face that the text asks for", async () => {
  const page = await show(sceneOf([]), FILES);
  const faces = [{}, { weight: 700 }, { italic: true }, { weight: 700, italic: true }];
  const Block = faces.map((face, index) => ({ file: BLOCKS[index], ...face }));
  for (const [index, face] of faces.entries()) {
    await load(page, block({ ...face, font: "Missing, 'block', serif" }, { Block }));
    expect((await inkOf(page)).area, BLOCKS[index]).toBeCloseTo((40 - 8 * index) * 20, 0);
  }
  // The scene's reader has its own way to the files, so these are the renderer's: one for each.
  expect(await page.evaluate(() => bed.requested)).toEqual(BLOCKS);

  const early = await page.evaluate(
    async (scene) => {
      const gate = Promise.withResolvers<void>();
      const { load } = FontFace.prototype;
      const asked = new Promise<void>((done) => {
        FontFace.prototype.load = function () {
          done();
          return gate.promise.then(() => load.call(this));
        };
      });
      const loading = bed.load(scene);
      await asked;
      const { frames } = bed.renderer.stats;
      bed.renderer.draw();
      const seen = { ready: bed.renderer.ready, drawn: bed.renderer.stats.frames - frames };
      gate.resolve();
      await loading;
      return { ...seen, readyAfter: bed.renderer.ready };
    },
    block({}, { Block: BLOCKS[2] }),
  );
  expect(early).toEqual({ ready: false, drawn: 0, readyAfter: true });
  expect((await inkOf(page)).area).toBeCloseTo(24 * 20, 0);
});

test("two games may give one name to different fonts, and each takes its own away with it", async () => {
  const page = await show(block({}, { Block: BLOCKS[0] }), FILES);
  const counts = await page.evaluate(
    async ([scene, url]) => {
      const { createEngine, createRenderer, host } = bed;
      const other = createRenderer(document.createElement("canvas"), { assetUrl: () => url });
      await createEngine(scene, { host, io: other });
      await other.whenReady();
      Object.assign(globalThis, { other });
      bed.edit((world) => world.set(1, bed.Text, { value: "HH" }));
      return [...document.fonts].map(({ family }) => family === "Block");
    },
    [block({}, { Block: BLOCKS[3] }), FILES[BLOCKS[3] as keyof typeof FILES]] as const,
  );
  expect(counts).toEqual([false, false]);
  expect((await inkOf(page)).area).toBeCloseTo(80 * 20, 0);
  expect(await page.evaluate("other.dispose(), document.fonts.size")).toBe(1);
  expect(await page.evaluate("bed.renderer.dispose(), document.fonts.size")).toBe(0);
});

test("a font that the browser refuses is reported, the next in the list is used, and a reload mends it", async () => {
  const damaged = Buffer.from(blockFont(BLOCKS[0])).fill(7, 100);
  const fonts = { Broken: "broken.woff2", Block: BLOCKS[3] };
  const page = await show(block({ font: "Broken, Block" }, fonts), {
    ...FILES,
    "broken.woff2": dataUrl("font/woff2", damaged),
  });
  expect(await page.evaluate(() => bed.errors)).toEqual([
    'Cannot load the font "broken.woff2": the file is damaged, or is not a font.',
  ]);
  expect((await inkOf(page)).area).toBeCloseTo(16 * 20, 0);
  const replace = async (name: string) => {
    await page.evaluate(
      (url) => {
        bed.files["broken.woff2"] = url;
        bed.renderer.reloadImages();
        return bed.renderer.whenReady();
      },
      dataUrl("font/woff2", blockFont(name)),
    );
    return (await inkOf(page)).area;
  };
  expect(await replace(BLOCKS[0])).toBeCloseTo(40 * 20, 0);
  expect(await replace(BLOCKS[1])).toBeCloseTo(32 * 20, 0);
  expect(await page.evaluate(() => document.fonts.size)).toBe(2);
});

test("text leans in italic, and is underlined along each line", async () => {
  const page = await show(block({ underline: true }), FILES);
  const lined = await pictureOf(page);
  expect(lined.ink().area).toBeCloseTo(40 * 20 + 40 * 3, 0);
  expect(lined.ink().box).toEqual({ left: -20, right: 20, top: 10, bottom: -17 });
  await page.evaluate(() => bed.edit((world) => world.set(1, bed.Text, { outline: 1 })));
  await page.evaluate(() => bed.edit((world) => world.set(1, bed.Text, { outlineColour: "#00f" })));
  expect((await pictureOf(page)).cells(0, -15.5, 1, 7, 1).join("")).toBe(".bwwwb.");
  const plain = { underline: false, outline: 0, italic: true };
  await page.evaluate((values) => bed.edit((world) => world.set(1, bed.Text, values)), plain);
  const leaning = await pictureOf(page);
  expect(Math.abs(leaning.ink().area - 40 * 20)).toBeLessThan(10);
  expect([leaning.letterAt(22, 8), leaning.letterAt(-19, 8)]).toEqual(["w", "."]);
});

test("text is struck out, justified and left unkerned", async () => {
  const page = await show(block({ value: "H H", strikeout: true }), FILES);
  const column = (await pictureOf(page)).cells(0, 0, 1, 20, 1).join("");
  expect(column).toMatch(/^\.+www\.+$/);
  const rightEdge = async (Text: object) => {
    await load(page, block({ align: "left", size: 10, ...Text }));
    return (await inkOf(page)).box.right;
  };
  expect(await rightEdge({ value: "H H HHHH", wrap: 55 })).toBeLessThan(45);
  expect(await rightEdge({ value: "H H HHHH", wrap: 55, justify: true })).toBe(55);
  expect(await rightEdge({ value: "H H\nHHHH", wrap: 55, justify: true })).toBe(40);
  const pairs = { value: "AVAVAV", font: "Noto Sans", size: 20 };
  expect(await rightEdge({ ...pairs, kerning: false })).toBeGreaterThan(await rightEdge(pairs));
});

test("a bitmap font is set pixel for pixel: kerned, wrapped, aligned, tinted and styled", async () => {
  const page = await show(withFonts([at(-90, 50, { Text: TINY })]), FILES);
  const drawn = async (values: object) => {
    await page.evaluate(
      (values) =>
        bed.edit((world) => {
          world.remove(1, bed.Text);
          world.add(1, bed.Text, values);
        }),
      { ...TINY, ...values },
    );
    return lettersOf(page);
  };
  const HI = [".w.w.w", ".www.w", ".w.w.w"];
  expect(await drawn({ value: "HI" })).toEqual(HI);
  expect(await drawn({ value: "H🦊\ufe0f I🦊I" })).toEqual([
    ".w.w.......w....w",
    ".www..rg...w..rgw",
    ".w.w..by...w..byw",
  ]);
  expect(await drawn({ value: "I🦊", colour: "#f00" })).toEqual([".r", ".r..r", ".r...r"]);
  expect(await drawn({ value: "HI HI", wrap: 60 })).toEqual([...HI, ...HI]);
  expect(await drawn({ value: "I", underline: true })).toEqual([".w", ".w", ".w", ".ww"]);
  expect(await drawn({ value: "I", strikeout: true })).toEqual([".w", ".w", ".ww"]);
  const justified = await drawn({ value: "I I HHHH", wrap: 160, justify: true });
  expect(justified[0]).toBe(`.w${".".repeat(13)}w`);
  const edged = await drawn({ value: "I", outline: 10, outlineColour: "#00f" });
  expect(edged).toEqual(["bbb", "bwb", "bwb", "bwb", "bbb"]);
  // A box stands in for a missing character, unless the font has a stand-in or the list another font.
  expect(await drawn({ value: "Z" })).toEqual([".ww", ".ww", ".ww"]);
  const grey = { value: "HZ", font: "Grey", outline: 10, outlineColour: "#00f" };
  expect((await drawn(grey)).slice(1, 4)).toEqual(["bwbwbwb", "bwwwbbb", "bwbwbwb"]);
  expect(await drawn({ value: "HI", font: "Grey, Tiny" })).toEqual(HI);

  await page.evaluate(() => bed.edit((world) => world.set(1, bed.Position, { x: -30 })));
  const right = await drawn({ value: "HI\nI", align: "right" });
  expect(right).toEqual([...HI, ".....w", ".....w", ".....w"]);
});

test("a bitmap font leans, borrows from the browser, and is blended unless it is pixel art", async () => {
  const text = (values: object, x = -90) => at(x, 50, { Text: { ...TINY, ...values } });
  const tall = TINY_FONT.replace(
    'xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15 letter="I"',
    "xoffset=0 yoffset=-2 xadvance=2",
  );
  const page = await show(withFonts([text({ value: "I", italic: true, lineHeight: 2 })]), {
    ...FILES,
    "tiny.fnt": dataUrl("text/plain", tall),
  });
  expect(await lettersOf(page)).toEqual(["..w", ".w", ".w"]);
  await load(page, withFonts([text({ value: "H" }, -89.7)]));
  expect(await inkOf(page)).toMatchObject({ area: 700, partial: 0 });
  await load(page, withFonts([text({ value: "H", font: "Soft" })]));
  const soft = await inkOf(page);
  expect(Math.abs(soft.area - 700)).toBeLessThan(5);
  expect(soft.partial).toBeGreaterThan(500);
  await load(page, withFonts([text({ value: "H", size: 2 })]));
  expect((await inkOf(page)).area).toBeCloseTo(7 / 4, 0);

  const noH = { "no-h.fnt": dataUrl("text/plain", TINY_FONT.replace("id=72", "id=74")) };
  const fonts = { ...FONTS, Tiny: { file: "no-h.fnt", pixelArt: true } };
  await load(page, withFonts([text({ value: "HI", font: "Tiny, Block" })], { fonts }), noH);
  expect(await lettersOf(page)).toEqual([".....w", ".wwwww", ".wwwww"]);
});

test("a bitmap font is sorted, masked, flashed and floated, and outlasts a seek and a lost context", async () => {
  const Rectangle = { width: 20, height: 100, colour: "#00f" };
  const entities = [
    at(-90, 50, { Text: { ...TINY, value: "HHH" }, Masked: { by: "window" } }),
    at(-90, 0, { Rectangle }),
    at(-60, 0, { Rectangle: { width: 80, height: 100 }, Mask: {} }, "window"),
  ];
  const keys = { plugins: ["fonts", "layers", "effects"], layers: { 0: { sortBy: "y" } } };
  const page = await show(withFonts(entities, keys), FILES);
  const shown = ["bb.w.w.w", "bbww.www", "bb.w.w.w"];
  expect((await lettersOf(page)).slice(1, 4)).toEqual(shown);
  await page.evaluate(() =>
    bed.edit((world) => {
      bed.effects.flash(world, 1, { colour: "#f00", seconds: 3600 });
      const style = { font: "Block", size: 40, weight: 400, colour: "#0f0", outline: 0 };
      bed.effects.floatText(world, { x: 50, y: -30 }, "H", style);
    }),
  );
  const picture = await pictureOf(page);
  expect(picture.cells(-60, 25, 8, 3, 10)).toEqual(shown.map((row) => row.replaceAll("w", "r")));
  expect(Math.abs(picture.ink("green").area - 40 * 20)).toBeLessThan(10);
  expect(picture.cells(50, -30, 3, 1, 10)).toEqual(["ggg"]);
  await playedAndSought(page);
  await lostAndFound(page);
});
