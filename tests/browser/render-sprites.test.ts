import { expect, test } from "vitest";
import { lostAndFound, playedAndSought } from "./render-history.ts";
import { at, dataUrl, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();
const quarters = { "quarters.png": png("rg", "by") };
const images = { quarters: { file: "quarters.png", pixelArt: true } };
const sprite = (more = {}) => ({ Sprite: { frame: "quarters", width: 20, ...more } });

test("the eight orientations are Tiled's, and tint, opacity and pivot apply", async () => {
  const flips = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
    at(
      bits * 20 - 70,
      30,
      sprite({ flipX: bits % 2 === 1, flipY: bits % 4 > 1, flipDiagonal: bits > 3 }),
    ),
  );
  const page = await show(
    sceneOf(
      [
        ...flips,
        at(-60, -20, sprite({ tint: "#00ffff", opacity: 0.5 })),
        at(0, -20, sprite({ pivotX: 0, pivotY: 1 })),
        at(60, -20, { ...sprite(), Rotation: { angle: Math.PI / 2 } }),
      ],
      { images },
    ),
    quarters,
  );
  const picture = await pictureOf(page);
  expect(picture.cells(0, 30, 16, 2, 10)).toEqual(["rggrbyybrbbrgyyg", "byybrggrgyygrbbr"]);
  expect(picture.colourAt(-55, -25)[0]).toBe(0);
  expect(Math.abs(picture.colourAt(-55, -25)[1] - 127.5)).toBeLessThan(1);
  expect(picture.cells(10, -30, 2, 2, 10)).toEqual(["rg", "by"]);
  expect(picture.cells(60, -20, 2, 2, 10)).toEqual(["gy", "rb"]);
});

test("a clip crosses an atlas's pages in reverse, and outlasts a seek and a lost context", async () => {
  const sourceSize = { w: 2, h: 2 };
  const row = (filename: string, x: number, y: number, rotated: boolean) => {
    const [frame, spriteSourceSize] = [
      { x, y: 0 },
      { x: 0, y },
    ].map((it) => ({ ...it, w: 2, h: 1 }));
    return { filename, frame, rotated, spriteSourceSize, sourceSize };
  };
  const textures = [
    { image: "one.png", frames: [row("go1", 0, 0, false), row("go3", 2, 1, false)] },
    { image: "two.png", frames: [row("go2", 0, 1, true)] },
  ];
  const ship = { file: "ship.json", pixelArt: true, clips: { go: { frames: ["go*"] } } };
  const components = { Sprite: { width: 20 }, Animation: { clip: "ship/go", reverse: true } };
  const page = await show(sceneOf([at(0, 0, components)], { images: { ship } }), {
    "ship.json": dataUrl("application/json", JSON.stringify({ textures })),
    "one.png": png("rgwm"),
    "two.png": png("b", "y"),
  });
  for (const frame of ["..|wm", "..|by", "rg|.."]) {
    expect((await pictureOf(page)).cells(0, 0, 2, 2, 10).join("|")).toBe(frame);
    await page.evaluate(() => bed.engine.advance(6).then(() => bed.renderer.draw()));
  }
  await playedAndSought(page, [1, 7, 13]);
  await lostAndFound(page);
});

test("a trimmed, rotated frame is put back, and a colour key is cut out", async () => {
  // Upright it is "rgb" over "yww", at (1, 0) of a picture of 4 by 3.
  const frame = {
    frame: { x: 1, y: 0, w: 3, h: 2 },
    rotated: true,
    spriteSourceSize: { x: 1, y: 0, w: 3, h: 2 },
    sourceSize: { w: 4, h: 3 },
  };
  const atlas = { frames: { "ship.png": frame }, meta: { image: "sheet.png" } };
  const page = await show(
    sceneOf(
      [
        at(-60, 0, { Sprite: { frame: "fleet/ship", width: 40 } }),
        at(0, 0, { Sprite: { frame: "fleet/ship", height: 30, flipX: true } }),
        at(60, 0, { Sprite: { frame: "keyed", width: 20 } }),
      ],
      {
        images: {
          fleet: { file: "art/fleet.json", pixelArt: true },
          keyed: { file: "keyed.png", pixelArt: true, transparent: "#ff00ff" },
        },
      },
    ),
    {
      "art/fleet.json": dataUrl("application/json", JSON.stringify(atlas)),
      "art/sheet.png": png("myrm", "mwgm", "mwbm"),
      "keyed.png": png("mg", "rm"),
    },
  );
  const picture = await pictureOf(page);
  expect(picture.cells(-60, 0, 4, 3, 10)).toEqual([".rgb", ".yww", "...."]);
  expect(picture.cells(0, 0, 4, 3, 10)).toEqual(["bgr.", "wwy.", "...."]);
  expect(picture.cells(60, 0, 2, 2, 10)).toEqual([".g", "r."]);
  expect(await page.evaluate(() => bed.renderer.stats.drawCalls)).toBe(1);
});

