import { Body, ContactStarted } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { describe, expect, test } from "vitest";
import { body, stepUntil, wall } from "../collision/support.ts";
import { ground, hills, land, type Point, restingHeight } from "./support.ts";
import { walkOverHills } from "./walks.ts";

const SHAPES = [
  ["box", { width: 8, height: 12 }],
  ["circle", { radius: 6 }],
] as const;

/** A line that starts at 0, 0 and rises by each of these in 16 across. */
function lineOf(...rises: number[]): Point[] {
  const line: Point[] = [[0, 0]];
  for (const rise of rises) line.push([16 * line.length, line[line.length - 1][1] + rise]);
  return line;
}

test("random bodies walk over random hills with no hop, snag or slip", async () => {
  for (let seed = 1; seed <= 8; seed++) await walkOverHills(seed);
});

describe.each(SHAPES)("a %s", (_, shape) => {
  async function walker(at: Point, scenery: Parameters<typeof hills>[0], more = {}) {
    const hero = body("hero", [...at], [0, 0], shape, { gravity: 900, ...more });
    const game = await hills([hero, ...scenery]);
    /** Steers as a game does, and gives where it was after each tick. */
    const run = (x: number, ticks: number) =>
      Array.from({ length: ticks }, () => {
        game.engine.edit((world) => world.set(1, Velocity, { x }));
        game.engine.step();
        return { ...game.get("hero", Position), ...game.get("hero", Body) };
      });
    const jump = (y: number) => game.engine.edit((world) => world.set(1, Velocity, { y }));
    return { ...game, run, jump };
  }

  test("lands on a ramp with its normal, and stays there for a minute", async () => {
    const { engine, get, log } = await walker(
      [0, 90],
      [
        ground(
          [
            [-40, -30],
            [40, -30],
            [40, 30],
          ],
          {},
          "ramp",
        ),
      ],
    );
    const normals: number[][] = [];
    engine.watch(ContactStarted, ({ normalX, normalY }) => normals.push([normalX, normalY]));
    engine.step(60);
    const landed = { ...get("hero", Position) };
    engine.step(3600);
    expect([{ ...get("hero", Position) }, landed.x]).toEqual([landed, 0]);
    expect(get("hero", Body).floor).toBe(engine.find("ramp"));
    expect(log).toEqual(["start hero ramp"]);
    expect(normals).toEqual([[expect.closeTo(-0.6), expect.closeTo(0.8)]]);
  });

  test.each([
    [0.8727, 32],
    [0.8727, 19.5],
    [0.5, 12],
  ])("with a maxSlope of %d stops still at a rise of %d in 16", async (maxSlope, rise) => {
    const { run, get } = await walker([8, 6], land(lineOf(0, 0, rise, rise), 16), { maxSlope });
    const steps = run(120, 60);
    expect(Math.max(...steps.map(({ y }) => y))).toBeCloseTo(6, 3);
    for (const step of steps.slice(30)) {
      expect(step).toMatchObject({ x: steps[30].x, onFloor: true, onRightWall: true });
    }
    expect(get("hero", Velocity)).toEqual({ x: 0, y: 0 });
  });

  test("cannot climb what is too steep by jumping at it", async () => {
    const { run, jump } = await walker([24, 6], land(lineOf(0, 0, 28, 28, 28, 28), 16));
    run(300, 5);
    jump(200);
    const steps = run(300, 120);
    expect(Math.max(...steps.map(({ y }) => y))).toBeLessThan(6 + 200 ** 2 / 1800);
    expect(steps.filter(({ y, onFloor }) => onFloor && y > 6.01)).toEqual([]);
    expect(steps[119].y).toBeCloseTo(6, 3);
  });

  test("slides down steep tiles as down one long side", async () => {
    const line = lineOf(...new Array(12).fill(32));
    const ends = [];
    for (const hill of [land(line, 16), land([line[0], line[12]], 16)]) {
      const { engine, get } = await walker([180, 380], hill);
      for (let tick = 0; tick < 55; tick++) {
        engine.step();
        expect(get("hero", Body).onFloor).toBe(false);
      }
      ends.push(get("hero", Position).y);
    }
    expect(ends[0]).toBeCloseTo(ends[1], 1);
    expect(ends[0]).toBeLessThan(100);
  });

  test("jumps from a slope as high as from the flat, and straight up", async () => {
    const heights = [];
    for (const rise of [0, 16]) {
      const { run, jump } = await walker([24, 60], land(lineOf(rise, rise, rise), 16));
      const { y } = run(0, 40)[39];
      jump(300);
      const steps = run(0, 60);
      expect(new Set(steps.map(({ x }) => x))).toEqual(new Set([24]));
      heights.push(Math.max(...steps.map((step) => step.y - y)));
    }
    expect(heights[1]).toBeCloseTo(heights[0], 3);
  });

  test("runs off the top of a ramp, and falls", async () => {
    const { run } = await walker([8, 6], land(lineOf(0, 0, 16, 16), 16));
    const steps = run(120, 60);
    expect(Math.max(...steps.map(({ y }) => y))).toBeLessThan(38 + 2);
    expect(steps[59]).toMatchObject({ x: expect.closeTo(128, 2), onFloor: false });
  });

  test("stops under a ceiling that comes down to the floor", async () => {
    const roof = ground([
      [20, 40],
      [100, 40],
      [100, 0],
    ]);
    const { run } = await walker([8, 6], [...land(lineOf(0, 0, 0, 0, 0, 0, 0), 16), roof]);
    const steps = run(200, 60).slice(40);
    expect(steps[0].x).toBeGreaterThan(70);
    for (const { x, y } of steps) expect([x, y]).toEqual([expect.closeTo(steps[0].x, 3), 6]);
  });

  test("runs through a tunnel over a crest with little room to spare", async () => {
    const line = lineOf(0, 0, 16, 16, -16, -16, 0, 0, 0);
    const roof = line.slice(1).map(([right, to], index) => {
      const [left, from] = line[index];
      return ground([
        [left, from + 21],
        [right, to + 21],
        [right, 80],
        [left, 80],
      ]);
    });
    const { run } = await walker([8, 6], [...land(line, 16), ...roof]);
    for (const [tick, { x, y }] of run(420, 17).entries()) {
      expect([x, y]).toEqual(
        [15 + 7 * tick, restingHeight(line, shape, x)].map((at) => expect.closeTo(at, 2)),
      );
    }
  });

  test("crosses ramps that were joined a little carelessly", async () => {
    const { run } = await walker(
      [8, 6],
      [
        wall("floor", 0, -8, { width: 64, height: 16 }),
        ground([
          [32, 0.25],
          [64, 16],
          [64, -8],
          [32, -8],
        ]),
        wall("top", 96, 8.25, { width: 64, height: 16 }),
      ],
    );
    const steps = [...run(60, 100), ...run(-60, 100)];
    expect([steps[99].x, steps[199].x]).toEqual([expect.closeTo(108, 1), expect.closeTo(8, 1)]);
    expect(steps.filter(({ onFloor }) => !onFloor)).toEqual([]);
  });

  test("stands where it is wedged between two steep sides", async () => {
    const { run } = await walker(
      [30, 80],
      land(
        [
          [0, 64],
          [32, 0],
          [64, 64],
        ],
        16,
      ),
    );
    const [before, last] = run(0, 120).slice(-2);
    expect(last).toMatchObject({ x: expect.closeTo(32, 2), onFloor: true });
    expect(last.y).toBeCloseTo(before.y, 3);
  });

  test("jumps up through a one-way ramp, and walks from it on to a one-way ledge", async () => {
    const { run, jump, log } = await walker(
      [32, 6],
      [
        wall("floor", 0, -8, { width: 400, height: 16 }),
        ground(
          [
            [0, 20],
            [64, 52],
          ],
          { oneWay: true },
          "stairs",
        ),
        wall("ledge", 96, 50, { width: 64, height: 4, oneWay: true }),
      ],
    );
    run(0, 2);
    jump(330);
    run(0, 12);
    expect(log).toEqual(["start hero floor", "end hero floor"]);
    expect(run(0, 40)[39].y).toBeCloseTo(
      restingHeight(
        [
          [0, 20],
          [64, 52],
        ],
        shape,
        32,
      ),
      3,
    );
    const steps = run(230, 20);
    expect(steps.filter(({ onFloor }) => !onFloor)).toEqual([]);
    expect(steps[19].y).toBeCloseTo(58, 3);
  });

  test("stops at another body on a slope, and is pushed up one", async () => {
    const line = lineOf(0, 0, 8, 8, 8, 8, 8, 8);
    const crate = body("crate", [70, 40], [0, 0], { width: 12, height: 12 }, { gravity: 900 });
    const { run, get } = await walker([8, 6], [crate, ...land(line, 16)]);
    expect(run(90, 90)[89].x).toBeLessThan(60.1);
    expect(get("crate", Position).x).toBe(70);

    const ram = body("ram", [-10, 30], [60, 0], { width: 4, height: 100 }, { response: "push" });
    const pushed = await walker([8, 6], [ram, ...land(line, 16)]);
    const { x, y } = pushed.run(0, 90)[89];
    expect(x).toBeGreaterThan(85);
    expect(y).toBeCloseTo(restingHeight(line, shape, x), 1);
  });

  test("that bounces leaves tiles at the angle that it came, wherever it hits", async () => {
    for (let x = 24; x <= 40; x += 2) {
      const ball = body("ball", [x, 100], [0, -3000], shape, { response: "bounce" });
      const { engine, get } = await hills([ball, ...land(lineOf(16, 16, 16, 16), 16)]);
      stepUntil(engine, () => get("ball", Velocity).y > -3000);
      const { x: speedX, y: speedY } = get("ball", Velocity);
      expect([speedX, speedY], `at ${x}`).toEqual([expect.closeTo(-3000, 0), expect.closeTo(0, 0)]);
    }
  });

  test("with no gravity slides along a slanted wall", async () => {
    const { engine, get } = await hills([
      body("hero", [0, 20], [120, 0], shape),
      ...land(lineOf(16, 16, 16, 16, 16, 16), 16),
    ]);
    engine.step(60);
    expect(get("hero", Velocity)).toEqual({ x: expect.closeTo(60, 2), y: expect.closeTo(60, 2) });
  });
});
