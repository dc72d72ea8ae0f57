// Repeating sprites, nine-slice panels and polygons.
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { lostAndFound, playedAndSought } from "./render-history.ts";
import { at, dataUrl, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();
const glsl = (body: string) => dataUrl("text/plain", `vec4 shade(vec2 uv) { return ${body}; }`);
const files = {
  "four.png": png("rg", "by"),
  "sheet.png": png("mmmmmm", "mbrmmm", "mygmwm", "mmmmmm"),
  "panel.png": png("rggr", "bwmb", "bmwb", "yggy"),
  "wave.png": png("w..w"),
  "step.png": png("ww.."),
  "same.frag": glsl("picture(uv)"),
  "uv.frag": glsl("vec4(step(0.5, uv), 0.0, 1.0)"),
};
const sharp = (file: string) => ({ file, pixelArt: true });
const KEYS = {
  plugins: ["repeating", "nine-slice", "polygons", "layers", "ballistics", "shaders", "effects"],
  shaders: { same: "same.frag", uv: "uv.frag" },
  images: {
    four: sharp("four.png"),
    panel: sharp("panel.png"),
    sheet: sharp("sheet.png"),
    smoothSheet: "sheet.png",
    wave: "wave.png",
    step: "step.png",
  },
  tables: {
    Frames: {
      turned: { image: "sheet", x: 1, y: 1, width: 2, height: 2, rotated: true },
      white: { image: "smoothSheet", x: 4, y: 2, width: 1, height: 1 },
      trimmed: {
        ...{ image: "sheet", x: 4, y: 2, width: 1, height: 1 },
        trim: { x: 1, y: 0, width: 2, height: 2 },
      },
    },
  },
};

async function open() {
  const page = await show(sceneOf([]), files);
  const drawn = async (entities: object[], camera = {}, keys = {}) => {
    await load(page, sceneOf(entities, { ...KEYS, ...keys }, camera));
    return pictureOf(page);
  };
  return { page, drawn };
}

type Picture = Awaited<ReturnType<typeof pictureOf>>;
const differenceOf = (a: Picture, b: Picture) =>
  a.data.reduce((most, level, index) => Math.max(most, Math.abs(level - b.data[index])), 0);
const errorsOf = (page: Page) => page.evaluate(() => bed.errors);

const repeated = (more = {}) => ({ RepeatingSprite: { frame: "four", tileWidth: 20, ...more } });
const ENDLESS = { endlessX: true, endlessY: true };
const panel = (more = {}) => ({
  NineSlice: { frame: "panel", left: 1, right: 1, top: 1, bottom: 1, pixelSize: 10, ...more },
});
/** A U, 60 wide and 40 high, with a notch of 20 by 30. */
const cup = (more = {}) => ({
  Polygon: {
    x: [-30, 30, 30, 10, 10, -10, -10, -30],
    y: [-20, -20, 20, 20, -10, -10, 20, 20],
    ...more,
  },
});

test("a frame repeats from its box's top left, as packed, turned or trimmed, and slides", async () => {
  const { drawn } = await open();
  const cellsOf = async (more: object) =>
    (await drawn([at(0, 0, repeated({ width: 50, height: 30, ...more }))])).cells(0, 0, 7, 3, 10);
  expect(await cellsOf({})).toEqual([".rgrgr.", ".bybyb.", ".rgrgr."]);
  expect(await cellsOf({ frame: "turned" })).toEqual([".rgrgr.", ".bybyb.", ".rgrgr."]);
  expect(await cellsOf({ frame: "trimmed" })).toEqual(["..w.w..", ".......", "..w.w.."]);
  expect(await cellsOf({ offsetX: 10, offsetY: 10 })).toEqual([".ybyby.", ".grgrg.", ".ybyby."]);
  expect(await cellsOf({ endlessX: true })).toEqual(["grgrgrg", "ybybyby", "grgrgrg"]);
});

test("copies meet with no seam, and show nothing of the frame's neighbours", async () => {
  const { drawn } = await open();
  const white = repeated({ frame: "white", tileWidth: 7.3, ...ENDLESS });
  const filled = await drawn([at(0.3, 0, { ...white, Rotation: { angle: 0.5 } })], { angle: 1.3 });
  expect(filled.data.every((level) => level === 255)).toBe(true);
  // The step between two copies is as smooth as the same step inside one.
  const band = (frame: string, offsetX: number) =>
    drawn([at(0, 0, repeated({ frame, offsetX, tileWidth: 40, ...ENDLESS }))]);
  expect(differenceOf(await band("step", -10), await band("wave", 0))).toBeLessThanOrEqual(2);
});

test("an endless background is the same far from the origin, with parallax and in each camera", async () => {
  const { drawn } = await open();
  const ground = repeated({ frame: "wave", tileWidth: 40, ...ENDLESS });
  const FAR = 4_000_000;
  for (const angle of [0, 0.7]) {
    const near = await drawn([at(0, 0, ground)], { x: 7, zoom: 3, angle });
    const far = await drawn([at(0, 0, ground)], { x: FAR + 7, y: -FAR, zoom: 3, angle });
    const slow = [at(0, 0, { ...ground, Parallax: { x: 0.5, y: 0.5 } })];
    expect(near.ink().partial).toBeGreaterThan(1000);
    expect(differenceOf(far, near)).toBeLessThanOrEqual(1);
    expect(differenceOf(await drawn(slow, { x: FAR + 14, zoom: 3, angle }), near)).toBeLessThan(2);
  }
  const half = (more: object) => ({
    components: { Viewport: { screenWidth: 0.5, width: 100, height: 100, ...more } },
  });
  const split = await drawn(
    [at(10, -10, repeated(ENDLESS)), half({}), half({ screenX: 0.5, x: FAR, angle: Math.PI / 2 })],
    {},
    { plugins: [...KEYS.plugins, "viewports"] },
  );
  expect(split.cells(-50, 0, 2, 2, 10)).toEqual(["yb", "gr"]);
  expect(split.cells(50, 0, 2, 2, 10)).toEqual(["gy", "rb"]);
});

test("scrolling is smooth between ticks, also where the offset wraps round", async () => {
  const { page, drawn } = await open();
  const belt = (more: object) => [at(0, 0, repeated({ ...ENDLESS, ...more }))];
  const expected = await drawn(belt({ offsetX: 22 }));
  await drawn(belt({ offsetX: 18, scrollX: 8 * 60 }));
  await page.evaluate(() => {
    bed.engine.step();
    bed.renderer.onFrameEnd(bed.engine, { alpha: 0.5 } as never);
  });
  expect(differenceOf(await pictureOf(page), expected)).toBe(0);
});

test("a panel keeps its corners, stretches or tiles the rest, and shrinks borders that do not fit", async () => {
  const { drawn } = await open();
  const cellsOf = async (more: object, columns = 6) =>
    (await drawn([at(0, 0, panel({ width: 60, height: 40, ...more }))])).cells(
      0,
      0,
      columns,
      4,
      10,
    );
  expect(await cellsOf({})).toEqual(["rggggr", "bwwmmb", "bmmwwb", "yggggy"]);
  expect(await cellsOf({ fill: "tile" })).toEqual(["rggggr", "bwmwmb", "bmwmwb", "yggggy"]);
  expect((await cellsOf({ fill: "tile", width: 70 }, 7))[1]).toBe("bwmwmwb");
  const whole = await drawn([at(0, 0, panel({ fill: "tileWhole", width: 68, height: 40 }))]);
  expect(whole.cells(0, 5, 6, 1, 12)).toEqual(["bwmwmb"]);
  expect(whole.letterAt(23, 5)).toBe("m");
  expect(await cellsOf({ hollow: true })).toEqual(["rggggr", "b....b", "b....b", "yggggy"]);

  const narrow = await drawn([at(0, 0, panel({ width: 10, height: 20 }))]);
  expect(narrow.cells(0, 0, 4, 4, 5)).toEqual([".rr.", ".bb.", ".bb.", ".yy."]);
  expect((await drawn([at(0, 0, panel({ width: 0 }))])).ink().area).toBe(0);

  const corner = { ...panel({ width: 40, height: 40 }), OnScreen: { anchor: "topLeft" } };
  const onScreen = await drawn([at(20, -20, corner)], { x: 500, zoom: 3, angle: 1 });
  expect(onScreen.cells(-80, 30, 4, 4, 10)).toEqual(["rggr", "bwmb", "bmwb", "yggy"]);
});

test("a polygon has its area and smooth edges, either way round, and follows its points", async () => {
  const { page, drawn } = await open();
  const upright = await drawn([
    at(0, 0, cup({ colour: "#f00", outline: 3, outlineColour: "#00f" })),
  ]);
  expect(upright.cells(0, 10, 5, 1, 20)).toEqual([".r.r."]);
  expect([-15, -11.5, 0].map((y) => upright.letterAt(0, y)).join("")).toBe("rb.");
  const turned = await drawn([
    at(0, 0, { ...cup(), Rotation: { angle: 0.4 }, Scale: { x: -1.5 } }),
  ]);
  expect(Math.abs(turned.ink().area - 1800 * 1.5)).toBeLessThan(4);
  expect(turned.ink().partial).toBeGreaterThan(150);

  const round = Array.from({ length: 256 }, (_, index) => (-index * Math.PI) / 128);
  const ring = { x: round.map((it) => 6 * Math.cos(it)), y: round.map((it) => 6 * Math.sin(it)) };
  const many = await drawn(
    Array.from({ length: 12 }, (_, it) => at(it * 16 - 88, 0, { Polygon: ring })),
  );
  expect(many.ink().area / (12 * 36 * Math.PI)).toBeCloseTo(1, 1);

  await drawn([at(0, 0, { Polygon: { x: [0, 40, 0], y: [0, 0, 20] } })]);
  const areaWith = async (x: number) => {
    await page.evaluate((x) => {
      const polygon = bed.engine.world.scene.catalogue.components.get("Polygon");
      bed.edit((world) => world.columns(polygon).x.set(1, 1, x));
    }, x);
    return (await pictureOf(page)).ink().area;
  };
  expect(Math.abs((await areaWith(60)) - 600)).toBeLessThan(3);
  expect(await areaWith(Number.NaN)).toBe(0);
  expect(await errorsOf(page)).toEqual([
    expect.stringContaining("entity 1: its Polygon.x[1] is NaN"),
  ]);
});

/** Each is 60 by 40. */
const kinds = (more = {}) => [
  repeated({ width: 60, height: 40, ...more }),
  panel({ width: 60, height: 40, fill: "tile", ...more }),
  cup({ colour: "#0f0", outline: 2, ...more }),
];
const inRow = (extra: object, more = {}) =>
  kinds(more).map((kind, index) => at(index * 66 - 66, 0, { ...kind, ...extra }, `kind${index}`));

test("each kind sorts, blends, masks, flashes, fades out and takes a shader", async () => {
  const { page, drawn } = await open();
  const heap = (layerOf: (y: number) => number) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((index) => {
      const y = ((index * 5) % 8) * 5 - 20;
      const layer = layerOf(y);
      const kind = [...kinds({ layer }), { Sprite: { frame: "four", width: 50, layer } }][
        index % 4
      ];
      return at(index * 12 - 40, y, { ...kind, Rotation: { angle: 0.3 } });
    });
  const sorted = await drawn(
    heap(() => 0),
    {},
    { layers: { 0: { sortBy: "y" } } },
  );
  expect(await page.evaluate(() => bed.renderer.stats.drawCalls)).toBe(1);
  expect(differenceOf(sorted, await drawn(heap((y) => -y)))).toBeLessThanOrEqual(1);

  const plain = await drawn(inRow({}));
  const added = await drawn(inRow({ Blend: {} }), { background: "#f00" });
  expect(added.ink("red").area).toBe(200 * 100);
  expect(added.ink("green").area).toBe(plain.ink("green").area);

  const AREA = 2400 + 2400 + 1800;
  const sheets = [0, 1, 2].map((index) =>
    at(0, 0, { Rectangle: { width: 200, height: 100 }, Masked: { by: `kind${index}` } }),
  );
  expect((await drawn([...inRow({ Mask: {} }), ...sheets])).ink().area).toBeCloseTo(AREA, -1);

  const leaning = { Rotation: { angle: 0.2 } };
  const same = await drawn(inRow({ ...leaning, Shader: { name: "same" } }));
  expect(differenceOf(same, await drawn(inRow(leaning)))).toBeLessThanOrEqual(2);
  const mapped = await drawn(inRow({ Shader: { name: "uv" } }));
  for (const x of [-66, 0, 66]) expect(mapped.cells(x, 0, 2, 2, 30)).toEqual(["gy", ".r"]);

  await drawn(inRow({}));
  await page.evaluate(() =>
    bed.edit((world) => {
      for (const id of [1, 2, 3]) bed.effects.flash(world, id, { colour: "#00f", seconds: 100 });
    }),
  );
  const flashed = await pictureOf(page);
  expect(flashed.ink("blue").area).toBeCloseTo(AREA, -1);
  expect(flashed.ink("green").area).toBeLessThan(10);

  await drawn(inRow({}));
  await page.evaluate(() =>
    bed.edit((world) => {
      for (const id of [1, 2, 3]) {
        bed.effects.fadeOut(world, id, { seconds: 1000 });
        world.despawn(id);
      }
    }),
  );
  expect(differenceOf(await pictureOf(page), plain)).toBeLessThanOrEqual(1);
  expect(await errorsOf(page)).toEqual([]);
});

test("a seek gives the picture that playing gave, and a lost context loses nothing", async () => {
  const { page, drawn } = await open();
  const reshape = { to: { NineSlice: { width: 20 } }, seconds: 1 };
  await drawn(
    [
      at(0, 0, { ...repeated({ ...ENDLESS, scrollX: 70, opacity: 0.4 }), Parallax: { x: 0.5 } }),
      at(-40, 0, { ...panel({ width: 60, height: 40 }), Tween: { play: ["reshape"] } }),
      at(30, 0, { ...cup(), Ballistic: {}, Velocity: { x: 40, y: 9 }, CameraTarget: {} }),
    ],
    {},
    { plugins: [...KEYS.plugins, "tweens"], tweens: { reshape } },
  );
  await playedAndSought(page);
  await lostAndFound(page);
});
