import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { lostAndFound, playedAndSought } from "./render-history.ts";
import { at, dataUrl, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();

const square = (colour: string, size = 10, layer = 0) => ({
  Rectangle: { width: size, height: size, colour, layer },
});
const viewport = (name: string, Viewport: object) => ({ name, components: { Viewport } });
const stillness = (page: Page, wanted: boolean | undefined) =>
  page.evaluate((wanted) => {
    bed.renderer.reducedMotion = wanted;
    bed.renderer.draw();
  }, wanted);

test("a turned camera turns the world, but not the screen, and the pointer follows", async () => {
  const entities = [
    at(30, 0, { Rectangle: { width: 20, height: 6, colour: "#f00" } }),
    at(0, 30, { Circle: { radius: 4, colour: "#0f0" } }),
    at(-80, 0, { OnScreen: {}, Rectangle: { width: 20, height: 6, colour: "#00f" } }),
  ];
  const page = await show(sceneOf(entities, {}, { angle: Math.PI / 2 }));
  const picture = await pictureOf(page);
  expect(picture.ink("red").box).toEqual({ left: -3, right: 3, bottom: -40, top: -20 });
  expect(picture.ink("green").x).toBeCloseTo(30);
  expect(picture.ink("blue").box).toEqual({ left: -90, right: -70, bottom: -3, top: 3 });
  const [world, screen] = await page.evaluate(() => [
    bed.renderer.toWorld(100, 80),
    bed.renderer.toScreen(0, 30),
  ]);
  expect([world.x, world.y + 1, screen.x, screen.y].map(Math.round)).toEqual([30, 1, 130, 50]);

  // So many upright sprites are drawn as points, which cannot turn.
  const flock = { count: 1200, components: { Position: {}, Sprite: { frame: "a", width: 16 } } };
  const images = { a: { file: "a.png", pixelArt: true } };
  await load(page, sceneOf([flock], { images }, { angle: Math.PI / 2 }), {
    "a.png": png("rg", "by"),
  });
  expect((await pictureOf(page)).cells(0, 0, 2, 2, 8)).toEqual(["br", "yg"]);
});

test.each([1, 1.25, 2.625])(
  "pixel-perfect pixels are equal squares at a ratio of %d",
  async (ratio) => {
    const images = { a: { file: "a.png", pixelArt: true } };
    const entities = [
      at(0.3, 0.3, { Sprite: { frame: "a" } }),
      at(5.7, -0.4, { Sprite: { frame: "a" } }),
    ];
    const camera = { width: 28, height: 14, x: 0.4, pixelPerfect: true, fit: "letterbox" };
    const page = await show(
      sceneOf(entities, { images }, { ...camera, background: "#00f" }),
      { "a.png": png("rgrgrg", "grgrgr") },
      { deviceScaleFactor: ratio, viewport: { width: 200, height: 104 } },
    );
    const picture = await pictureOf(page);
    const scale = Math.floor((200 * ratio) / 28);
    const [red, green, blue] = (["red", "green", "blue"] as const).map(picture.ink);
    expect([red.area, green.area]).toEqual([12 * scale ** 2, 12 * scale ** 2]);
    expect(red.partial + green.partial + blue.partial).toBe(0);
    // The two sprites are 5.4 units apart, and yet meet on the grid.
    expect(red.box.right - red.box.left).toBe(12 * scale);
    expect(red.box.top - red.box.bottom).toBe(2 * scale);
    expect(Math.abs(blue.box.right - blue.box.left - 28 * scale)).toBeLessThanOrEqual(1);
  },
);

const SPLIT = sceneOf(
  [
    at(500, 0, square("#f00"), "ann"),
    at(-500, 300, square("#0f0"), "bob"),
    at(0, 0, square("#ff0", 400, 5)),
    at(500, 0, square("#f0f", 4, 5)),
    at(0, 40, { OnScreen: {}, ...square("#fff") }),
    viewport("left", {
      ...{ screenWidth: 0.5, width: 100, height: 100, target: "ann" },
      ...{ background: "#00f", highestLayer: 4 },
    }),
    viewport("right", {
      ...{ screenX: 0.5, screenWidth: 0.5, width: 100, height: 100, target: "bob" },
      ...{ zoom: 2, offsetX: 10, angle: Math.PI / 2, background: "#000" },
    }),
    viewport("map", {
      ...{ screenX: 0.5, screenWidth: 0.5, screenHeight: 0.2, width: 2000, height: 2000 },
      ...{ fit: "letterbox", anchor: "right", lowestLayer: 5, order: 1, shakes: false },
      ...{ background: "#00f", outline: 2, outlineColour: "#fff" },
    }),
  ],
  { plugins: ["viewports", "shake"], resources: { MainViewport: { visible: false } } },
);

test("each viewport shows its own place, layers and background, under the screen's drawables", async () => {
  const page = await show(SPLIT);
  const picture = await pictureOf(page);
  const letters = (...points: number[][]) =>
    points.map(([x, y]) => picture.letterAt(x, y)).join("");
  expect(letters([-50, 0], [-56, 0], [-0.5, 0], [0.5, 0]), "the halves").toBe("rbb.");
  expect(letters([50, 11], [50, 29], [50, 31], [50, 9]), "zoomed and turned").toBe("gg..");
  expect(letters([79, -40], [81, -40], [84, -40], [90, -40]), "the map").toBe(".wby");
  expect(letters([-3, 40], [3, 40]), "across both halves").toBe("ww");
  await lostAndFound(page);
});

test("a point of the window is converted by the viewport that it is over", async () => {
  const page = await show(SPLIT);
  const seen = await page.evaluate(() => {
    const { renderer, engine } = bed;
    const round = ({ x, y }: { x: number; y: number }) => [x, y].map((n) => Math.round(n) + 0);
    const right = engine.world.named("right");
    return {
      left: round(renderer.toWorld(60, 40)),
      right: round(renderer.toWorld(150, 30)),
      map: round(renderer.toWorld(195, 90)),
      pastTheEdge: round(renderer.toWorld(-10, 50)),
      back: round(renderer.toScreen(-500, 300, right)),
      isOverRight: renderer.viewportAt(150, 30) === right,
    };
  });
  expect(seen).toEqual({
    left: [510, 10],
    right: [-500, 300],
    map: [500, 0],
    pastTheEdge: [440, 0],
    back: [150, 30],
    isOverRight: true,
  });
});

test("a viewport that trails its target is the same after a seek", async () => {
  const runner = { ...square("#f00"), Velocity: { x: 90, y: 20 }, Ballistic: {} };
  const entities = [
    at(0, 0, runner, "runner"),
    at(20, 0, square("#0f0")),
    viewport("chase", { width: 200, height: 100, margin: 10, target: "runner", lag: 0.3 }),
  ];
  await playedAndSought(await show(sceneOf(entities, { plugins: ["viewports", "ballistics"] })));
});

test("a shake moves the world by whole pixels, dies away, and spares whoever asks", async () => {
  const entities = [at(0, 0, square("#f00")), at(70, 0, { OnScreen: {}, ...square("#0f0") })];
  const page = await show(sceneOf(entities, { plugins: ["shake"] }));
  const places = await page.evaluate(() => {
    bed.edit((world) => bed.shake(world, { strength: 20, seconds: 0.5 }));
    return Array.from({ length: 31 }, () => {
      bed.engine.step();
      const pixels = new Uint32Array(bed.grab().buffer);
      const [red, green] = [0xff0000ff, 0xff00ff00].map((colour) => pixels.indexOf(colour));
      const offset = [(red % 200) - 95, Math.floor(red / 200) - 45];
      return {
        reach: Math.max(...offset.map(Math.abs)),
        green,
        pointer: bed.renderer.toWorld(100, 50),
      };
    });
  });
  const furthest = (from: number, to: number) =>
    Math.max(...places.slice(from, to).map(({ reach }) => reach));
  expect(furthest(0, 8)).toBeGreaterThan(8);
  expect(furthest(0, 31)).toBeLessThanOrEqual(20);
  expect(furthest(20, 29)).toBeLessThan(3);
  expect(furthest(29, 31)).toBe(0);
  expect(new Set(places.map(({ green, pointer }) => `${green} ${pointer.x} ${pointer.y}`))).toEqual(
    new Set([`${45 * 200 + 165} 0 0`]),
  );

  await page.evaluate(() => bed.edit((world) => bed.shake(world, { seconds: 5, roll: 0.2 })));
  await playedAndSought(page);
  await lostAndFound(page);
  const still = { left: -5, right: 5, bottom: -5, top: 5 };
  const redBox = async () => (await pictureOf(page)).ink("red").box;
  expect(await redBox()).not.toEqual(still);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await stillness(page, undefined);
  expect(await redBox()).toEqual(still);
  await stillness(page, false);
  expect(await redBox()).not.toEqual(still);
});

test("a shake can be for one viewport, and a viewport can stay out of them", async () => {
  const page = await show(SPLIT);
  const changedAfter = (name?: string) =>
    page.evaluate((name) => {
      bed.engine.step(30);
      const before = new Uint32Array(bed.grab().buffer);
      bed.edit((world) => bed.shake(world, { viewport: name ? world.named(name) : undefined }));
      bed.engine.step(2);
      const changed = new Set<string>();
      for (const [index, pixel] of new Uint32Array(bed.grab().buffer).entries()) {
        const [x, y] = [index % 200, index / 200];
        if (pixel !== before[index])
          changed.add(x < 100 ? "left" : x >= 180 && y >= 80 ? "map" : "right");
      }
      return [...changed].sort();
    }, name);
  expect(await changedAfter("right")).toEqual(["right"]);
  expect(await changedAfter()).toEqual(["left", "right"]);
});

async function leaveBy(page: Page, options: object) {
  const keys = { version: 1, plugins: ["transitions"] };
  const next = JSON.stringify(sceneOf([], keys, { background: "#0f0" }));
  await load(page, sceneOf([], keys, { background: "#f00" }), {
    "next.scene.json": dataUrl("application/json", next),
  });
  await page.evaluate((options) => {
    const look = { colour: "#00f", seconds: 22 / 60, ...options };
    bed.edit((world) => bed.transitionTo(world, "./next.scene.json", look));
  }, options);
  return async (ticks: number) => {
    await page.evaluate(
      (ticks) => bed.engine.advance(ticks).then(() => bed.renderer.draw()),
      ticks,
    );
    return pictureOf(page);
  };
}

test("a transition covers the old scene, and uncovers the new", async () => {
  const page = await show(sceneOf([]));
  let after = await leaveBy(page, { effect: "wipe" });
  expect((await after(10)).cells(0, 0, 4, 1, 50)).toEqual(["bbrr"]);
  expect((await after(10)).cells(0, 0, 4, 1, 50)).toEqual(["bbbb"]);
  expect((await after(2)).ink("blue").area).toBe(200 * 100);
  expect((await after(11)).cells(0, 0, 4, 1, 50)).toEqual(["ggbb"]);
  await lostAndFound(page);
  expect((await after(11)).ink("green").area).toBe(200 * 100);

  after = await leaveBy(page, { effect: "iris" });
  expect((await after(10)).cells(0, 0, 4, 1, 50)).toEqual(["brrb"]);
  await stillness(page, true);
  const [red, green, blue] = (await pictureOf(page)).colourAt(0, 0);
  expect([Math.round(red / 16), green, Math.round(blue / 16)], "a fade instead").toEqual([8, 0, 8]);
});

test("a transition is the same after a seek, across the change of scene", async () => {
  const page = await show(sceneOf([]));
  await leaveBy(page, { effect: "fade" });
  await playedAndSought(page, [5, 15, 22, 30, 40]);
});

test("parallax and particles keep their places in a turned viewport", async () => {
  const spark = { count: 1, life: 9, size: 6, opacity: 1, colour: "#0f0", look: "square" };
  const entities = [
    at(20, 0, { ...square("#f00"), Parallax: { x: 0, y: 0 } }),
    at(300, 30, { Emitter: { effect: "spark" } }),
    viewport("right", {
      screenX: 0.5,
      screenWidth: 0.5,
      width: 100,
      height: 100,
      x: 300,
      angle: Math.PI / 2,
      background: "#000",
    }),
  ];
  const plugins = ["viewports", "layers", "particles"];
  const resources = { MainViewport: { visible: false } };
  const page = await show(sceneOf(entities, { plugins, resources, particles: { spark } }));
  await page.evaluate(() => bed.engine.step(2));
  const picture = await pictureOf(page);
  const middles = [picture.ink("red"), picture.ink("green")].map(({ x, y }) => [x, y]);
  expect(middles.flat()).toEqual([50, -20, 80, 0].map((n) => expect.closeTo(n, 0)));
});
