import { definePlugin, defineSystem, Engine, readScene, type SceneData } from "tickloom";
import { Position } from "tickloom/components/motion";
import {
  crowdOf,
  describeFit,
  fitOf,
  percentile,
  plotSvg,
  StepTimer,
  sample,
  sweep,
} from "tickloom/io/measure";
import { describe, expect, test } from "vitest";

describe("a sweep", () => {
  /** Of work for which 60 Hz has room for exactly `room`. */
  async function sweepWith(room: number, to = 1e6) {
    const measure = async (count: number) => ({ count, median: (1000 / 60) * (count / room) });
    const points = [];
    for await (const point of sweep({ from: 100, to, hertz: 60 }, measure)) points.push(point);
    return { counts: points.map(({ count }) => count), fit: fitOf(points, 60) };
  }

  test.each([1, 7, 99, 100, 101, 2999, 42_000, 999_999])(
    "finds room for %i within 15%",
    async (room) => {
      const { counts, fit } = await sweepWith(room);
      expect(fit.fits).toBeLessThanOrEqual(room);
      expect(fit.fits).toBeGreaterThan(room * 0.85);
      expect(counts).toContain(fit.fits);
      expect(new Set(counts).size).toBe(counts.length);
    },
  );

  test("says so when everything fits, or nothing does", async () => {
    const all = await sweepWith(1e9, 5000);
    expect(all.counts).toEqual([100, 300, 1000, 3000, 5000]);
    expect(describeFit(all.fit)).toBe("at least 5,000");
    const none = await sweepWith(0.5);
    expect([none.counts, describeFit(none.fit)]).toEqual([[100, 10, 1], "none"]);
  });

  test("does not trust a count that fits above one that did not", () => {
    const points = [5, 20, 10].map((median, index) => ({ count: index + 1, median }));
    expect(fitOf(points, 60)).toEqual({ hertz: 60, fits: 1, misses: 2 });
  });
});

describe("sampling", () => {
  test("leaves out the warm-up, and cuts slow work short", async () => {
    let turns = 0;
    expect(await sample({ warmUp: 2, turns: 3, patience: 99 }, async () => ++turns)).toEqual([
      3, 4, 5,
    ]);
    const slow = (time: number) =>
      sample({ warmUp: 50, turns: 50, patience: 90 }, async () => time);
    expect([(await slow(10)).length, (await slow(1000)).length]).toEqual([9, 5]);
  });

  test("a percentile is one of the values, in numeric order", () => {
    const values = Array.from({ length: 200 }, (_, index) => 200 - index);
    expect([50, 99, 100].map((percent) => percentile(values, percent))).toEqual([100, 198, 200]);
  });

  test("a step timer gives each system its own time", async () => {
    let now = 0;
    const taking = (time: number) =>
      defineSystem({
        name: `takes${time}`,
        run() {
          now += time;
        },
      });
    const plugins = [definePlugin({ name: "slow", update: [taking(2), taking(5)] })];
    const timer = new StepTimer(() => now);
    new Engine(await readScene({ plugins, entities: [] }), { io: timer }).step(4);
    expect(Object.fromEntries(timer.steps)).toEqual({ input: 0, takes2: 2, takes5: 5 });
    expect([timer.ticks, timer.time]).toEqual([4, 28]);
  });
});

describe("a crowd", () => {
  const plugins = [definePlugin({ name: "places", components: [Position] })];
  const prefabs = { ant: {}, bee: {}, wasp: {} };
  async function resized(data: SceneData, count: number, prefab?: string) {
    const crowd = crowdOf(await readScene({ plugins, prefabs, ...data }), prefab);
    return (await crowd?.resized(count))?.data;
  }
  const fixed = [
    { name: "queen", prefab: "bee" },
    { count: 2, components: { Position: { x: { each: [1, 2] } } } },
  ];

  test("keeps its proportions, and leaves the rest of the scene alone", async () => {
    const entities = [
      ...fixed,
      { prefab: "ant", count: 20 },
      { prefab: "bee", count: 10, pool: 15 },
    ];
    expect((await resized({ entities }, 100))?.entities).toEqual([
      ...fixed,
      { prefab: "ant", count: 67 },
      { prefab: "bee", count: 33, pool: 38 },
    ]);
    expect((await resized({ entities }, 1))?.entities[2]).toEqual({ prefab: "ant", count: 1 });
    expect(await resized({ entities: fixed }, 100)).toBeUndefined();
  });

  test("of a prefab fills its empty pool, or is added", async () => {
    const entities = [{ prefab: "ant", count: 0, pool: 8 }];
    expect((await resized({ entities }, 50, "ant"))?.entities).toEqual([
      { prefab: "ant", count: 50, pool: 58 },
    ]);
    expect((await resized({ entities }, 50, "wasp"))?.entities[1]).toEqual({
      prefab: "wasp",
      count: 50,
    });
    await expect(resized({ entities }, 50, "wsap")).rejects.toThrow('Did you mean "wasp"?');
  });

  test("gets capacity for what its members bring with them", async () => {
    const hatch = defineSystem({
      name: "hatch",
      run: (world) =>
        void world
          .query(Position)
          .slice()
          .forEach(() => void world.spawn()),
    });
    const scene = {
      plugins: [definePlugin({ name: "nests", components: [Position], setup: [hatch] })],
      capacity: 25,
      entities: [{ count: 10, components: { Position: {} } }],
    };
    expect((await resized(scene, 1000))?.capacity).toBe(2005);
  });
});

test("a plot puts values on logarithmic scales, and its words stay words", () => {
  const points = [
    [1000, 100],
    [10, 1],
    [100, 10],
    [50, 0],
  ] as const;
  const svg = plotSvg({ label: '"', unit: "ms", lines: [{ label: "<b>", colour: "red", points }] });
  expect(svg).toContain('points="62,254 302,133 542,12"');
  expect(svg).toContain('aria-label="&#34;"');
  expect(svg).not.toContain("<b>");
});
