import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { at, load, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const open = useRenderer();
/** It draws when a test asks, and not in every tick. */
async function show(...given: Parameters<typeof open>) {
  const page = await open(...given);
  await page.evaluate(() => {
    bed.renderer.onFrameEnd = () => {};
  });
  return page;
}
const SOLID = { colour: "#f00", opacity: 1 };
const emitter = (x = 0, y = 0, more = {}, fields = {}) =>
  at(x, y, { Emitter: { effect: "it", ...fields }, ...more });
const sceneWith = (effect: object, entities = [emitter()], keys = {}, camera = {}) =>
  sceneOf(
    entities,
    { plugins: ["particles"], particles: { it: { ...SOLID, ...effect } }, ...keys },
    camera,
  );
const trailScene = (look: object) =>
  sceneOf([at(-60, 0, { Trail: { effect: "it" } })], {
    plugins: ["trails"],
    trails: { it: { ...SOLID, ...look } },
  });

/** An effect of the scene is one tick old when that loads. */
async function atAge(page: Page, seconds: number) {
  await page.evaluate(
    (ticks) => {
      bed.engine.step(ticks - bed.engine.tick);
      bed.renderer.draw();
    },
    seconds * 60 - 1,
  );
  return pictureOf(page);
}

/** Moves the first entity by this much in each of some ticks. */
async function move(page: Page, ticks: number, x: number, y = 0) {
  await page.evaluate(
    ([ticks, x, y]) => {
      for (let tick = 0; tick < ticks; tick++) {
        bed.engine.step();
        bed.engine.edit((world) => {
          if (!world.alive(1)) return;
          world.get(1, bed.Position).x += x;
          world.get(1, bed.Position).y += y;
        });
      }
      bed.renderer.draw();
    },
    [ticks, x, y],
  );
  return pictureOf(page);
}

test("a particle flies as small steps of its gravity, wind and drag would take it", async () => {
  const page = await show(sceneOf([]));
  for (const drag of [0, 0.05, 2]) {
    await load(
      page,
      sceneWith({
        count: 1,
        life: 2,
        speed: 60,
        direction: 0.8,
        spread: 0,
        gravity: 90,
        wind: 20,
        drag,
      }),
    );
    let [x, y, speedX, speedY] = [0, 0, 60 * Math.cos(0.8), 60 * Math.sin(0.8)];
    for (let step = 0; step < 1e4; step++) {
      speedX += (20 - drag * speedX) / 1e4;
      speedY += (-90 - drag * speedY) / 1e4;
      x += speedX / 1e4;
      y += speedY / 1e4;
    }
    const ink = (await atAge(page, 1)).ink();
    expect(Math.hypot(ink.x - x, ink.y - y)).toBeLessThan(0.1);
    expect(ink.area / (Math.PI * 16)).toBeCloseTo(1, 1);
  }
});

test("size, colour and opacity follow their lists, and then it is gone", async () => {
  const page = await show(
    sceneWith({
      count: 1,
      life: 2,
      look: "square",
      size: [0, 40, 0],
      colour: ["#f00", "#00f"],
      opacity: [1, 1, 0],
    }),
  );
  const early = await atAge(page, 0.5);
  expect(early.ink().box).toEqual({ left: -10, right: 10, bottom: -10, top: 10 });
  expect(early.colourAt(0, 0)).toEqual([191, 0, 64]);
  expect((await atAge(page, 1.5)).colourAt(0, 0)).toEqual([32, 0, 96]);
  expect((await atAge(page, 2.5)).ink("blue").area).toBe(0);
});

test("particles fill their shape, and a share of them appears at a lower strength", async () => {
  const page = await show(sceneWith({ count: 4000, size: 2, shape: { width: 78, height: 18 } }));
  expect((await pictureOf(page)).ink().box).toMatchObject({
    left: expect.closeTo(-40, -0.5),
    top: expect.closeTo(10, -0.5),
  });
  const ring = {
    count: 4000,
    size: 3,
    shape: { radius: 20, innerRadius: 10 },
    direction: "outward",
    speed: 40,
  };
  await load(page, sceneWith(ring));
  const picture = await atAge(page, 0.5);
  expect(
    [27, 35, 43].map((reach) => picture.letterAt(-reach, 0) + picture.letterAt(0, reach)),
  ).toEqual(["..", "rr", ".."]);
  const faint = {
    count: 400,
    size: 4,
    colour: "#100",
    blend: "add",
    shape: { width: 180, height: 80 },
  };
  const areaAt = async (strength: number) => {
    await load(page, sceneWith(faint, [emitter(0, 0, {}, { strength })]));
    return (await pictureOf(page)).ink().area;
  };
  expect((await areaAt(0.25)) / (await areaAt(1))).toBeCloseTo(0.25, 1);
});

test("a stream is left along its emitter's way, and outlives it, unless it is attached", async () => {
  const stream = { rate: 3, life: 1.2, size: 6 };
  const page = await show(sceneWith(stream, [emitter(-60)]));
  const row = (picture) => picture.cells(-21, 0, 5, 1, 20)[0];
  expect(row(await move(page, 65, 1))).toBe("rrrr.");
  await page.evaluate(() => bed.edit((world) => world.despawn(1)));
  expect(row(await move(page, 30, 0))).toBe("..rr.");
  expect((await move(page, 40, 0)).ink().area).toBe(0);
  await load(page, sceneWith({ ...stream, attached: true }, [emitter(-60)]));
  expect((await move(page, 65, 1)).ink().box).toMatchObject({
    left: expect.closeTo(2, -0.5),
    right: expect.closeTo(8, -0.5),
  });
  await load(page, sceneWith({ ...stream, inherit: 1 }, [emitter(-60)]));
  // The first was born before the emitter moved.
  expect((await move(page, 65, 1)).cells(-27.5, 0, 6, 1, 13)).toEqual(["r....r"]);
});

test("frames are shown upright over a life, at their own size or a given one", async () => {
  const images = {
    sheet: {
      file: "sheet.png",
      pixelArt: true,
      grid: { width: 2, height: 2 },
      clips: { both: { frames: [0, 1] } },
    },
  };
  const files = { "sheet.png": png("rgww", "bymm") };
  const effect = { count: 1, life: 2, colour: "#fff" };
  const page = await show(
    sceneWith({ ...effect, clip: "sheet/both", size: 40 }, undefined, { images }),
    files,
  );
  expect((await atAge(page, 0.5)).cells(0, 0, 4, 2, 20)).toEqual([".rg.", ".by."]);
  expect((await atAge(page, 1.5)).cells(0, 0, 2, 2, 20)).toEqual(["ww", "mm"]);
  await load(
    page,
    sceneWith({ ...effect, frames: "sheet/0", scale: 10, angle: Math.PI / 2 }, undefined, {
      images,
    }),
  );
  expect((await pictureOf(page)).cells(0, 0, 4, 2, 10)).toEqual([".gy.", ".rb."]);

  await load(page, sceneWith({ ...effect, frames: "sheet/0", size: 40 }, [], { images }));
  await page.evaluate(() =>
    bed.engine.edit((world) => {
      bed.burst(world, "it", { x: -20, frame: "sheet/1" });
      bed.burst(world, "it", { x: 20 });
    }),
  );
  expect((await atAge(page, 0.5)).cells(0, 0, 4, 2, 20)).toEqual(["wwrg", "mmby"]);
});

test("particles lie among the layers, blend, and can be fixed to the screen", async () => {
  const box = (x: number, layer: number) =>
    at(x, 0, { Rectangle: { width: 20, height: 20, colour: "#0f0", layer } });
  const entities = [
    box(-20, 2),
    box(0, 1),
    box(20, 0),
    emitter(),
    emitter(30, -30, { OnScreen: { anchor: "topLeft" } }, { scale: 0.1 }),
  ];
  const effect = { count: 1, size: 70, look: "square", layer: 1 };
  const page = await show(sceneWith(effect, entities));
  const picture = await pictureOf(page);
  expect([
    picture.cells(0, 0, 3, 1, 20)[0],
    picture.letterAt(-70, 20),
    picture.letterAt(-76, 20),
  ]).toEqual(["grr", "r", "."]);
  await load(page, sceneWith({ ...effect, blend: "add" }, entities));
  expect((await pictureOf(page)).cells(0, 0, 3, 1, 20)).toEqual(["gyy"]);
});

test("an effect with parallax scrolls by that share", async () => {
  const page = await show(
    sceneWith({ count: 1, parallax: 0.25 }, undefined, {}, { x: 80, y: -40 }),
  );
  expect((await pictureOf(page)).ink()).toMatchObject({
    x: expect.closeTo(-20),
    y: expect.closeTo(10),
  });
});

test("particles, bursts and trails scroll with the Parallax of their entity or its parent", async () => {
  const child = (y: number, more: object) => ({
    components: { Position: {}, Parent: { x: 100, y }, ...more },
  });
  const far = {
    ...at(0, 0, { Parallax: { x: 0.25, originX: 40 } }),
    children: {
      torch: child(30, { Emitter: { effect: "it" } }),
      comet: child(-30, { Trail: { effect: "it" } }),
    },
  };
  const trails = { it: { ...SOLID, colour: "#00f", width: 6 } };
  const keys = { plugins: ["particles", "trails", "layers"], trails };
  const page = await show(
    sceneWith({ count: 1, parallax: 0.5, colour: "#fff" }, [far], keys, { x: 400 }),
  );
  await page.evaluate(() =>
    bed.engine.edit((world) => bed.burst(world, "it", { at: 1, x: 160, tint: "#0f0" })),
  );
  const picture = await move(page, 6, 4);
  expect([picture.letterAt(-30, 30), picture.letterAt(30, 0), picture.letterAt(-20, -30)]).toEqual([
    "w",
    "g",
    "b",
  ]);
});

test("a crowd drawn as points looks as its quads would, up to the canvas's edge", async () => {
  const crowd = { count: 12_000, size: 9, opacity: 0.3, shape: { width: 900, height: 400 } };
  const page = await show(sceneWith(crowd));
  const points = await pictureOf(page);
  await load(page, sceneWith({ ...crowd, streak: 0 }));
  const quads = await pictureOf(page);
  expect(quads.ink().area).toBeGreaterThan(5000);
  const differences = Array.from(points.data, (level, index) =>
    Math.abs(level - quads.data[index]),
  );
  expect(differences.reduce((most, each) => Math.max(most, each))).toBeLessThan(20);
});

test("a stream is as exact after a year, and far from the origin", async () => {
  const stream = { rate: 10, life: 1.5, speed: 120, spread: 0, size: 5 };
  const page = await show(sceneWith(stream, [emitter(-90)]));
  const young = await atAge(page, 2.05);
  expect(young.ink().area).toBeGreaterThan(280);
  await load(page, sceneWith(stream, [emitter(4e6 - 90)], {}, { x: 4e6 }));
  await atAge(page, 2.05);
  await page.evaluate(() => bed.edit((world) => (world.clock += 60 * 86_400 * 365)));
  const old = await pictureOf(page);
  expect(old.data.every((level, index) => Math.abs(level - young.data[index]) <= 1)).toBe(true);
});

test("a trail lies along the way, tapers, breaks at a jump and fades after its entity", async () => {
  const page = await show(trailScene({ life: 1, width: 10 }));
  await move(page, 50, 2);
  const bent = await move(page, 30, 0, 1);
  expect(bent.ink().box).toEqual({ left: -20, right: 45, bottom: -5, top: 35 });
  expect([bent.letterAt(0, 4), bent.letterAt(40, 15), bent.letterAt(20, 15)]).toEqual([
    "r",
    "r",
    ".",
  ]);
  await move(page, 1, -100);
  expect((await move(page, 10, -1)).cells(-35, 30, 7, 1, 10)).toEqual(["r......"]);
  await page.evaluate(() => bed.edit((world) => world.despawn(1)));
  expect((await move(page, 40, 0)).letterAt(-65, 30)).toBe("r");
  expect((await move(page, 21, 0)).ink().area).toBe(0);

  await load(page, trailScene({ life: 1, width: [20, 0] }));
  expect((await move(page, 60, 2)).ink().area / (1200 + 50 * Math.PI)).toBeCloseTo(1, 1);
});

test.each(["particles", "trails"])(
  "%s look the same after a seek, in reverse and after a lost context",
  async (name) => {
    const page = await show(`scenes/examples/${name}.scene.json`);
    const { played, sought, reversed, restored } = await page.evaluate(async () => {
      const { engine, renderer, canvas } = bed;
      const timeline = new bed.Timeline(engine);
      const look = () => bed.grab().reduce((sum, level) => (Math.imul(sum, 31) + level) | 0, 0);
      const after = (action: () => void) => {
        action();
        renderer.draw();
        return look();
      };
      const ticks = [100, 119, 120, 121, 250];
      const played = ticks.map((tick) => after(() => engine.step(tick - engine.tick)));
      engine.step(40);
      const sought = ticks.map((tick) => after(() => timeline.seek(tick)));
      timeline.seek(122);
      const reversed = [121, 120, 119].map(() => after(() => timeline.stepBack()));

      const loser = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
      const next = (type: string) => new Promise((done) => canvas.addEventListener(type, done));
      loser?.loseContext();
      await next("webglcontextlost");
      setTimeout(() => loser?.restoreContext());
      await next("webglcontextrestored");
      return { played, sought, reversed, restored: look() };
    });
    expect(new Set(played).size).toBe(5);
    expect(sought).toEqual(played);
    expect(reversed).toEqual(played.slice(1, 4).reverse());
    expect(restored).toBe(played[1]);
  },
);

test("a frame between two ticks shows a particle between its places", async () => {
  const page = await open(sceneWith({ count: 1, speed: 1200, spread: 0 }));
  await page.evaluate(() => {
    bed.engine.frame(0);
    bed.engine.frame(25);
  });
  expect((await pictureOf(page)).ink().x).toBeCloseTo(30, 1);
});

test("scenes with effects leave nothing on the GPU", async () => {
  const page = await show(sceneOf([]));
  const heldAfterBoth = async () => {
    await load(page, sceneWith({ count: 5, rate: 5 }, [{ count: 700, ...emitter() }]));
    await load(page, trailScene({}));
    await load(page, sceneOf([]));
    return page.evaluate(() => ({ ...bed.held }));
  };
  expect(await heldAfterBoth()).toEqual(await heldAfterBoth());
});
