import { expect, test } from "vitest";
import { lostAndFound, playedAndSought } from "./render-history.ts";
import { at, HEIGHT, load, pictureOf, sceneOf, WIDTH } from "./render-support.ts";
import { useBrowser } from "./support.ts";

// The built pages hold too little of three.js for this.
const openPage = useBrowser("source");
const plugins = ["three-objects", "ballistics"];
const thing = (name: string, more = {}) => ({ ThreeObject: { name, ...more } });
const box = (colour: string, layer: number) => ({
  Rectangle: { width: 10, height: 40, colour, layer },
});

async function open() {
  const viewport = { width: WIDTH, height: HEIGHT };
  const page = await openPage("/tests/browser/render.html", { viewport });
  await page.addScriptTag({ url: "/tests/browser/three-objects-page.ts", type: "module" });
  const drawn = async (entities: object[], camera = {}, keys = {}) => {
    await load(page, sceneOf(entities, { plugins, ...keys }, camera));
    return pictureOf(page);
  };
  // They are provided after the first frame, as a view's are.
  expect((await drawn([at(0, 0, thing("red"))])).ink().area).toBe(0);
  await page.evaluate(() => void objects.provide());
  expect((await pictureOf(page)).ink().area).toBe(400);
  return { page, drawn };
}

test("an object has its entity's pose and layer, true colours, depth and light", async () => {
  const { page, drawn } = await open();
  const posed = { ...thing("red"), Rotation: { angle: Math.PI / 2 }, Scale: { x: 2 } };
  const far = await drawn([at(4e6 + 20, 5, posed)], { x: 4e6 });
  expect(far.ink().box).toEqual({ left: 10, right: 30, bottom: -15, top: 25 });
  const turned = (await drawn([at(30, 0, thing("red"))], { angle: Math.PI / 6, zoom: 1.5 })).ink();
  expect(turned.x).toBeCloseTo(39, 0);
  expect(turned.y).toBeCloseTo(-22.5, 0);
  expect(turned.partial).toBeGreaterThan(50);

  const layered = await drawn([
    at(-75, 0, box("#00f", -1)),
    at(-65, 0, box("#ff0", 1)),
    at(-70, 0, thing("red")),
    at(-35, 0, thing("pair")),
    at(10, 0, thing("red", { z: 1 })),
    at(20, 0, thing("green")),
    at(50, 0, thing("red", { z: 100 })),
    at(60, 0, thing("green", { layer: 2 })),
    at(0, 30, thing("tan")),
    at(30, 30, thing("glass")),
    at(10, -10, { ...thing("green"), OnScreen: { anchor: "topLeft" } }),
  ]);
  const row = (...places: number[]) => places.map((x) => layered.letterAt(x, 0)).join("");
  expect([row(-75, -65), row(-30, -20), row(15, 25), row(45, 55)]).toEqual([
    "ry",
    "rg",
    "rg",
    "rg",
  ]);
  expect(layered.colourAt(0, 30)).toEqual([0xc0, 0x80, 0x40]);
  expect(Math.abs(layered.colourAt(30, 30)[0] - 128)).toBeLessThan(3);
  expect(layered.cells(-80, 40, 2, 1, 20)).toEqual(["g."]);

  const lit = await drawn([at(0, 0, thing("cube")), at(0, 0, thing("sun"))]);
  expect(lit.colourAt(10, 0)[0]).toBeGreaterThan(200);
  expect(lit.colourAt(-10, 0)[0]).toBe(0);

  const shaded = await drawn([at(0, 0, thing("shaded"))]);
  expect([-60, -30, 0].map((x) => shaded.colourAt(x, 0)[0] > 150)).toEqual([true, false, true]);

  const half = (more: object) => ({
    components: {
      Viewport: { screenWidth: 0.5, width: 100, height: 100, background: "#000", ...more },
    },
  });
  const split = await drawn(
    [at(50, 0, thing("red")), at(55, 0, box("#0f0", 1)), half({}), half({ screenX: 0.5, x: 80 })],
    {},
    {
      plugins: [...plugins, "viewports", "post-processing"],
      postProcessing: [{ Vignette: { strength: 0.001 } }],
    },
  );
  expect(split.cells(10, 0, 6, 1, 10)).toEqual([".r.rg."]);

  await drawn([at(0, 0, { ...thing("red"), Ballistic: {}, Velocity: { x: 20 * 60 } })]);
  await page.evaluate(() => {
    bed.engine.step();
    bed.renderer.onFrameEnd(bed.engine, { alpha: 0.25 } as never);
  });
  expect((await pictureOf(page)).ink().x).toBeCloseTo(5);

  const rest = await drawn(
    [thing("rad"), thing("broken"), thing("broken"), thing("red")].map((it) => at(0, 0, it)),
  );
  expect(rest.ink().area).toBe(400);
  expect(await page.evaluate(() => bed.errors)).toEqual([
    expect.stringMatching(/"rad" of entity 1: unknown name "rad". Did you mean "red"/),
    'The ThreeObject "broken" of entity 2: no clay',
  ]);
});

test("objects come and go through pools, rewinds, loads and a lost context, and leave nothing", async () => {
  const { page, drawn } = await open();
  const cube = {
    components: { Position: {}, Ballistic: {}, Velocity: { x: 50 }, ...thing("cube") },
  };
  const brief = { Tween: { play: ["vanish"] } };
  const start = () =>
    drawn(
      [
        at(0, 0, thing("sun")),
        { prefab: "cube", count: 1, pool: 2, components: brief },
        // They overlap at one depth, so the order in which they were made must not count.
        at(-60, 0, { ...thing("red"), ...brief }),
        at(-55, 5, thing("green")),
      ],
      {},
      {
        plugins: [...plugins, "tweens"],
        prefabs: { cube },
        tweens: { vanish: { seconds: 0.5, steps: [{}], despawn: true } },
      },
    );
  await start();
  await playedAndSought(page);
  await lostAndFound(page);

  await start();
  const steps = await page.evaluate(() => {
    const { engine, renderer } = bed;
    const timeline = new bed.Timeline(engine);
    const { counts } = objects;
    Object.assign(counts, { made: 1, disposed: 0, sharedFreed: 0 });
    const after = (change: () => void) => {
      change();
      renderer.onReset(engine);
      renderer.draw();
      const picture = bed.grab().reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0);
      return { ...counts, picture };
    };
    const [pooled] = engine.world.query(bed.Velocity);
    return [
      after(() => engine.step()),
      after(() => engine.step(40)),
      after(() => timeline.seek(1)),
      // The same id, with a new owner, between two frames.
      after(() => {
        engine.edit((world) => world.despawn(pooled));
        engine.edit((world) => world.spawn("cube"));
      }),
    ];
  });
  expect(steps.map(({ made }) => made)).toEqual([1, 1, 2, 3]);
  expect(steps.map(({ disposed }) => disposed)).toEqual([0, 1, 1, 2]);
  expect(steps[1].picture).not.toBe(steps[0].picture);
  expect(steps[2].picture).toBe(steps[0].picture);
  expect(steps[3].sharedFreed).toBe(0);

  const heldWhenEmpty = async () => {
    await drawn([]);
    return page.evaluate(() => ({ ...bed.held, listeners: 0 }));
  };
  const before = await heldWhenEmpty();
  await start();
  expect((await page.evaluate(() => bed.held)).Buffer).toBeGreaterThan(before.Buffer);
  expect(await heldWhenEmpty()).toEqual(before);
  const { made, disposed, sharedFreed } = await page.evaluate(() => objects.counts);
  expect([made - disposed, sharedFreed]).toEqual([0, 2]);
});
