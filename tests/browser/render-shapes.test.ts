import { expect, test } from "vitest";
import { at, load, pictureOf, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();
const red = "#f00";
const green = "#0f0";
const blue = "#00f";

test("bodies are drawn where the simulation puts them, pooled or not", async () => {
  const body = (colour: string, x: number, y: number) => ({
    components: { Position: {}, Velocity: { x, y }, Ballistic: {}, Circle: { radius: 4, colour } },
  });
  const resources = {
    Gravity: { y: -60 },
    Bounds: { left: -90, right: 90, bottom: -40, top: 40 },
  };
  const entities = [body(red, 170, 30), { ...body(green, -75, 55), count: 1, pool: 64 }];
  const page = await show(sceneOf(entities, { plugins: ["ballistics"], resources }));
  for (const ticks of [7, 50, 111]) {
    const places = await page.evaluate((ticks) => {
      bed.engine.step(ticks);
      const { world } = bed.engine;
      return Array.from(world.query(bed.Circle), (id) => world.read(id, bed.Position));
    }, ticks);
    const picture = await pictureOf(page);
    for (const [index, ink] of [picture.ink("red"), picture.ink("green")].entries()) {
      expect(Math.hypot(ink.x - places[index].x, ink.y - places[index].y)).toBeLessThan(0.05);
      expect(ink.area / (Math.PI * 16)).toBeCloseTo(1, 1);
    }
  }
});

test("shapes have their size, turn, pivot, outline and smooth edges", async () => {
  const page = await show(sceneOf([]));
  const drawn = async (components: object) => {
    await load(page, sceneOf([at(0, 0, components)]));
    return pictureOf(page);
  };
  const large = (await drawn({ Circle: { radius: 40 } })).ink();
  expect(large.area / (Math.PI * 1600)).toBeCloseTo(1, 2);
  expect(large.partial).toBeGreaterThan(150);
  const ellipse = (await drawn({ Circle: { radius: 10 }, Scale: { x: 4, y: -1 } })).ink();
  expect(ellipse.box).toEqual({ left: -40, right: 40, bottom: -10, top: 10 });
  for (const radius of [20, 45]) {
    const ring = await drawn({ Circle: { radius, colour: "#0000", outline: 4 } });
    expect(ring.ink().area / (Math.PI * (8 * radius - 16))).toBeCloseTo(1, 1);
    expect(ring.letterAt(0, 0)).toBe(".");
  }

  const plank = { width: 40, height: 10, pivotX: 0, pivotY: 0 };
  const upright = (await drawn({ Rectangle: plank, Rotation: { angle: Math.PI / 2 } })).ink();
  expect(upright).toMatchObject({ area: 400, box: { left: -10, right: 0, bottom: 0, top: 40 } });
  const leaning = (await drawn({ Rectangle: plank, Rotation: { angle: 0.5 } })).ink();
  expect(leaning.area / 400).toBeCloseTo(1, 2);
  expect(leaning.y).toBeCloseTo(20 * Math.sin(0.5) + 5 * Math.cos(0.5), 1);
  const framed = { width: 40, height: 40, cornerRadius: 10, outline: 4, outlineColour: red };
  const card = await drawn({ Rectangle: { ...framed, colour: blue } });
  expect([card.letterAt(0, 0), card.letterAt(18, 0), card.letterAt(19, 19)]).toEqual([..."br."]);

  const line = (await drawn({ Line: { toX: 30, toY: 40, width: 4 } })).ink();
  expect([line.area / 200, line.x / 15, line.y / 20].map((n) => n.toFixed(2))).toEqual(
    Array(3).fill("1.00"),
  );
  const capped = (await drawn({ Line: { toX: 30, width: 10, round: true } })).ink();
  expect(capped.box).toEqual({ left: -5, right: 35, bottom: -5, top: 5 });
  const hair = (await drawn({ Line: { toX: 80, toY: 9, width: 0.25 } })).ink();
  expect(hair.area / (0.25 * Math.hypot(80, 9))).toBeCloseTo(1, 1);
  const cut = await drawn({ Position: { x: 105 }, Circle: { radius: 20 } });
  expect(cut.ink().box).toMatchObject({ left: 85, right: 100 });
  expect((await drawn({ Circle: { radius: 9, colour: "#ff800080" } })).colourAt(0, 0)).toEqual([
    128, 64, 0,
  ]);
});

test("layers, kinds and ids give the order, and draw calls do not grow with entities", async () => {
  const box = (colour: string, layer = 0) => ({
    Rectangle: { width: 20, height: 20, colour, layer },
  });
  const crowd = { Position: { y: 40 }, Circle: { layer: { pick: [3, 4] } } };
  const page = await show(
    sceneOf([
      at(-60, 0, box(red, 1), "raised"),
      at(-60, 0, box(green)),
      at(-20, 0, box(red)),
      at(-20, 0, box(green), "later"),
      at(20, 0, { Circle: { radius: 8, colour: blue } }),
      at(20, 0, box(green)),
      at(60, 0, { ...box(blue, -5), OnScreen: {} }),
      at(60, 0, box(green, 1)),
      { count: 5000, pool: true, components: crowd },
    ]),
  );
  expect((await pictureOf(page)).cells(0, 0, 4, 1, 40)).toEqual(["rgbb"]);
  expect(await page.evaluate(() => bed.renderer.stats)).toMatchObject({
    drawCalls: 6,
    drawn: 5008,
  });
  await page.evaluate(() =>
    bed.edit((world) => {
      world.set(world.named("raised"), bed.Rectangle, { layer: -1 });
      world.add(world.named("later"), bed.Disabled);
    }),
  );
  expect((await pictureOf(page)).cells(0, 0, 4, 1, 40)).toEqual(["grbb"]);
});

test("a frame between ticks shows the way, but not to a jump or an id's new owner", async () => {
  const page = await show(sceneOf([]));
  await page.evaluate(async () => {
    const dot = (colour: string) => bed.Circle({ radius: 3, colour });
    const move = bed.defineSystem({
      name: "move",
      run(world) {
        world.get(world.named("walker"), bed.Position).x += 10;
        world.resource(bed.Camera).y += 4;
        if (world.tick === 2) world.despawn(world.named("first"));
        if (world.tick !== 3) return;
        if (world.spawn(dot("#0f0"), bed.Position({ x: -20 })) !== 2) throw new Error("a new id");
        world.get(world.named("jumper"), bed.Position).x = 90;
      },
    });
    const named = (name: string, colour: string, x: number) => ({
      name,
      components: { Position: { x }, Circle: { radius: 3, colour } },
    });
    await bed.load({
      plugins: [bed.definePlugin({ name: "moves", update: [move] })],
      tickRate: 50,
      resources: { Camera: { width: 200, height: 100, background: "#000" } },
      entities: [
        named("walker", "#f00", 0),
        named("first", "#0f0", -40),
        named("jumper", "#00f", -90),
      ],
    });
    // Three ticks and a quarter, two of them in one frame.
    for (const now of [0, 20, 65]) bed.engine.frame(now);
  });
  const picture = await pictureOf(page);
  expect(picture.ink("red").x).toBeCloseTo(22.5, 1);
  expect(picture.ink("red").y).toBeCloseTo(-9, 1);
  expect(picture.ink("green").x).toBeCloseTo(-20, 1);
  expect(picture.ink("blue").x).toBeCloseTo(90, 1);
});

test("a seek shows that tick exactly, and a lost Rotation leaves nothing behind", async () => {
  const plank = { Rectangle: { width: 40, height: 6 }, Rotation: { angle: 1 } };
  const moving = { ...plank, Velocity: { x: 60 }, Ballistic: {} };
  const page = await show(
    sceneOf([at(-50, 0, moving), at(0, 500, plank)], { plugins: ["ballistics"] }),
  );
  const timeline = await page.evaluateHandle(() => new bed.Timeline(bed.engine));
  await page.evaluate(() => bed.engine.step(10));
  const then = await pictureOf(page);
  await timeline.evaluate((timeline) => {
    bed.engine.step(30);
    timeline.seek(10);
    bed.renderer.draw();
  });
  expect((await pictureOf(page)).data.equals(then.data)).toBe(true);
  await page.evaluate(() => bed.edit((world) => world.remove(1, bed.Rotation)));
  expect((await pictureOf(page)).ink().box).toMatchObject({ bottom: -3, top: 3 });
});

test("what has not changed is neither sent nor drawn again", async () => {
  const Position = { x: { between: [-90, 90] }, y: { between: [-40, 40] } };
  const page = await show(
    sceneOf([{ count: 9000, pool: true, components: { Position, Circle: {} } }]),
  );
  const seen = await page.evaluate(() => {
    const { engine, renderer } = bed;
    engine.step(3);
    const { uploadedBytes } = renderer.stats;
    engine.paused = true;
    const { frames } = renderer.stats;
    for (let now = 0; now < 100; now += 16) engine.frame(now);
    const whilePaused = renderer.stats.frames - frames;
    renderer.panBy(5, 0);
    engine.frame(100);
    return { uploadedBytes, whilePaused, afterPan: renderer.stats.frames - frames };
  });
  expect(seen).toEqual({ uploadedBytes: 0, whilePaused: 0, afterPan: 1 });
});

test("each fit is right in a window of another shape", async () => {
  const page = await show(sceneOf([]));
  const entities = [
    at(0, 0, { Rectangle: { width: 1000, height: 1000, colour: blue } }),
    at(15, 10, { Rectangle: { width: 5, height: 5, colour: red } }),
    at(0, 0, {
      OnScreen: { anchor: "topLeft", pixels: true },
      Rectangle: { width: 8, height: 8, pivotX: 0, pivotY: 1, colour: green },
    }),
  ];
  const expected = { contain: [4, 100], letterbox: [4, 50], cover: [8, 100], none: [2, 100] };
  for (const [fit, [scale, reach]] of Object.entries(expected)) {
    await load(
      page,
      sceneOf(entities, {}, { fit, width: 50, height: 50, x: 12.5, y: 7.5, zoom: 2 }),
    );
    const picture = await pictureOf(page);
    expect(picture.ink("red").box, fit).toEqual({
      left: 0,
      right: 5 * scale,
      bottom: 0,
      top: 5 * scale,
    });
    expect(picture.ink("blue").box.right, fit).toBe(reach);
    expect(picture.ink("green").box, fit).toEqual({
      left: -reach,
      right: 8 - reach,
      bottom: 42,
      top: 50,
    });
  }

  const held = await page.evaluate(() => {
    const { renderer } = bed;
    const before = renderer.toWorld(30, 80);
    renderer.zoomAt(30, 80, 3);
    renderer.panBy(12, -7);
    return renderer.toScreen(before.x, before.y);
  });
  expect([held.x.toFixed(6), held.y.toFixed(6)]).toEqual(["42.000000", "73.000000"]);
});

test("a million pooled bodies load and are drawn, down to the last", async () => {
  const page = await show("scenes/swarm/million.scene.json");
  const last = await page.evaluate(() => {
    bed.engine.step();
    const stats = { ...bed.renderer.stats };
    const lit = new Set(new Uint32Array(bed.grab().buffer)).size;
    const ids = bed.engine.world.query(bed.Circle);
    const id = ids[ids.length - 1];
    const place = bed.renderer.toWorld(150, 25);
    const radius = bed.renderer.toWorld(156, 25).x - place.x;
    bed.edit((world) => {
      world.set(id, bed.Position, place);
      world.set(id, bed.Circle, { radius, colour: "#0f0" });
    });
    return { stats, lit };
  });
  expect(last.stats.drawn).toBeGreaterThanOrEqual(1_000_000);
  expect(last.stats.drawCalls).toBeLessThan(10);
  expect(last.lit).toBeGreaterThan(100);
  expect((await pictureOf(page)).letterAt(50, 25)).toBe("g");
});
