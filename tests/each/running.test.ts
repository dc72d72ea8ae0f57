import { readFileSync } from "node:fs";
import * as T from "tickloom";
import { defineEach } from "tickloom";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bare } from "../support/bare.ts";
import { play } from "../support/play.ts";
import { BODIES, components, Said, start, Unit, uncompiled, Widths } from "./bodies.ts";
import { count, Tally } from "./count.ts";

const name = "rule";

describe("precision", () => {
  const narrow = defineEach({
    name: "narrow",
    components,
    precision: "f32",
    run({ unit, widths }, { id, random }) {
      unit.out = unit.n * 0.1 + 1 / 3;
      widths.f64 = unit.n;
      widths.i32 = 16_777_216 + id + widths.u8;
      unit.x = random();
    },
  });

  test.each(["scalar", "simd"] as const)(
    '"f32" rounds arithmetic, but no copy or whole number: %s',
    async (body) => {
      const { fround } = Math;
      const { engine, world } = await start(body, narrow, { units: [1.1] });
      engine.step();
      const { out, x } = world.read(1, Unit);
      expect(out).toBe(fround(fround(fround(1.1) * fround(0.1)) + fround(1 / 3)));
      expect(world.read(1, Widths)).toMatchObject({ f64: 1.1, i32: 16_777_217 });
      expect([x > 0 && x < 1, (x * 2 ** 24) % 1]).toEqual([true, 0]);
    },
  );

  test('"f32" is refused by name without the compiler', () => {
    expect(() => uncompiled(narrow, { precision: "f32" })).toThrow(
      '"narrow" has the precision "f32", which needs the compiler.',
    );
  });
});

describe("a report", () => {
  test("gives two lanes for 64 bits, and four for 32 or inside Math.fround", async () => {
    const systems = [
      defineEach({
        name,
        components,
        run({ unit }) {
          unit.x += unit.y * 0.1;
        },
      }),
      defineEach({
        name,
        components,
        precision: "f32",
        run({ unit }) {
          unit.x += unit.y * 0.1;
        },
      }),
      defineEach({
        name,
        components,
        run({ unit }) {
          unit.x += Math.fround(unit.y * unit.y);
        },
      }),
    ];
    const reports = [];
    for (const system of systems) reports.push(system.report((await start("simd", system)).world));
    const plain = { body: "simd", threads: 1, serial: [] };
    expect(reports).toEqual([
      { ...plain, lanes: [2], precision: "f64" },
      { ...plain, lanes: [4], precision: "f32" },
      { ...plain, lanes: [4], precision: "f64" },
    ]);
  });

  test("gives the line of each part that has run one lane at a time", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { tick, emit }) {
        unit.slots[0] = 1;
        if (tick === 2) emit(Said);
      },
    });
    const { engine, world } = await start("simd", system);
    const lines = readFileSync(import.meta.filename, "utf8").split("\n");
    const serial = () =>
      system
        .report(world)
        .serial.map(({ file, line, what }) => [file, lines[line - 1].trim(), what]);
    const gather = ["running.test.ts", "unit.slots[0] = 1;", "elements of Unit.slots"];
    engine.step();
    expect(serial()).toEqual([gather]);
    engine.step();
    expect(serial()).toEqual([gather, ["running.test.ts", "if (tick === 2) emit(Said);", "emit"]]);
  });
});

describe("a slow path warns once, and gives the same state", () => {
  const refusing = (name: string) => ({
    ...Object.fromEntries(["Module", "Instance", "Memory"].map((key) => [key, WebAssembly[key]])),
    [name]: class {
      constructor() {
        throw new RangeError("No.");
      }
    },
  });

  function warnings() {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    return warn.mock.calls;
  }

  async function expectSlow({ count: system, Tally }, body: string, words: RegExp) {
    const warned = warnings();
    // Too large for a place in a memory that earlier worlds began.
    const scene = { capacity: 300_000, entities: [{ components: { Tally: {} } }] };
    for (const _ of ["one world", "and another"]) {
      const engine = await bare({ components: [Tally], update: [system] }, scene);
      engine.step(2);
      expect(engine.world.read(1, Tally).total).toBe(6);
      expect(system.report(engine.world)).toMatchObject({ body, warning: warned[0]?.[0] });
    }
    expect(warned).toEqual([[expect.stringMatching(words)]]);
  }

  test.each([
    ["missing", undefined, /missing or forbidden/],
    ["forbidden", refusing("Module"), /missing or forbidden/],
    ["refused memory", refusing("Memory"), /was refused its memory/],
  ])("where WebAssembly is %s", async (_, webAssembly, words) => {
    // The engine remembers what it found and said, so this test has a copy of its own.
    vi.resetModules();
    onTestFinished(() => void vi.unstubAllGlobals().resetModules());
    const fresh = await import("./count.ts");
    vi.stubGlobal("WebAssembly", webAssembly);
    await expectSlow(fresh, "scalar", words);
  });

  test("with no build step", () => {
    const options = { components: { tally: Tally }, resources: {}, lists: {} };
    return expectSlow(
      { count: uncompiled(count, options), Tally },
      "source",
      /"count" has not been compiled/,
    );
  });
});

test.each(BODIES)("a component that is only read keeps its revision: %s", async (body) => {
  const system = defineEach({
    name,
    components,
    run({ unit, widths }) {
      unit.out += widths.u8 + 1;
    },
  });
  const { engine, world } = await start(body, system);
  const before = world.revisionOf(Widths);
  engine.step();
  expect(world.revisionOf(Widths)).toEqual(body === "source" ? expect.any(Number) : before);
  expect(before).toBeDefined();
});

test.each(BODIES)("a component that is written gets a new revision: %s", async (body) => {
  const system = defineEach({
    name,
    components,
    run({ widths }) {
      widths.u8++;
    },
  });
  const { engine, world } = await start(body, system);
  const before = world.revisionOf(Widths);
  engine.step();
  expect(world.revisionOf(Widths)).toBeGreaterThan(before);
});

describe("a compiled scene", () => {
  const Spark = T.defineComponent("Spark", { heat: T.f32(1), parent: T.entity() });
  const burn = defineEach({
    name: "burn",
    components: { spark: Spark },
    run({ spark }, { id, has, read, random, spawn, despawn }) {
      spark.heat -= random() * 0.2;
      if (has(spark.parent, Spark)) spark.heat += read(spark.parent, Spark).heat * 0.1;
      if (random() < 0.1) spawn(Spark({ parent: id }));
      if (spark.heat < 0) despawn();
    },
  });
  const fire = T.definePlugin({ name: "fire", components: [Spark], update: [burn] });
  const host = { plugins: { fire } };
  const scene = { plugins: ["fire"], entities: [{ count: 50, components: { Spark: {} } }] };

  test("keeps the state rule", async () => {
    const { engine, divergence } = await T.verifyRun(await T.readScene(scene, host), { ticks: 20 });
    expect([divergence, burn.report(engine.world).body]).toEqual([undefined, "simd"]);
  });

  test("is saved and recorded on one backend, and goes on alike on the other", async () => {
    const engine = await play(scene, { host });
    const timeline = new T.Timeline(engine);
    engine.step(10);
    const saved = await T.openGame(T.saveGame(engine), { host, backend: "scalar" });
    engine.step(10);
    saved.engine.step(10);
    const replay = await T.replayRecording(T.saveRecording(timeline), { host, backend: "scalar" });
    expect([replay.mismatch, engine.world.entityCount > 0]).toEqual([undefined, true]);
    for (const other of [saved, replay])
      expect(T.hashWorld(other.engine.world)).toBe(T.hashWorld(engine.world));
  });
});
