import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { lostAndFound, playedAndSought } from "./render-history.ts";
import { at, dataUrl, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();

/** A normal map of two by two pixels. Its right column has another red, if one is given. */
function facing(red: number, green: number, blue: number, rightRed = red) {
  const image = new PNG({ width: 2, height: 2 });
  for (let pixel = 0; pixel < 4; pixel++) {
    image.data.set([pixel % 2 ? rightRed : red, green, blue, 255], pixel * 4);
  }
  return dataUrl("image/png", PNG.sync.write(image));
}

const files = {
  "tile.png": png("ww", "ww"),
  "right.png": facing(218, 128, 218),
  "up.png": facing(128, 218, 218),
  "ridge.png": facing(38, 128, 218, 218),
  "level.png": facing(128, 128, 255),
  "red.frag": dataUrl(
    "text/plain",
    "vec4 shade(vec2 uv) { return picture(uv) * vec4(1, 0, 0, 1); }",
  ),
};

type Keys = { plugins?: string[]; resources?: object; [key: string]: unknown };

/** A white floor in the dark, so that a pixel's level is the light on it. */
const dark = (entities: object[], { plugins = [], resources, ...keys }: Keys = {}, camera = {}) =>
  sceneOf(
    entities,
    {
      plugins: ["ballistics", ...plugins, "lights"],
      resources: { Lighting: { ambient: "#000" }, ...resources },
      ...keys,
    },
    { background: "#fff", ...camera },
  );
/** It is as bright at its rim as in its middle. */
const lamp = (more = {}) => ({ Light: { radius: 300, falloff: 0, softness: 0, ...more } });
const solid = (Collider: object) => ({ Collider, IsStatic: {} });
const BOX = { width: 10, height: 20 };
const drawCalls = (page: Page) => page.evaluate(() => bed.renderer.stats.drawCalls);

async function open() {
  const page = await show(sceneOf([]), files);
  const seen = async () => {
    const picture = await pictureOf(page);
    const level = (x: number, y: number, channel = 0) => picture.colourAt(x, y)[channel];
    /** For each point, `#` if it is dark, `o` if it is fully lit, and `~` in between. */
    const marks = (...points: [number, number][]) =>
      points.map(([x, y]) => (level(x, y) < 3 ? "#" : level(x, y) > 252 ? "o" : "~")).join("");
    return { ...picture, level, marks };
  };
  const drawn = async (scene: ReturnType<typeof sceneOf>) => {
    await load(page, scene);
    return seen();
  };
  return { page, drawn, seen };
}

function expectNear(found: number, wanted: number) {
  expect(Math.abs(found - wanted), `${found} for ${wanted}`).toBeLessThan(3);
}

test("lights add to the ambient light, fade with distance, and can brighten", async () => {
  const { drawn } = await open();
  const red = at(-50, 0, lamp({ colour: "#f00", radius: 40, falloff: 1 }));
  const strong = at(50, 0, lamp({ radius: 20, strength: 1.5 }));
  const resources = { Lighting: { ambient: "#003366" } };
  const { level } = await drawn(dark([red, strong], { resources }, { background: "#808080" }));
  for (const away of [5, 20, 35]) expectNear(level(away - 50, 0), 128 * (1 - (away + 0.5) / 40));
  expect(level(0, 0)).toBe(0);
  expectNear(level(0, 0, 1), 128 * 0.2);
  expectNear(level(-50, 0, 2), 128 * 0.4);
  expectNear(level(50, 0), 128 * 1.5);
});

test("a cone turns with its parent, and glides between ticks as a drawable does", async () => {
  const { page, drawn } = await open();
  const cone = lamp({ cone: 1, coneSoftness: 0, angle: Math.PI / 2 });
  const { marks } = await drawn(
    dark([
      at(0, 0, { Rotation: { angle: Math.PI / 2 } }, "holder"),
      at(0, 0, { Parent: { entity: "holder", x: 10 }, Rotation: {}, ...cone }),
    ]),
  );
  expect(marks([-40, 10], [-40, 28], [-40, 36], [-40, -16], [40, 10])).toBe("oo###");

  const runner = at(-40, 0, { Velocity: { x: 1200 }, Ballistic: {} }, "runner");
  const carried = at(0, 0, { Parent: { entity: "runner" }, ...lamp({ radius: 10 }) });
  await drawn(dark([runner, carried]));
  const middle = await page.evaluate(() => {
    const { engine, renderer } = bed;
    engine.step();
    renderer.onFrameEnd(engine, { alpha: 0.25, ticks: 1 });
    const row = bed.grab().slice(50 * 200 * 4, 51 * 200 * 4);
    const reds = row.filter((_, index) => index % 4 === 0);
    return (reds.indexOf(255) + reds.lastIndexOf(255) + 1) / 2 - 100;
  });
  expect(middle).toBe(-35);
});

test("layers outside the lit range, the screen and an unlit viewport keep their colours", async () => {
  const { drawn } = await open();
  const green = (x: number, layer: number, more = {}) =>
    at(x, 0, { Rectangle: { width: 20, height: 20, colour: "#0f0", layer }, ...more });
  const things = [
    green(-60, -1),
    green(-30, 0),
    green(0, 1),
    green(30, 2),
    green(60, 0, { OnScreen: {} }),
  ];
  const resources = { Lighting: { ambient: "#000", lowestLayer: 0, highestLayer: 1 } };
  const keys = { resources, plugins: ["post-processing"] };
  for (const postProcessing of [[], [{ ColourGrade: {} }]]) {
    const picture = await drawn(dark(things, { ...keys, postProcessing }));
    expect(picture.cells(0, 0, 7, 1, 30)).toEqual(["wg..ggw"]);
  }

  const half = { screenX: 0.5, screenWidth: 0.5, background: "#f00" };
  const map = { components: { Viewport: half, IsUnlit: {} } };
  const { letterAt } = await drawn(dark([map], { plugins: ["viewports"] }));
  expect([letterAt(-20, 20), letterAt(20, 20)]).toEqual([".", "r"]);
});

test("boxes and circles throw shadows, and are lit on their near side", async () => {
  const { drawn } = await open();
  for (const shape of [{ width: 20, height: 20 }, { radius: 10 }]) {
    const { marks, level } = await drawn(dark([at(-60, 0, lamp()), at(0, 0, solid(shape))]));
    expect(marks([-20, 0], [14, 0], [60, 0], [60, 16], [60, 30], [60, -30])).toBe("o###oo");
    expect(level(-9, 0)).toBeGreaterThan(245);
    expect(level(5, 0)).toBeLessThan(200);
  }
  // Past the corner of a box is where a circle would let the light through.
  const diagonal = async (shape: object) =>
    (await drawn(dark([at(-47, -30, lamp()), at(0, 0, solid(shape))]))).marks([15, 32]);
  expect(await diagonal({ width: 20, height: 20 })).toBe("#");
  expect(await diagonal({ radius: 10 })).toBe("o");
});

test("a slope throws the shadow of its outline, and not of its box", async () => {
  const { drawn } = await open();
  const ramp = at(0, 0, { ...solid({ width: 40, height: 40 }), Slope: {} });
  const { marks } = await drawn(dark([at(-60, 0, lamp()), ramp], { plugins: ["slopes"] }));
  expect(marks([-10, 10], [60, 0], [60, 22], [60, 42], [0, -25])).toBe("o##o#");
});

test("a soft shadow's edge widens with the distance from what throws it", async () => {
  const { drawn } = await open();
  const wall = at(-40, -40, solid({ width: 4, height: 80 }));
  const { level } = await drawn(dark([at(-90, 0, lamp({ softness: 0.025 })), wall]));
  const blurAt = (x: number) =>
    Array.from({ length: 80 }, (_, y) => level(x, y - 40)).filter((it) => it > 12 && it < 243);
  expect(blurAt(-30).length).toBeLessThan(5);
  expect(blurAt(80).length).toBeGreaterThan(20);
  expect(blurAt(80)).toEqual(blurAt(80).toSorted((a, b) => a - b));
});

test("what casts can be chosen, and what carries a light does not smother it", async () => {
  const { drawn } = await open();
  const behind = async (components: object, Shadows = {}, light = {}) => {
    const entities = [
      at(-60, 0, lamp(light)),
      at(0, 0, components),
      at(0, 0, { CastsNoShadow: {} }, "glass"),
    ];
    return (await drawn(dark(entities, { resources: { Shadows } }))).marks([40, 0]);
  };
  expect(await behind({ Collider: BOX })).toBe("o");
  expect(await behind({ Collider: { ...BOX, layers: 0 }, CastsShadow: {} })).toBe("#");
  expect(await behind(solid({ ...BOX, trigger: true }))).toBe("o");
  expect(await behind({ ...solid(BOX), CastsNoShadow: {} })).toBe("o");
  expect(await behind(solid({ ...BOX, partOf: "glass" }))).toBe("o");
  expect(await behind(solid({ ...BOX, layers: 2 }), { colliders: 1 })).toBe("o");
  expect(await behind(solid({ ...BOX, layers: 2 }), { colliders: 2, opacity: 0.5 })).toBe("~");
  expect(await behind(solid(BOX), {}, { shadows: false })).toBe("o");

  const body = at(0, 0, { Collider: { radius: 10 }, CastsShadow: {} }, "body");
  const touching = at(15, 0, solid(BOX));
  for (const x of [0, -14]) {
    const torch = at(0, 0, { Parent: { entity: "body", x }, ...lamp() });
    const { marks } = await drawn(dark([body, torch, touching]));
    expect(marks([-40, 0], [0, 30], [6, 0], [40, 0])).toBe("ooo#");
  }
});

test("a grid's walls throw one shadow with no seams, far from the origin too", async () => {
  const { page, drawn, seen } = await open();
  const [left, top] = [1_000_000, 500_000];
  const scene = dark(
    [at(left + 30, top - 50, lamp())],
    {
      plugins: ["grid"],
      prefabs: {
        wall: { components: { Wall: {} } },
        gate: { components: { Wall: { blocks: 1 } } },
      },
      grid: {
        left,
        top,
        cellSize: 20,
        legend: { "#": "wall", "-": "gate", ".": null },
        rows: [".....#....", ".....#....", ".....-....", ".....#....", ".....#...."],
      },
    },
    { x: left + 100, y: top - 50 },
  );
  const { marks, level } = await drawn(scene);
  const along = Array.from({ length: 96 }, (_, y) => y - 48);
  expect(marks(...along.map((y): [number, number] => [24, y]))).toBe("#".repeat(96));
  expect(Math.min(...along.map((y) => level(2, y)))).toBeGreaterThan(235);

  await page.evaluate(() =>
    bed.edit((world) => {
      const shadows = world.scene.catalogue.resources.get("Shadows");
      if (shadows) Object.assign(world.resource(shadows), { walls: 2, wallInset: 0.25 });
    }),
  );
  expect((await seen()).marks([60, 0], [18, 30], [3, 30])).toBe("o#o");
});

test("a Tiled map's solid tiles throw shadows", async () => {
  const { page, seen } = await open();
  const tileset = {
    firstgid: 1,
    name: "rock",
    image: "tile.png",
    imagewidth: 2,
    imageheight: 2,
    tilewidth: 2,
    tileheight: 2,
    tilecount: 1,
    columns: 1,
  };
  const rocks = {
    type: "tilelayer",
    name: "rocks",
    width: 5,
    height: 1,
    data: [0, 0, 1, 0, 0],
    properties: [{ name: "solid", type: "bool", value: true }],
  };
  const map = {
    type: "map",
    orientation: "orthogonal",
    width: 5,
    height: 1,
    tilewidth: 2,
    tileheight: 2,
  };
  const text = JSON.stringify({ ...map, tilesets: [tileset], layers: [rocks] });
  const keys = { plugins: ["collision", "tiled"], tiled: { map: "cave.tmj" } };
  const camera = { x: 5, y: -1, width: 20, height: 10 };
  await load(page, dark([at(0, -1, lamp({ radius: 30 }))], keys, camera), {
    "cave.tmj": dataUrl("application/json", text),
  });
  expect((await seen()).marks([-30, 0], [30, 0], [30, 35])).toBe("o#o");
});

test("each camera has its own light, turned with it, even from a lamp and a wall out of view", async () => {
  const { drawn } = await open();
  const half = (screenX: number, angle: number) => ({
    components: {
      Viewport: { screenX, screenWidth: 0.5, width: 100, height: 100, angle, background: "#fff" },
    },
  });
  const entities = [
    at(-200, 0, lamp()),
    at(-100, 0, solid(BOX)),
    half(0, 0),
    half(0.5, Math.PI / 2),
  ];
  const resources = { MainViewport: { visible: false } };
  const { marks } = await drawn(dark(entities, { plugins: ["viewports"], resources }));
  expect(marks([-90, 0], [-10, 0], [-50, 40], [-50, -40])).toBe("##oo");
  expect(marks([10, 0], [90, 0], [50, 40], [50, -40])).toBe("oo##");
});

test("a normal map faces the light however its sprite and the camera are turned or flipped", async () => {
  const { drawn } = await open();
  const quarter = { Rotation: { angle: Math.PI / 2 } };
  /** Each sprite, and the way that it should face. */
  const cases: [string, object, object, string][] = [
    ["right", {}, {}, "east"],
    ["up", {}, {}, "north"],
    ["right", { flipX: true }, {}, "west"],
    ["up", { flipY: true }, {}, "south"],
    ["right", {}, quarter, "north"],
    ["up", {}, quarter, "west"],
    ["right", { flipDiagonal: true }, {}, "south"],
    ["right", {}, { Scale: { x: -1 } }, "west"],
    ["level", {}, {}, "level"],
    ["plain", {}, {}, "level"],
  ];
  const xOf = (index: number) => index * 10 - 45;
  const sprites = cases.map(([frame, Sprite, more], index) =>
    at(xOf(index), 0, { Sprite: { frame, width: 8, tint: "#808080", ...Sprite }, ...more }),
  );
  // Far off and at 45 degrees: a red lamp to the east, and a green one to the north.
  const far = { radius: 20_000, height: 0.5, shadows: false };
  const lamps = [
    at(1e4, 0, lamp({ ...far, colour: "#f00" })),
    at(0, 1e4, lamp({ ...far, colour: "#0f0" })),
  ];
  const names = ["right", "up", "level"];
  const keys = {
    images: Object.fromEntries([...names, "plain"].map((name) => [name, "tile.png"])),
    normalMaps: Object.fromEntries(names.map((name) => [name, `${name}.png`])),
  };
  const [full, side] = [128 * Math.SQRT2, 128 * Math.SQRT1_2];
  const levels: Record<string, number[]> = {
    east: [full, side],
    north: [side, full],
    west: [0, side],
    south: [side, 0],
    level: [128, 128],
  };
  const sorted = { plugins: ["effects", "layers"], layers: { 0: { sortBy: "y" } } };
  for (const [more, angle] of [
    [{}, 0],
    [sorted, Math.PI / 2],
  ] as [Keys, number][]) {
    const { level } = await drawn(dark([...sprites, ...lamps], { ...keys, ...more }, { angle }));
    for (const [index, [, , , way]] of cases.entries()) {
      const [x, y] = angle === 0 ? [xOf(index), 0] : [0, -xOf(index)];
      for (const channel of [0, 1]) expectNear(level(x, y, channel), levels[way][channel]);
    }
  }

  // Under and over a game's own shader, whichever plugin is listed first.
  const shaded = at(0, 0, {
    Sprite: { frame: "right", width: 8, tint: "#808080" },
    Shader: { name: "red" },
  });
  for (const plugins of [
    ["shaders", "lights"],
    ["lights", "shaders", "effects"],
  ]) {
    const scene = {
      ...dark([shaded, ...lamps], { ...keys, shaders: { red: "red.frag" } }),
      plugins,
    };
    const { level } = await drawn(scene);
    expectNear(level(0, 0), full);
    expect(level(0, 0, 1)).toBe(0);
  }
});

test("each pixel of a sprite, a repeating sprite and a panel has its own slope", async () => {
  const { drawn } = await open();
  const look = { frame: "ridge", tint: "#808080", width: 40, height: 20 };
  const entities = [
    at(0, 30, { Sprite: look }),
    at(0, 0, { RepeatingSprite: { ...look, tileWidth: 20 } }),
    at(0, -30, { NineSlice: look }),
    at(1e4, 0, lamp({ radius: 20_000, height: 0.5 })),
  ];
  const { level } = await drawn(
    dark(entities, {
      plugins: ["repeating", "nine-slice"],
      // The first has no map, so the two atlases differ.
      images: { first: "up.png", ridge: { file: "tile.png", pixelArt: true } },
      normalMaps: { ridge: "ridge.png" },
    }),
  );
  const slopesAt = (y: number) =>
    [-15, -5, 5, 15].map((x) => (level(x, y) > 175 ? "o" : level(x, y) < 3 ? "#" : "~")).join("");
  expect([30, 0, -30].map(slopesAt)).toEqual(["##oo", "#o#o", "##oo"]);
});

test("flickering light and moving shadows are the same after a seek and after a lost context", async () => {
  const { page, drawn } = await open();
  const flame = at(-60, 0, lamp({ flicker: 0.8, softness: 0.02, falloff: 1 }));
  await drawn(dark([flame]));
  await playedAndSought(page);

  const mover = { Velocity: { y: 40 }, Ballistic: {}, Collider: { radius: 6 }, CastsShadow: {} };
  const entities = [
    flame,
    at(-20, -10, mover),
    at(20, 20, solid(BOX)),
    at(0, 0, { Sprite: { frame: "tile", width: 30 } }),
  ];
  const resources = { Lighting: { lowestLayer: 0 } };
  await drawn(
    dark(entities, { resources, images: { tile: "tile.png" }, normalMaps: { tile: "up.png" } }),
  );
  await playedAndSought(page);
  await lostAndFound(page);
});

test("flicker stops for a player who asks for less motion", async () => {
  const page = await show(dark([at(0, 0, lamp({ flicker: 1 }))]), {}, { reducedMotion: "reduce" });
  const before = await pictureOf(page);
  await page.evaluate(() => bed.engine.step(7));
  expect((await pictureOf(page)).data.equals(before.data)).toBe(true);
  expectNear(before.colourAt(0, 0)[0], 128);
});

test("draw calls do not grow with the lights, and all is freed with the scene", async () => {
  const { page, drawn } = await open();
  const held = () => page.evaluate(() => [bed.held.Texture, bed.held.Framebuffer]);
  const lit = (count: number) =>
    dark([
      { count, ...at(-60, 0, lamp({ strength: 0.5 / count, radius: 150 })) },
      at(0, 0, solid(BOX)),
    ]);
  await drawn(lit(1));
  const [few, heldForFew] = [await drawCalls(page), await held()];
  const { level } = await drawn(lit(64));
  expect(await drawCalls(page)).toBe(few);
  expect(await held()).toEqual(heldForFew);
  expectNear(level(-30, 0), 128);
  expect(level(30, 0)).toBe(0);
});
