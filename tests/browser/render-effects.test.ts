import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { at, dataUrl, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const open = useRenderer();
const box = (colour: string) => ({ Rectangle: { width: 20, height: 20, colour } });
const scene = (entities: object[], keys = {}) =>
  sceneOf(entities, { plugins: ["effects", "tweens"], ...keys });

/** Calls one of the effects' functions on a named entity, in an edit. */
function cause(page: Page, effect: string, name: string | null, ...rest: unknown[]) {
  const call = `world => bed.effects.${effect}(world, ${name ? `world.named("${name}"), ` : ""}...${JSON.stringify(rest)})`;
  return page.evaluate(`bed.edit(${call})`);
}

async function after(page: Page, ticks: number) {
  await page.evaluate((count) => {
    bed.engine.step(count);
    bed.renderer.draw();
  }, ticks);
  return pictureOf(page);
}

const HALF = { seconds: 1, ease: "linear" };

test("a flash whitens a sprite within its outline, and its children, and then is gone", async () => {
  const hero = {
    ...at(0, 0, { Sprite: { frame: "art", width: 40 } }, "hero"),
    children: { hat: { components: { Parent: { y: 30 }, Position: {}, ...box("#00f") } } },
  };
  const images = { art: { file: "art.png", pixelArt: true } };
  const page = await open(scene([hero, at(60, 0, box("#f00"))], { images }), {
    "art.png": png("r "),
  });
  await cause(page, "flash", "hero", HALF);
  const half = await after(page, 29);
  expect(half.colourAt(-10, 0).slice(0, 3)).toEqual([255, 128, 128]);
  expect(half.colourAt(0, 30).slice(0, 3)).toEqual([128, 128, 255]);
  expect(half.letterAt(10, 0) + half.letterAt(60, 0)).toBe(".r");

  await page.evaluate(() => Object.assign(bed.renderer, { reducedMotion: true }));
  await cause(page, "flashScreen", null, { colour: "#fff", seconds: 0.2 });
  const gentle = await pictureOf(page);
  expect(gentle.colourAt(-10, 0).slice(0, 3)).toEqual([255, 32, 32]);
  expect(gentle.letterAt(90, 40)).toBe(".");
  await page.evaluate(() => Object.assign(bed.renderer, { reducedMotion: false }));
  expect((await after(page, 1)).colourAt(90, 40)[0]).toBeGreaterThan(150);
  expect((await after(page, 30)).cells(0, 0, 2, 1, 20)).toEqual(["r."]);
});

test("what fades out outlives its entity, and the next owner of the id is left alone", async () => {
  const page = await open(scene([at(-50, 0, box("#f00"), "foe")]));
  await cause(page, "flash", "foe", { seconds: 2 });
  await cause(page, "fadeOut", "foe", { ...HALF, scale: 2, y: 20 });
  await page.evaluate(() => {
    bed.edit((world) => world.despawn(world.named("foe")));
    bed.edit((world) =>
      world.spawn(bed.Position({ x: 50 }), bed.Circle({ radius: 9, colour: "#0f0" })),
    );
  });
  const half = await after(page, 29);
  expect(half.ink().box).toEqual({ left: -65, right: -35, bottom: -5, top: 25 });
  expect(half.colourAt(-50, 10)[0]).toBeCloseTo(127.5, -0.5);
  expect(half.letterAt(50, 0)).toBe("g");
  expect((await after(page, 30)).ink().area).toBe(0);
});

test("a fade in waits out its delay unseen, and a pop grows a circle that is drawn as a point", async () => {
  const dots = { count: 2000, components: { Position: { x: 50 }, Circle: { radius: 0 } } };
  const page = await open(
    scene([
      at(-50, 0, box("#00f"), "late"),
      at(50, 0, { Circle: { radius: 5, colour: "#f00" } }, "dot"),
      dots,
    ]),
  );
  await cause(page, "fadeIn", "late", { ...HALF, delay: 0.5 });
  await cause(page, "pop", "dot", { ...HALF, scale: 3 });
  const waiting = await after(page, 29);
  expect(waiting.ink("blue").area).toBe(0);
  expect(waiting.ink().area / (Math.PI * 100)).toBeCloseTo(1, 1);
  expect((await after(page, 30)).colourAt(-50, 0)[2]).toBeCloseTo(127.5, -0.5);
});

test("effects that events set off look the same after a seek, in reverse and after a lost context", async () => {
  const tweens = {
    swing: {
      by: { Position: { x: 30 } },
      seconds: 0.2,
      yoyo: true,
      emit: "AnimationEnded",
      despawn: true,
    },
  };
  const effects = {
    gone: {
      on: "AnimationEnded",
      fadeOut: { seconds: 1, colour: "#fff" },
      floatText: { size: 16, colour: "#0f0" },
      text: "+{entity}",
    },
  };
  const foes = ["#f00", "#00f", "#f0f"].map((colour, index) =>
    at(8 * index, -20, { ...box(colour), Tween: { play: ["swing"], delay: 0.4 - index * 0.2 } }),
  );
  const page = await open(scene(foes, { tweens, effects }));
  await page.evaluate(() => Object.assign(globalThis, { timeline: new bed.Timeline(bed.engine) }));
  const played = [];
  for (let tick = 20; tick <= 100; tick += 20) played.push(await after(page, 20));
  const heights = played.map((picture) => picture.ink("green").box.top);
  expect(heights[1]).toBeGreaterThan(0);
  expect(played[3].ink().area).toBeGreaterThan(played[4].ink().area);

  for (const index of [3, 2, 1, 0, 2]) {
    await page.evaluate(`timeline.seek(${20 * (index + 1)}), bed.renderer.draw()`);
    expect((await pictureOf(page)).data.equals(played[index].data), `picture ${index}`).toBe(true);
  }
  await page.evaluate(async () => {
    const loser = bed.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    const next = (type: string) =>
      new Promise((done) =>
        bed.canvas.addEventListener(type, () => setTimeout(done), { once: true }),
      );
    loser?.loseContext();
    await next("webglcontextlost");
    loser?.restoreContext();
    await next("webglcontextrestored");
  });
  expect((await pictureOf(page)).data.equals(played[2].data)).toBe(true);
  expect(await page.evaluate(() => bed.errors)).toEqual([]);
});

test("a flash keeps its place in a sorted layer, and shows over an entity's own shader", async () => {
  const shader = dataUrl("text/plain", "vec4 shade(vec2 uv) { return picture(uv).grba; }");
  const entities = [
    at(0, -5, { Circle: { radius: 10, colour: "#00f" } }),
    at(0, 5, { ...box("#f00"), Shader: { name: "swap" } }, "hero"),
  ];
  for (const plugins of [
    ["effects", "layers", "shaders"],
    ["shaders", "layers", "effects"],
  ]) {
    const keys = { plugins, layers: { 0: { sortBy: "y" } }, shaders: { swap: "swap.frag" } };
    const page = await open(sceneOf(entities, keys), { "swap.frag": shader });
    await cause(page, "flash", "hero", HALF);
    await cause(page, "floatText", "hero", "1", { delay: 1 });
    const half = await after(page, 29);
    expect([half.colourAt(0, 10), half.letterAt(0, 0)], `${plugins}`).toEqual([
      [128, 255, 128],
      "b",
    ]);
  }
});

test("a copy and floating text keep the parallax of their entity, and the copy its blend mode", async () => {
  const far = {
    ...at(0, 0, { Parallax: { x: 0.25, originX: 40 }, Blend: {} }, "far"),
    children: { lamp: { components: { Parent: { x: 50 }, Position: {}, ...box("#f00") } } },
  };
  const wall = at(310, 0, { Rectangle: { width: 20, height: 20, colour: "#0f0", layer: -1 } });
  const sign = at(230, 0, { Parallax: { x: 0.5 } }, "sign");
  const keys = { plugins: ["effects", "layers"], layers: { 0: { sortBy: "y" } } };
  const page = await open(sceneOf([far, wall, sign], keys, { x: 400 }));
  await page.evaluate(() =>
    bed.edit((world) => {
      const [far, text] = [world.named("far"), world.named("sign")];
      bed.effects.fadeOut(world, far, { opacity: 1 });
      bed.effects.floatText(world, text, "█", { colour: "#00f", size: 20, y: 0 });
      world.despawn(far);
    }),
  );
  const picture = await after(page, 1);
  expect([-95, -85, -75].map((x) => picture.letterAt(x, 0))).toEqual(["g", "y", "r"]);
  expect(picture.ink("blue").x).toBeCloseTo(30, -0.5);
});
