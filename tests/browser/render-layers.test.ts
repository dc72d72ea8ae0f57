import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { lostAndFound } from "./render-history.ts";
import { at, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();
const [red, green, blue, white] = ["#f00", "#0f0", "#00f", "#fff"];
const files = { "dot.png": png("w"), "half.png": png("w ", "ww") };
const images = { dot: "dot.png", half: { file: "half.png", pixelArt: true } };
const BY_Y = { layers: { 0: { sortBy: "y" } } };

/** Draw calls: one for the layer, and one that finds where all the masks are. */
const WITH_MASKS = 2;

const layered = (entities: object[], keys: object = {}, camera = {}) =>
  sceneOf(entities, { plugins: ["ballistics", "layers"], images, ...keys }, camera);
const box = (colour: string, side = 20, more = {}) => ({
  Rectangle: { width: side, height: side, colour, ...more },
});
const disc = (colour: string, radius = 10, more = {}) => ({ Circle: { radius, colour, ...more } });
const tile = (tint: string, width = 20, more = {}) => ({
  Sprite: { frame: "dot", tint, width, ...more },
});
const childOf = (entity: string, components: object, name?: string, offset = {}) =>
  at(0, 0, { Parent: { entity, ...offset }, ...components }, name);
const drawCalls = (page: Page) => page.evaluate(() => bed.renderer.stats.drawCalls);

async function open() {
  const page = await show(sceneOf([]), files);
  const drawn = async (scene: ReturnType<typeof sceneOf>) => {
    await load(page, scene);
    return pictureOf(page);
  };
  /** Sets a component by its name, as the inspector does. */
  const edited = async (id: number, name: string, values: object | null) => {
    await page.evaluate(
      ([id, name, values]) =>
        bed.edit((world) => {
          const component = world.scene.catalogue.components.get(name);
          if (!component) throw new Error(name);
          if (!values) world.remove(id, component);
          else if (world.has(id, component)) world.set(id, component, values);
          else world.add(id, component, values);
        }),
      [id, name, values] as const,
    );
    return pictureOf(page);
  };
  return { page, drawn, edited };
}

/** The most that two pictures differ by, in any channel of any pixel. */
function differenceOf(a: { data: Buffer }, b: { data: Buffer }) {
  return a.data.reduce((most, level, index) => Math.max(most, Math.abs(level - b.data[index])), 0);
}

test("each blend mode gives its formula's colour on every kind, and children inherit it", async () => {
  const { drawn, edited } = await open();
  const [behind, colour] = [
    [0x80, 0x40, 0xc0],
    [0x60, 0xa0, 0x20],
  ];
  const formulas: Record<string, (under: number, over: number) => number> = {
    normal: (_, over) => over,
    add: (under, over) => under + over,
    multiply: (under, over) => (under * over) / 255,
    screen: (under, over) => under + over - (under * over) / 255,
    subtract: (under, over) => under - over,
  };
  const modes = Object.keys(formulas);
  const kinds = [
    { look: box("#60a020", 16), alpha: 1 },
    { look: disc("#60a02080", 8), alpha: 128 / 255 },
    { look: tile("#60a020", 16, { opacity: 0.25 }), alpha: 0.25 },
    { look: { Text: { value: "█", size: 16, colour: "#60a020" } }, alpha: 1 },
  ];
  const placeOf = (mode: number, kind: number) => [mode * 30 - 60, kind * 24 - 36] as const;
  const entities = modes.flatMap((mode, index) => [
    at(placeOf(index, 0)[0], 0, { Blend: { mode } }, mode),
    ...kinds.map(({ look }, kind) => childOf(mode, look, undefined, { y: placeOf(0, kind)[1] })),
  ]);
  for (const keys of [{}, BY_Y]) {
    const picture = await drawn(layered(entities, keys, { background: "#8040c0" }));
    for (const [index, mode] of modes.entries()) {
      for (const [kind, { alpha }] of kinds.entries()) {
        const errors = picture.colourAt(...placeOf(index, kind)).map((level, part) => {
          const under = behind[part];
          const exact = under + (formulas[mode](under, colour[part]) - under) * alpha;
          return Math.abs(level - Math.min(255, Math.max(0, exact)));
        });
        expect(Math.max(...errors), `${mode}, kind ${kind}`).toBeLessThan(1.5);
      }
    }
  }
  // The second mode's box stops adding.
  expect((await edited(7, "Blend", { mode: "normal" })).colourAt(-30, -36)).toEqual(colour);
});

test("a paint program's blend modes give what the browser's own canvas does", async () => {
  const { page, drawn } = await open();
  const modes = `darken lighten overlay hardLight softLight colourDodge colourBurn difference
    exclusion`.split(/\s+/);
  const [behind, colours] = ["#2080e0", ["#c04080", "#00ff6080", "#e0e010"]] as const;
  const placeOf = (mode: number, colour: number) => [mode * 20 - 80, colour * 20 - 20] as const;
  const entities = modes.flatMap((mode, index) =>
    colours.map((colour, row) =>
      at(...placeOf(index, row), { ...box(colour, 16), Blend: { mode } }),
    ),
  );
  const expected = await page.evaluate(
    ([modes, behind, colours]) =>
      modes.map((mode) =>
        colours.map((colour) => {
          const pen = new OffscreenCanvas(1, 1).getContext(
            "2d",
          ) as OffscreenCanvasRenderingContext2D;
          Object.assign(pen, { fillStyle: behind }).fillRect(0, 0, 1, 1);
          const named = mode.replace("colour", "color").replace(/[A-Z]/, "-$&").toLowerCase();
          Object.assign(pen, { fillStyle: colour, globalCompositeOperation: named });
          pen.fillRect(0, 0, 1, 1);
          return [...pen.getImageData(0, 0, 1, 1).data];
        }),
      ),
    [modes, behind, colours] as const,
  );
  // With passes, the world is drawn to a target and not to the canvas.
  const withPass = {
    plugins: ["layers", "post-processing"],
    postProcessing: [{ Vignette: { strength: 0.001 } }],
  };
  for (const keys of [{}, withPass]) {
    const picture = await drawn(layered(entities, keys, { background: behind }));
    for (const [index, mode] of modes.entries()) {
      const errors = colours.flatMap((_, row) =>
        picture
          .colourAt(...placeOf(index, row))
          .map((level, part) => Math.abs(level - expected[index][row][part])),
      );
      expect(Math.max(...errors), mode).toBeLessThanOrEqual(2);
    }
  }
});

/** Translucent drawables of every kind, at whole heights so that many tie. */
function crowd(count: number, layerOf: (y: number, index: number) => number) {
  return Array.from({ length: count }, (_, index) => {
    const y = ((index * 37) % 61) - 30;
    const colour = `#${((index * 0x9e3779) & 0xffffff).toString(16).padStart(6, "0")}a0`;
    const layer = layerOf(y, index);
    const look = [
      tile(colour, 14, { layer, frame: "half" }),
      { Text: { value: "Ag", size: 18, colour, outline: 1, layer } },
      disc(colour, 9, { layer, outline: 2 }),
      { Line: { toX: 20, toY: 6, width: 5, colour, layer } },
      box(colour, 15, { layer, cornerRadius: 3 }),
    ][index % 5];
    return at(((index * 53) % 170) - 85, y, {
      ...look,
      Rotation: { angle: index % 3 },
      Scale: { x: 1.1 },
    });
  });
}

test("a sorted layer looks as a layer for each drawable does, in one draw call", async () => {
  const { page, drawn } = await open();
  const byLayers = await drawn(layered(crowd(200, (y, index) => -y * 200 + index)));
  expect(await drawCalls(page)).toBe(200);
  const sorted = await drawn(
    layered(
      crowd(200, () => 0),
      BY_Y,
    ),
  );
  expect(await drawCalls(page)).toBe(1);
  expect(differenceOf(sorted, byLayers)).toBeLessThanOrEqual(1);
  expect(differenceOf(sorted, await drawn(layered(crowd(200, () => 0))))).toBeGreaterThan(100);

  const glowing = crowd(3000, () => 0).map(({ components }, index) => ({
    components: { ...components, ...(index % 2 && { Blend: {} }) },
  }));
  await drawn(layered(glowing, BY_Y));
  expect(await page.evaluate(() => bed.renderer.stats)).toMatchObject({
    drawCalls: 1,
    drawn: 3000,
  });
});

test("small sprites and circles that are drawn as points sort too", async () => {
  const { drawn } = await open();
  const points = (layerOf: (y: number) => number) =>
    Array.from({ length: 2400 }, (_, index) => {
      const y = ((index * 7) % 40) * 2 - 40;
      const colour = [red, green, blue][index % 3];
      const look = (y % 4 ? tile : disc)(colour, 6, { layer: layerOf(y) });
      return at(((index * 53) % 191) - 95, y, look);
    });
  const byLayers = await drawn(layered(points((y) => -y)));
  expect(
    differenceOf(
      await drawn(
        layered(
          points(() => 0),
          BY_Y,
        ),
      ),
      byLayers,
    ),
  ).toBeLessThanOrEqual(1);
});

test("a layer sorts by any field, either way, on the screen too, and follows edits", async () => {
  const { drawn, edited } = await open();
  const cards = (more = {}) => [
    at(0, 0, { ...box(red), Velocity: { x: 3 }, ...more }),
    at(0, 0, { ...tile(green), Velocity: { x: -1 }, ...more }),
    at(0, 0, { ...disc(blue), ...more }),
  ];
  const by = (reverse: boolean) => ({ layers: { 0: { sortBy: "Velocity.x", reverse } } });
  expect((await drawn(layered(cards(), by(true)))).letterAt(0, 0)).toBe("g");
  expect((await drawn(layered(cards({ OnScreen: {} }), by(false)))).letterAt(0, 0)).toBe("r");
  expect((await edited(2, "Depth", { offset: 5 })).letterAt(0, 0)).toBe("g");
  expect((await edited(3, "Velocity", { x: 9 })).letterAt(0, 0)).toBe("b");
  // Without the field it counts as 0, whatever its column still holds.
  expect((await edited(3, "Velocity", null)).letterAt(0, 0)).toBe("g");
  expect((await edited(1, "Rectangle", { layer: 1 })).letterAt(0, 0)).toBe("r");
});

test("children stay beside their parent, unless they are set apart", async () => {
  const { drawn, edited } = await open();
  const family = [
    at(0, 0, tile(red), "hero"),
    childOf("hero", box(green), "hat", { y: 14 }),
    at(0, 7, disc(blue, 30)),
  ];
  const picture = await drawn(layered(family, BY_Y));
  expect([picture.letterAt(0, 7), picture.letterAt(0, 20)]).toEqual([..."gg"]);
  const behind = await edited(2, "Depth", { behindParent: true });
  expect([behind.letterAt(0, 7), behind.letterAt(0, 20)]).toEqual([..."rg"]);
  expect((await edited(2, "Depth", { apart: true })).letterAt(0, 20)).toBe("b");
  expect((await edited(2, "Depth", null)).letterAt(0, 20)).toBe("g");
  expect((await edited(3, "Position", { y: -1 })).letterAt(0, 20)).toBe("b");
});

test("parallax scrolls an entity and its children about its origin, however far off", async () => {
  const { drawn, edited } = await open();
  const entities = [
    at(0, 0, { Parallax: { x: 0.5, y: 0, originX: 9900 } }, "hills"),
    childOf("hills", box(red), undefined, { x: 9900, y: 10 }),
    at(20, -20, { Parallax: { x: 0, y: 0 }, Text: { value: "█", colour: green } }),
    at(10_030, 500, disc(blue)),
  ];
  const picture = await drawn(layered(entities, {}, { x: 10_000, y: 500 }));
  expect(picture.ink("red")).toMatchObject({ area: 400, x: -50, y: 10 });
  expect(picture.letterAt(20, -20)).toBe("g");
  expect(picture.ink("blue").x).toBeCloseTo(30, 1);
  expect((await edited(1, "Parallax", { x: 0.25 })).ink("red").x).toBe(-25);
  expect((await edited(1, "Parallax", null)).ink("red").area).toBe(0);
});

test("any drawable masks its descendants to its very own pixels", async () => {
  const { page, drawn } = await open();
  const shapes = [
    disc(white, 25),
    { ...box(white, 50, { cornerRadius: 12 }), Rotation: { angle: 0.4 } },
    tile("#fff8", 60, { frame: "half" }),
    { Text: { value: "Mask", size: 48 } },
    { Line: { toX: 40, toY: 20, width: 9, round: true } },
  ];
  for (const shape of shapes) {
    const plain = await drawn(layered([at(10.3, -4, shape)]));
    const masked = await drawn(
      layered([
        at(10.3, -4, { ...shape, Mask: {} }, "window"),
        childOf("window", {}, "holder"),
        childOf("holder", tile(white, 400)),
      ]),
    );
    expect(plain.ink().area).toBeGreaterThan(300);
    // A GPU rounds a triangle's corners to a sixteenth of a pixel, and a mask's are exact.
    expect(differenceOf(masked, plain), JSON.stringify(shape)).toBeLessThanOrEqual(16);
    expect(await drawCalls(page)).toBe(WITH_MASKS);
  }
});

test("masks nest, invert, show, apply from afar, and go with their entity", async () => {
  const { page, drawn, edited } = await open();
  const picture = await drawn(
    layered([
      at(-40, 0, { ...box(blue, 60), Mask: {} }, "panel"),
      childOf("panel", { ...box(white, 40), Mask: {} }, "slot", { x: 30 }),
      childOf("slot", tile(red, 400)),
      at(50, 0, { ...disc(white, 20), Mask: { invert: true }, OnScreen: {} }, "torch"),
      at(50, 0, { ...box(green, 60), Masked: { by: "torch" } }),
    ]),
  );
  expect(picture.ink("red")).toMatchObject({ area: 20 * 40, x: -20 });
  expect(picture.ink("blue").area).toBe(0);
  expect(picture.ink("green").area).toBeCloseTo(3600 - Math.PI * 400, -1);
  expect((await edited(1, "Mask", { visible: true })).ink("blue").area).toBe(3600 - 800);
  expect((await edited(2, "Mask", { invert: true })).ink("red").area).toBe(3600 - 800);
  expect((await edited(2, "Rectangle", null)).ink("red").area).toBe(3600);
  await page.evaluate(() => bed.edit((world) => world.despawn(4)));
  expect((await pictureOf(page)).ink("green").area).toBe(3600);
  // Now no mask has anything to draw.
  expect((await edited(1, "Rectangle", null)).ink("red").area).toBe(0);
  expect((await edited(1, "Mask", null)).ink("red").area).toBe(200 * 100);
});

test("hundreds of masks take no more draw calls than one", async () => {
  const { page, drawn } = await open();
  const bars = Array.from({ length: 200 }, (_, index) => [
    at(
      (index % 20) * 10 - 95,
      Math.floor(index / 20) * 10 - 45,
      { ...box(white, 4), Mask: {} },
      `m${index}`,
    ),
    childOf(`m${index}`, tile(red, 30)),
  ]);
  expect((await drawn(layered(bars.flat()))).ink().area).toBe(200 * 16);
  expect(await drawCalls(page)).toBe(WITH_MASKS);
});

test("a flash shows on drawables that are sorted and masked", async () => {
  const { page, drawn } = await open();
  const entities = [
    at(0, 0, disc(red)),
    at(0, 5, { ...tile(blue, 60), Masked: { by: "window" } }),
    at(0, 0, { ...box(white, 40), Mask: {} }, "window"),
  ];
  await drawn(layered(entities, { ...BY_Y, plugins: ["layers", "effects"] }));
  await page.evaluate(() => bed.edit((world) => bed.effects.flash(world, 1, { seconds: 1000 })));
  const picture = await pictureOf(page);
  expect([0, 15, 25].map((x) => picture.letterAt(x, 0))).toEqual([..."wb."]);
});

test("each viewport scrolls and masks for its own camera, under post-processing too", async () => {
  const { drawn } = await open();
  const half = (screenX: number, x: number) => ({
    components: {
      Viewport: { screenX, screenWidth: 0.5, width: 100, height: 100, x, background: "#000" },
    },
  });
  const entities = [
    half(0, 0),
    half(0.5, 40),
    at(0, 20, { ...box(white), Mask: {}, Parallax: { x: 0.5 } }, "window"),
    childOf("window", tile(red, 400)),
    at(0, -20, { Text: { value: "█", colour: green }, Parallax: { x: 0 } }),
  ];
  const picture = await drawn(
    layered(entities, {
      plugins: ["layers", "viewports", "post-processing"],
      postProcessing: [{ ColourGrade: {} }],
      resources: { MainViewport: { visible: false } },
    }),
  );
  expect(picture.ink("red")).toMatchObject({ area: 800, box: { left: -60, right: 40 } });
  expect([picture.letterAt(-50, -20), picture.letterAt(50, -20)]).toEqual([..."gg"]);
});

const moving = (x: number, y: number) => ({ Velocity: { x, y }, Ballistic: {} });
const everything = layered(
  [
    ...crowd(60, () => 0).map(({ components }, index) => ({
      components: { ...components, ...moving(0, (index % 7) * 20 - 60) },
    })),
    at(-60, 0, { ...disc(white, 25), Mask: {}, ...moving(60, 0), CameraTarget: {} }, "lens"),
    childOf("lens", { ...box("#f80", 80, { layer: 1 }), Blend: { mode: "multiply" } }),
    at(0, 30, { ...tile("#48f", 30), Parallax: { x: 0.3 }, Blend: { mode: "screen" } }),
  ],
  { ...BY_Y, resources: { Bounds: { left: -500, right: 500, bottom: -40, top: 40 } } },
);

test("a seek gives the picture that playing gave, whatever was drawn between", async () => {
  const { page, drawn } = await open();
  const start = await drawn(everything);
  const timeline = await page.evaluateHandle(() => new bed.Timeline(bed.engine));
  const played = async (ticks: number) => {
    await page.evaluate((ticks) => {
      for (let tick = 0; tick < ticks; tick++) bed.engine.step();
    }, ticks);
    return pictureOf(page);
  };
  const sought = async (tick: number) => {
    await timeline.evaluate((timeline, tick) => {
      timeline.seek(tick);
      bed.renderer.draw();
    }, tick);
    return pictureOf(page);
  };
  const middle = await played(20);
  expect(differenceOf(middle, start)).toBeGreaterThan(100);
  await played(1);
  await page.evaluate(() => bed.engine.send(bed.Edit, { change: "destroy", entity: 61 }));
  const end = await played(14);
  expect(differenceOf(await sought(0), start)).toBe(0);
  expect(differenceOf(await sought(20), middle)).toBe(0);
  expect(differenceOf(await sought(35), end)).toBe(0);
});

test("it all survives a lost context, sends nothing twice, and leaves nothing behind", async () => {
  const { page, drawn } = await open();
  await drawn(everything);
  await page.evaluate(() => bed.edit(() => {}));
  await page.evaluate(() => bed.edit(() => {}));
  expect(await page.evaluate(() => bed.renderer.stats.uploadedBytes)).toBe(0);
  const held = await page.evaluate(() => ({ ...bed.held }));
  await drawn(everything);
  expect(await page.evaluate(() => bed.held)).toEqual(held);
  await lostAndFound(page);
});
