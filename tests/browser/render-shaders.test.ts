import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { lostAndFound, playedAndSought } from "./render-history.ts";
import { at, dataUrl, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();

const glsl = (body: string) => dataUrl("text/plain", `vec4 shade(vec2 uv) {\n${body}\n}\n`);
const box = (colour: string, width = 20, height = width) => ({
  Rectangle: { width, height, colour },
});
const shaded = (name: string) => ({ Shader: { name } });
const images = { a: { file: "a.png", pixelArt: true } };
const sprite = { Sprite: { frame: "a", width: 20 } };

/** A scene with each of `bodies` as a shader of that name, and its files. */
function withShaders(bodies: Record<string, string>, entities: object[], keys = {}) {
  const names = Object.keys(bodies);
  const shaders = Object.fromEntries(names.map((name) => [name, `${name}.frag`]));
  const files = Object.fromEntries(names.map((name) => [`${name}.frag`, glsl(bodies[name])]));
  const scene = sceneOf(entities, { plugins: ["shaders"], images, shaders, ...keys });
  return [scene, { ...files, "a.png": png("rg", "by") }] as const;
}

const EVERY_KIND = [
  { ...sprite, Rotation: { angle: 0.4 } },
  sprite,
  { Rectangle: { width: 21, height: 15, cornerRadius: 4, colour: "#f808" } },
  { Circle: { radius: 9, colour: "#0f0", outline: 2, outlineColour: "#00f" } },
  { Line: { toX: 12, toY: 20, width: 3 } },
  { Text: { value: "Hi", size: 20 } },
];

test("a shader that returns its picture changes no kind of drawable", async () => {
  const sceneWith = (extra: object) =>
    withShaders(
      { same: "return picture(uv);" },
      EVERY_KIND.map((kind, index) => at(index * 30 - 75, 0, { ...kind, ...extra })),
    );
  const page = await show(...sceneWith({}));
  const plain = await pictureOf(page);
  await load(page, ...sceneWith(shaded("same")));
  const { data } = await pictureOf(page);
  const differences = data.map((byte, index) => Math.abs(byte - plain.data[index]));
  expect(Math.max(...differences)).toBeLessThanOrEqual(2);
  expect(plain.ink("green").area).toBeGreaterThan(500);
});

test("a shader gets its place, its size, the picture anywhere, and its entity's fields", async () => {
  const page = await show(
    ...withShaders(
      {
        corners: "return vec4(step(0.5, uv), float(size == vec2(20.0, 20.0)), 1.0);",
        mirror: "return picture(vec2(1.0 - uv.x, uv.y));",
        beyond: "return picture(uv + vec2(0.5, 0.0));",
        fields: "return Circle.colour * Camera.zoom * float(!Sprite.flipX);",
        world: "return vec4(step(vec2(60.0, -25.0), worldPosition), 0.0, 1.0);",
      },
      [
        at(-80, 25, { ...box("#fff"), ...shaded("corners") }),
        at(-50, 25, { ...sprite, ...shaded("corners") }),
        at(-20, 25, { ...sprite, ...shaded("mirror") }),
        at(10, 25, { ...sprite, ...shaded("beyond") }),
        at(40, 25, sprite),
        at(-80, -25, {
          ...box("#f00"),
          ...shaded("fields"),
          Circle: { radius: 1, colour: "#0f0" },
        }),
        at(-50, -25, { ...box("#f00"), ...shaded("fields") }),
        // A later entity with no shader still covers one that has one.
        at(-45, -25, box("#00f", 10, 20)),
        at(60, -25, { ...box("#fff"), ...shaded("world") }),
      ],
    ),
  );
  const picture = await pictureOf(page);
  const quarters = (x: number, y: number) => picture.cells(x, y, 2, 2, 10).join("/");
  expect([-80, -50, -20, 10, 40].map((x) => quarters(x, 25))).toEqual([
    "?w/bm",
    "?w/bm",
    "gr/yb",
    "g./y.",
    "rg/by",
  ]);
  expect(picture.colourAt(-85, 30)).toEqual([0, 255, 255]);
  expect([-80, -50, 60].map((x) => quarters(x, -25))).toEqual(["gg/gg", "wb/wb", "gy/.r"]);
  await lostAndFound(page);
});

test("shaders keep a sorted layer's order, and reach circles that would be points", async () => {
  const bodies = { green: "return vec4(0.0, 1.0, 0.0, picture(uv).a);" };
  const entities = [
    at(0, -5, { ...box("#f00"), ...shaded("green") }),
    at(0, 5, sprite),
    at(50, 0, { Circle: { radius: 5, colour: "#f00", layer: 1 }, ...shaded("green") }),
    at(70, 0, { Circle: { radius: 5, colour: "#f00", layer: 1 } }),
  ];
  const keys = { plugins: ["layers", "shaders"], layers: { 0: { sortBy: "y" } } };
  const picture = await pictureOf(await show(...withShaders(bodies, entities, keys)));
  const places = [
    [-5, 10],
    [-5, 0],
    [50, 0],
    [70, 0],
  ];
  expect(places.map(([x, y]) => picture.letterAt(x, y)).join("")).toBe("rggr");
});

test("a shader's time is the game's, so a seek gives the same picture", async () => {
  const bodies = { clock: "return vec4(fract(time + uv.x), 0.0, 0.0, 1.0);" };
  await playedAndSought(
    await show(...withShaders(bodies, [at(0, 0, { ...box("#fff"), ...shaded("clock") })])),
  );
});

test("a compile error names the file and the line, and all else is drawn", async () => {
  const [scene, files] = withShaders(
    {
      broken: "/* two\nlines */ float a = Camera.zoom;\nreturn missing;",
      sound: "return vec4(1.0);",
    },
    [
      at(-30, 0, { ...box("#f00"), ...shaded("broken") }),
      at(30, 0, { ...box("#f00"), ...shaded("sound") }),
    ],
    { plugins: ["shaders", "post-processing"], postProcessing: [{ shader: "pass.frag" }] },
  );
  const page = await show(scene, { ...files, "pass.frag": glsl("return 1.0;") });
  const errors = await page.evaluate(() => bed.errors);
  expect(errors).toEqual([
    expect.stringMatching(/^broken\.frag:4:1: 'missing' : undeclared identifier/),
    expect.stringMatching(/^pass\.frag:2:1: /),
  ]);
  expect((await pictureOf(page)).cells(0, 0, 2, 1, 60)).toEqual(["rw"]);
});

const SHAPES = [at(0, 0, box("#f00")), at(70, 0, { OnScreen: {}, ...box("#0f0") })];
const processed = (postProcessing: unknown[], keys = {}, camera = {}) =>
  sceneOf(SHAPES, { plugins: ["post-processing"], postProcessing, ...keys }, camera);
const change = (page: Page, name: string, values: object) =>
  page.evaluate(
    ([name, values]) =>
      bed.edit((world) =>
        Object.assign(world.resource(world.scene.catalogue.resources.get(name)), values),
      ),
    [name, values] as const,
  );

test("passes run in order, and the screen's drawables join in where they are listed", async () => {
  const files = {
    "swap.frag": glsl("return picture(uv).gbra;"),
    "flip.frag": glsl("return picture(vec2(1.0 - uv.x, uv.y));"),
  };
  const [swap, flip] = [{ shader: "swap.frag" }, { shader: "flip.frag" }];
  const page = await show(sceneOf([]), files);
  const seen = async (...list: unknown[]) => {
    await load(page, processed(list));
    return (await pictureOf(page)).cells(0, 0, 3, 1, 70)[0];
  };
  expect(await seen(swap)).toBe(".bg");
  expect(await seen(swap, swap, flip)).toBe(".gg");
  expect(await seen(swap, "OnScreen", flip)).toBe("gb.");
  expect(await seen("OnScreen", swap)).toBe(".br");
  expect(await seen({ ...swap, while: "Camera.x" })).toBe(".rg");
});

test("bloom lights what is near a bright thing, follows its resource, and costs nothing when off", async () => {
  const page = await show(processed([{ Bloom: {} }]));
  const glowAt = async (x: number) => (await pictureOf(page)).colourAt(x, 0);
  const [[near], [far], beside] = [await glowAt(-13), await glowAt(-60), await glowAt(83)];
  expect(near).toBeGreaterThan(20);
  expect(far).toBeLessThan(near / 5);
  expect(beside[1], "the screen's drawables do not glow").toBe(0);
  await lostAndFound(page);
  await change(page, "Bloom", { strength: 3 });
  expect((await glowAt(-13))[0]).toBeGreaterThan(near * 1.8);
  await change(page, "Bloom", { threshold: 1 });
  expect(await glowAt(-13)).toEqual([0, 0, 0]);
  await change(page, "Bloom", { strength: 0 });
  expect(await page.evaluate(() => bed.renderer.stats.drawCalls)).toBe(2);
});

test("a vignette and a grade change colours as they say, between the letterbox's bars", async () => {
  const camera = { width: 100, fit: "letterbox", background: "#fff" };
  const vignette = { Vignette: { strength: 1, colour: "#00f" } };
  const page = await show(processed([vignette], {}, camera));
  let picture = await pictureOf(page);
  expect([20, -51].map((x) => picture.letterAt(x, 0))).toEqual(["w", "."]);
  expect(picture.colourAt(-49.5, 49.5)[0]).toBeLessThan(3);
  expect(picture.colourAt(-49.5, 49.5)[2]).toBe(255);

  await load(page, processed([{ ColourGrade: { saturation: 0 } }]));
  expect((await pictureOf(page)).colourAt(0, 0)).toEqual([54, 54, 54]);
  await change(page, "ColourGrade", { saturation: 1, shadows: "#00f", highlights: "#0f0" });
  expect((await pictureOf(page)).cells(0, 0, 1, 3, 30)).toEqual(["b", "b", "b"]);

  // A table of two cells a side, which takes black to white and red to yellow.
  const keys = { images: { table: "table.png" } };
  await load(page, processed([{ ColourGrade: { lookup: "table" } }], keys), {
    "table.png": png("wy..", "...."),
  });
  picture = await pictureOf(page);
  expect(picture.cells(0, 0, 1, 3, 30)).toEqual(["w", "y", "w"]);
  await lostAndFound(page);
});

test("a pass is the same after a seek, and a scene that is left frees its targets", async () => {
  const files = { "clock.frag": glsl("return picture(uv + time / 3.0);") };
  const page = await show(sceneOf(SHAPES), files);
  const framebuffers = () => page.evaluate(() => bed.held.Framebuffer);
  const before = await framebuffers();
  await load(page, processed([{ Bloom: {} }, { shader: "clock.frag" }]));
  await playedAndSought(page);
  expect(await framebuffers()).toBeGreaterThan(before);
  await load(page, sceneOf(SHAPES));
  expect(await framebuffers()).toBe(before);
});

test("a flash shows over a shader, on two kinds in a sorted layer, in any order of plugins", async () => {
  const page = await show(sceneOf([]));
  const entities = [
    at(-10, 0, { ...box("#f00"), ...shaded("blue") }),
    at(10, 0, { Circle: { radius: 10 }, ...shaded("blue") }),
  ];
  for (const plugins of [
    ["effects", "shaders", "layers"],
    ["layers", "shaders", "effects"],
  ]) {
    const keys = { plugins, layers: { 0: { sortBy: "y" } } };
    await load(page, ...withShaders({ blue: "return vec4(0, 0, 1, 1);" }, entities, keys));
    await page.evaluate(() => bed.edit((world) => bed.effects.flash(world, 1, { seconds: 60 })));
    expect((await pictureOf(page)).cells(0, 0, 2, 1, 20), `${plugins}`).toEqual(["wb"]);
  }
});