test("a tile ringed by magenta shows no magenta and no seams, at any offset or zoom", async () => {
  const ringed = png("m".repeat(18), ...Array(16).fill(`m${"g".repeat(16)}m`), "m".repeat(18));
  const side = 41;
  const each = (of: (index: number) => number) => ({
    each: Array.from({ length: side * side }, (_, index) => 100 + (of(index) - 20) * 0.7),
  });
  const Position = {
    x: each((index) => index % side),
    y: each((index) => Math.floor(index / side)),
  };
  const floor = (drawable: object, pixelArt = false) =>
    sceneOf(
      [{ count: side * side, pool: true, components: { Position, ...drawable } }],
      {
        images: {
          tiles: { file: "ringed.png", pixelArt, grid: { width: 16, height: 16, margin: 1 } },
        },
      },
      { x: 100, y: 100, width: 20, height: 10, background: "#f00" },
    );
  const tile = { Sprite: { frame: "tiles/0", width: 0.7 } };
  const box = { Rectangle: { width: 0.7, height: 0.7, colour: "#0f0" } };
  const page = await show(sceneOf([]));
  for (const scene of [floor(tile, true), floor(tile), floor(box)]) {
    await load(page, scene, { "ringed.png": ringed });
    const faults = await page.evaluate(() =>
      [0.72, 1, 1.37, 16 / 7, 4.1, 9.99].flatMap((zoom) =>
        [0, 0.013, 0.025, 0.05, 0.0777].flatMap((offset) => {
          Object.assign(bed.renderer.viewer, { x: offset, y: -offset, zoom });
          bed.renderer.draw();
          const wrong = new Uint32Array(bed.grab().buffer).filter((pixel) => pixel !== 0xff00ff00);
          return wrong.length > 0 ? [{ zoom, offset, pixels: wrong.length }] : [];
        }),
      ),
    );
    expect(faults).toEqual([]);
  }
});

test("pixel art keeps its colours, and an SVG stays sharp when it is magnified", async () => {
  const disc = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4" fill="#00f"/></svg>`;
  const page = await show(
    sceneOf(
      [
        at(-50.3, 0.4, { Sprite: { frame: "checks", width: 37 } }),
        at(50, 0, { Sprite: { frame: "disc" } }),
      ],
      { images: { checks: { file: "checks.png", pixelArt: true }, disc: "disc.svg" } },
    ),
    { "checks.png": png("rgr", "grg", "rgr"), "disc.svg": dataUrl("image/svg+xml", disc) },
  );
  const small = await pictureOf(page);
  expect(small.ink("red").partial).toBe(0);
  expect(small.ink("red").area + small.ink("green").area).toBe(37 * 37);
  expect(small.ink("blue").box).toEqual({ left: 46, right: 54, bottom: -4, top: 4 });
  await page.evaluate(() => bed.edit((world) => world.add(2, bed.Scale, { x: 10, y: 10 })));
  const large = (await pictureOf(page)).ink("blue");
  expect(large.area / (Math.PI * 1600)).toBeCloseTo(1, 1);
  expect(large.partial).toBeLessThan(1.5 * Math.PI * 80);
});

test("images load once, with progress, and a missing one is named and left out", async () => {
  const tables = {
    Images: { lost: { file: "art/lost.png" } },
    Frames: { lost: { image: "lost", width: 4, height: 4 } },
  };
  const twice = { ...images, again: "quarters.png" };
  const entities = [at(0, 0, sprite()), at(50, 0, sprite({ frame: "lost" }))];
  const broken = { ...quarters, "art/lost.png": dataUrl("text/html", "Not found") };
  const page = await show(sceneOf(entities, { images: twice, tables }), broken);
  expect((await pictureOf(page)).ink().box).toMatchObject({ left: -10, right: 10 });
  await load(page, sceneOf([], { images }));
  const { errors, progress, requested } = await page.evaluate(() => {
    const { errors, progress, requested } = bed;
    return { errors, progress, requested };
  });
  expect(errors).toEqual([expect.stringContaining('"art/lost.png"')]);
  expect(requested.sort()).toEqual(["art/lost.png", "quarters.png"]);
  expect(progress.map(({ loaded, total }) => `${loaded}/${total}`)).toEqual([
    "0/2",
    "1/2",
    "2/2",
    "1/1",
  ]);
});

test.each([1, 1.5, 2])(
  "a click finds the same point at a pixel ratio of %s and after a resize",
  async (ratio) => {
    const dot = { Sprite: { frame: "dot", width: 4 } };
    const scene = sceneOf(
      [at(1030, -488, dot)],
      { images: { dot: "dot.png" } },
      { x: 1000, y: -500, zoom: 2 },
    );
    const page = await show(scene, { "dot.png": png("r") }, { deviceScaleFactor: ratio });
    const clicks = await page.evaluateHandle(() => {
      const points: { x: number; y: number }[] = [];
      bed.canvas.onpointerdown = (event) =>
        points.push(bed.renderer.toWorld(event.clientX, event.clientY));
      return points;
    });
    const inset = "margin: 10px 30px; border: 4px solid; width: 200px; height: 160px";
    for (const [width, height, style] of [
      [200, 100],
      [340, 260],
      [340, 260, inset],
    ] as const) {
      await page.setViewportSize({ width, height });
      if (style) await page.evaluate((style) => (bed.canvas.style.cssText += style), style);
      await page.evaluate(() => (document.body.style.background = "#000"));
      await page.waitForFunction(
        (ratio) => bed.canvas.width === bed.canvas.clientWidth * ratio,
        ratio,
      );
      const ink = (await pictureOf(page)).ink();
      await page.mouse.click(width / 2 + ink.x / ratio, height / 2 - ink.y / ratio);
    }
    const points = await clicks.jsonValue();
    expect(points).toHaveLength(3);
    for (const { x, y } of points) expect(Math.hypot(x - 1030, y + 488)).toBeLessThan(0.3);
  },
);

const everything = sceneOf(
  [
    at(-70, 0, sprite()),
    at(-40, 0, { Circle: { radius: 9 } }),
    at(-10, 0, { Rectangle: { width: 12, height: 20 }, Line: { toX: 20, toY: 30 } }),
    at(50, 0, { Text: { value: "Loom", size: 24 } }),
    at(0, 12, { Text: { value: "HUD" }, OnScreen: { anchor: "bottom" } }),
  ],
  { images },
);

test("the picture is the same after moving everything and the camera 10,000 units", async () => {
  const page = await show(everything, quarters);
  const before = await pictureOf(page);
  await page.evaluate(() =>
    bed.edit((world) => {
      const ids = world.query(bed.Position, bed.Not(bed.OnScreen));
      const places = Array.from(ids, (id) => world.get(id, bed.Position));
      for (const place of [...places, world.resource(bed.Camera)]) {
        place.x += 10_000;
        place.y -= 10_000;
      }
    }),
  );
  expect(before.cells(-70, 0, 2, 2, 10)).toEqual(["rg", "by"]);
  expect((await pictureOf(page)).data.equals(before.data)).toBe(true);
});

test("the picture, text included, survives losing the context twice while paused", async () => {
  const page = await show(everything, quarters);
  const before = await pictureOf(page);
  expect(before.ink().box.right).toBeGreaterThan(70);
  const loser = await page.evaluateHandle(
    () => bed.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context") as WEBGL_lose_context,
  );
  for (let loss = 0; loss < 2; loss++) {
    await loser.evaluate(async (loser) => {
      const next = (type: string) =>
        new Promise((done) => bed.canvas.addEventListener(type, () => setTimeout(done)));
      loser.loseContext();
      await next("webglcontextlost");
      bed.renderer.draw();
      loser.restoreContext();
      await next("webglcontextrestored");
    });
    expect((await pictureOf(page)).data.equals(before.data)).toBe(true);
  }
});

test("100 scene switches leave as many textures, buffers, listeners and workers", async () => {
  const other = sceneOf([at(0, 0, { Sprite: { frame: "dot" }, Text: { value: "Next" } })], {
    images: { dot: "dot.png" },
  });
  const json = (scene: object) => dataUrl("application/json", JSON.stringify(scene));
  const files = {
    ...quarters,
    "dot.png": png("r"),
    "a.json": json(everything),
    "b.json": json(other),
  };
  const page = await show("a.json", files);
  const counts = await page.evaluate(async () => {
    const first = { ...bed.held };
    for (let turn = 0; turn < 100; turn++) {
      bed.engine.edit((world) => world.loadScene(turn % 2 ? "a.json" : "b.json"));
      await bed.engine.advance(0);
      await bed.renderer.whenReady();
      bed.engine.step();
    }
    const last = { ...bed.held };
    const { frames } = bed.renderer.stats;
    bed.renderer.dispose();
    const disposed = { ...bed.held };
    bed.renderer = bed.newRenderer();
    await bed.load("a.json");
    return { first, last, frames, disposed };
  });
  expect(counts.frames).toBeGreaterThan(100);
  expect(counts.last).toEqual(counts.first);
  expect(counts.disposed).toMatchObject({ Program: 0, VertexArray: 0, listeners: 0, workers: 0 });
  expect(counts.disposed.Texture).toBeLessThan(counts.first.Texture);
  expect((await pictureOf(page)).cells(-70, 0, 2, 2, 10)).toEqual(["rg", "by"]);
});

test("very wide and very tall pictures are drawn the right way round", async () => {
  const tall = [...Array(2080).fill("rg"), ...Array(2080).fill("by")];
  const wide = ["r".repeat(2080) + "g".repeat(2080), "b".repeat(2080) + "y".repeat(2080)];
  const sprites = ["tall", "wide", "quarters"].map((frame, index) =>
    at(index * 40 - 40, 0, sprite({ frame, height: 20 })),
  );
  const long = (file: string) => ({ file, pixelArt: true });
  const page = await show(
    sceneOf(sprites, { images: { ...images, tall: long("tall.png"), wide: long("wide.png") } }),
    { ...quarters, "tall.png": png(...tall), "wide.png": png(...wide) },
  );
  const picture = await pictureOf(page);
  for (const x of [-40, 0, 40]) expect(picture.cells(x, 0, 2, 2, 18)).toEqual(["rg", "by"]);
});
