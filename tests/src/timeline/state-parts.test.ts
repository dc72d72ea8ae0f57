import fc from "fast-check";
import * as T from "tickloom";
import { describe, expect, test, vi } from "vitest";
import { pack, unpack } from "../../../src/timeline/files/container.ts";
import { storedWorld } from "../../../src/timeline/files/schemas.ts";

/** A part that holds any data, and hands out its live value. */
function box(options = {}) {
  return T.defineStatePart({
    name: "Box",
    create: () => ({ value: null }),
    save: (state) => state.value,
    restore(state, value) {
      state.value = value;
    },
    ...options,
  });
}

function hostOf(parts) {
  return { plugins: { game: T.definePlugin({ name: "game", ...parts }) } };
}

const SCENE = { plugins: ["game"], entities: [{ name: "ann" }, { name: "bob" }] };
const start = (parts) => T.createEngine(SCENE, { host: hostOf(parts) });
const open = (bytes, parts) => T.openGame(bytes, { host: hostOf(parts) });

function put(engine, part, value) {
  engine.edit((world) => {
    world.part(part).value = value;
  });
}

async function saveOf(part, value) {
  const engine = await start({ stateParts: [part] });
  put(engine, part, value);
  return T.saveGame(engine);
}

describe("rewinding", () => {
  test("a snapshot shares nothing with the live state, before or after a restore", async () => {
    const Box = box();
    const engine = await start({ stateParts: [Box] });
    put(engine, Box, { cells: Uint8Array.of(1, 2) });
    const snapshot = new T.Snapshot(engine.world);
    for (let round = 0; round < 2; round++) {
      engine.edit((world) => world.part(Box).value.cells.fill(9));
      T.restore(engine, snapshot);
      expect([...engine.world.part(Box).value.cells]).toEqual([1, 2]);
    }
  });

  test("going back to before its first use empties a part, and keeps its object", async () => {
    const Box = box();
    const engine = await start({ stateParts: [Box] });
    const snapshot = new T.Snapshot(engine.world);
    put(engine, Box, 7);
    const state = engine.world.part(Box);
    T.restore(engine, snapshot);
    expect(engine.world.part(Box)).toBe(state);
    expect(state.value).toBe(null);
  });

  test("a part finds the entities in place, in a restore and in a file", async () => {
    const Gold = T.defineComponent("Gold", { coins: T.u8(3) });
    const Richer = T.defineComponent("Gold", { coins: T.f64(), bars: T.u8(2) });
    const seen = [];
    const seeing = (component) =>
      box({
        restore(_, __, world) {
          const ids = [...world.query(component)];
          seen.push([ids, world.named("bob"), world.serials[3], world.read(ids[0], component)]);
        },
      });
    const Box = seeing(Gold);
    const engine = await start({ components: [Gold], stateParts: [Box] });
    engine.edit((world) => world.add(2, Gold));
    put(engine, Box, 1);
    const [snapshot, bytes] = [new T.Snapshot(engine.world), T.saveGame(engine)];
    engine.edit((world) => {
      world.spawn(Gold);
      world.despawn(2);
    });
    T.restore(engine, snapshot);
    await open(bytes, { components: [Richer], stateParts: [seeing(Richer)] });
    expect(seen).toEqual([
      [[2], 2, 0, { coins: 3 }],
      [[2], 2, 0, { coins: 3, bars: 2 }],
    ]);
  });

  test("a part counts against a history's budget", async () => {
    const Box = box();
    const engine = await start({ stateParts: [Box] });
    const before = new T.Snapshot(engine.world).byteLength;
    put(engine, Box, [new Float64Array(100_000)]);
    expect(new T.Snapshot(engine.world).byteLength - before).toBeGreaterThan(800_000);
  });

  test("verify names the place in a part that differs", async () => {
    const Tally = T.defineStatePart({
      name: "Tally",
      create: () => ({ counts: [0, 0], forgotten: 0 }),
      save: ({ counts }) => ({ counts }),
      restore(state, { counts }) {
        state.counts = counts;
      },
    });
    const count = T.defineSystem({
      name: "count",
      run(world) {
        world.part(Tally).counts[1] = ++world.part(Tally).forgotten;
      },
    });
    const scene = await T.readScene(SCENE, hostOf({ stateParts: [Tally], update: [count] }));
    const { divergence } = await T.verifyRun(scene, { ticks: 1 });
    expect(divergence?.message).toBe(
      'Tick 1 went differently after a rewind, from count on. The difference is in "part Tally.counts.1": 1 at first, then 2.',
    );
  });
});

describe("hashing", () => {
  test("an unused or empty part leaves hashes and saves as they were", async () => {
    const Box = box({ create: () => ({ value: new Uint8Array(4).fill(1) }) });
    const [without, engine] = [await start({}), await start({ stateParts: [Box] })];
    const marks = (of) => [T.hashWorld(of.world), T.saveGame(of)];
    expect(marks(engine)).toEqual(marks(without));
    engine.world.part(Box);
    expect(marks(engine)).toEqual(marks(without));
    engine.edit((world) => world.part(Box).value.fill(2));
    expect(T.hashWorld(engine.world)).not.toBe(T.hashWorld(without.world));
    engine.edit((world) => world.part(Box).value.fill(1));
    expect(marks(engine)).toEqual(marks(without));
  });

  test("different data hash differently, but for the order of keys and the bits of NaNs", async () => {
    const Box = box();
    const engine = await start({ stateParts: [Box] });
    const hashOf = (value) => {
      put(engine, Box, value);
      return T.hashWorld(engine.world);
    };
    const bytes = (...values) => Uint8Array.from(values);
    const plain = [
      0,
      -0,
      "0",
      "",
      false,
      [],
      {},
      [[]],
      [0],
      [[0], 0],
      [[0, 0]],
      { a: 0 },
      { b: 0 },
    ];
    const arrays = [
      bytes(),
      bytes(0),
      bytes(1),
      bytes(0, 0, 0, 1),
      bytes(0, 0, 0, 0),
      Int8Array.of(0),
    ];
    const floats = [[0], [-0], [0, 1], [1, 0]].map((values) => Float32Array.from(values));
    const all = [...plain, ...arrays, ...floats];
    expect(new Set(all.map(hashOf)).size).toBe(all.length);
    expect(hashOf({ a: 1, b: 2, c: undefined })).toBe(hashOf({ b: 2, a: 1 }));
    const nan = (bits) => new Float32Array(Uint32Array.of(bits).buffer);
    expect(hashOf(nan(0x7fc00000))).toBe(hashOf(nan(0xffc00001)));
  });

  test("what a part's hash leaves out is rewound all the same", async () => {
    const Box = box({ hash: () => null });
    const engine = await start({ stateParts: [Box] });
    const hash = T.hashWorld(engine.world);
    put(engine, Box, 5);
    expect(T.hashWorld(engine.world)).toBe(hash);
    expect(T.resume(new T.Snapshot(engine.world)).world.part(Box).value).toBe(5);
  });
});

describe("files", () => {
  test("any data comes back from a save as it was", async () => {
    const { data } = fc.letrec((tie) => ({
      data: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(fc.double(), fc.constantFrom(null, true, "list", "u8", -0, NaN, -Infinity)),
        fc.oneof(fc.uint8Array(), fc.int16Array(), fc.float64Array()),
        fc.array(tie("data"), { maxLength: 4 }),
        fc.dictionary(fc.constantFrom("a", "length", "__proto__"), tie("data"), {
          noNullPrototype: true,
        }),
      ),
    }));
    const Box = box();
    const engine = await start({ stateParts: [Box] });
    const roundTrips = fc.asyncProperty(data, async (value) => {
      put(engine, Box, value);
      const hash = T.hashWorld(engine.world);
      await T.loadGame(engine, T.saveGame(engine));
      expect(engine.world.part(Box).value).toEqual(value);
      expect(T.hashWorld(engine.world)).toBe(hash);
    });
    await fc.assert(roundTrips, { seed: 1, numRuns: 60 });
  });

  test("typed arrays do not go through JSON", async () => {
    const bytes = await saveOf(box(), { bodies: new Uint8Array(200_000).fill(7) });
    const { content, binary } = unpack("save", "save", bytes, storedWorld);
    expect(JSON.stringify(content).length).toBeLessThan(2000);
    expect(binary.length).toBeGreaterThan(200_000);
  });

  test("a part that is gone is named, and the next one still finds its arrays", async () => {
    const [First, Second] = [box({ name: "First" }), box({ name: "Second" })];
    const engine = await start({ stateParts: [Second, First] });
    put(engine, First, Uint8Array.of(1, 1, 1));
    put(engine, Second, Float64Array.of(0.5));
    const opened = await open(T.saveGame(engine), { stateParts: [Second] });
    expect(opened.unplaced).toEqual(["the state part First"]);
    expect(opened.engine.world.part(Second).value).toEqual(Float64Array.of(0.5));
  });

  test("an older version goes through read, or is named if there is none", async () => {
    const bytes = await saveOf(box(), 4);
    const read = (stored, { version }) => (version === 1 ? { coins: stored } : stored);
    const Newer = box({ version: 2, read });
    const { engine, unplaced } = await open(bytes, { stateParts: [Newer] });
    expect([engine.world.part(Newer).value, unplaced]).toEqual([{ coins: 4 }, []]);
    await T.loadGame(engine, T.saveGame(engine));
    expect(engine.world.part(Newer).value).toEqual({ coins: 4 });

    const opened = await open(bytes, { stateParts: [box({ version: 2 })] });
    expect(opened.unplaced).toEqual(["the state part Box, which was of version 1"]);
  });

  test("values of fields are converted as a component's are", async () => {
    const fields = { debt: T.f64(), note: T.text() };
    const bytes = await saveOf(box({ fields }), [7, 300]);
    const Box = box({
      fields: { debt: T.u8(1), rate: T.u8(5) },
      read(debts, file) {
        file.unplaced(`a loan to ${file.world.describe(2)}`);
        return [...debts.map((debt) => file.convert("debt", debt)), file.convert("rate", 0)];
      },
    });
    const { engine, unplaced } = await open(bytes, { stateParts: [Box] });
    expect(engine.world.part(Box).value).toEqual([7, 1, 5]);
    expect(unplaced).toEqual([
      "the field Box.note",
      'a loan to entity 2 ("bob")',
      "the value 300 of Box.debt",
    ]);
  });

  const stored = (data, version = 1) => ({ name: "Box", version, fields: [], data });
  test.each([
    [[stored(1, 3)], '"Box" has version 3, and this game reads up to 1. Update the game.'],
    [[stored("bad")], 'cannot read the state part "Box": no good'],
    [[stored(["u8", 2 ** 40])], "damaged: its columns end early"],
    [[stored(["u8", -1])], "damaged: a state part holds a value of no known kind"],
    [[stored(["constructor", 1])], "damaged: a state part holds a value of no known kind"],
    [[stored(1), stored(1)], "damaged: a state part is stored twice"],
  ])("a file that cannot be used is refused, and play goes on: %j", async (stateParts, message) => {
    const Box = box({
      read(value) {
        if (value === "bad") throw new Error("no good");
        return value;
      },
    });
    const engine = await start({ stateParts: [Box] });
    put(engine, Box, 4);
    const { content, binary } = unpack("save", "save", T.saveGame(engine), storedWorld);
    const bytes = pack("save", { ...content, stateParts }, [binary]);
    await expect(T.loadGame(engine, bytes)).rejects.toThrow(message);
    expect(engine.world.part(Box).value).toBe(4);
  });
});

describe("disposing", () => {
  function counted() {
    const living = new Set();
    const Box = box({
      create() {
        const state = { value: 0 };
        living.add(state);
        return state;
      },
      dispose: (state) => expect(living.delete(state)).toBe(true),
    });
    const count = T.defineSystem({ name: "count", run: (world) => world.part(Box).value++ });
    return { Box, living, parts: { stateParts: [Box], setup: [count], update: [count] } };
  }

  test("a part goes with its world: at a scene load, a seek across one, a load and the end", async () => {
    const { Box, living, parts } = counted();
    const leave = T.defineSystem({
      name: "leave",
      run: (world) => world.tick === 3 && world.loadScene({ ...SCENE, name: "next" }),
    });
    const engine = await start({ ...parts, late: [leave] });
    const { world: first } = engine;
    const timeline = new T.Timeline(engine);
    const now = () => [engine.world.part(Box).value, living.size];
    await engine.advance(4);
    expect(now()).toEqual([2, 1]);
    expect(() => first.part(Box)).toThrow("its world was replaced");
    timeline.seek(2);
    expect(now()).toEqual([3, 1]);
    await T.loadGame(engine, T.saveGame(engine));
    expect(now()).toEqual([3, 1]);
    engine.stop();
    expect(now()).toEqual([3, 1]);
    engine.dispose();
    engine.dispose();
    expect(living.size).toBe(0);
  });

  test("verifying and recording leave no worlds of their own behind", async () => {
    const { living, parts } = counted();
    const { engine } = await T.verifyRun(await T.readScene(SCENE, hostOf(parts)), { ticks: 40 });
    expect(living.size).toBe(1);
    const timeline = new T.Timeline(engine);
    engine.step(5);
    timeline.seek(42);
    T.saveRecording(timeline);
    expect(living.size).toBe(1);
  });
});

test("mistakes are named", async () => {
  expect(() => box({ restore: undefined })).toThrow('"Box" needs a function "restore"');
  const warn = vi.spyOn(console, "warn").mockImplementationOnce(() => {});
  box({ dispse() {} });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('Did you mean "dispose"?'));
  warn.mockRestore();
  expect(() => box({ version: 0 })).toThrow("a version is a whole number from 1 up, not 0");
  const Box = box();
  const Eager = box({ name: "Eager", create: (world) => world.spawn() });
  const engine = await start({ stateParts: [Box, Eager] });
  expect(() => engine.world.part(box({ name: "Other" }))).toThrow(`a plugin's "stateParts"`);
  put(engine, Box, [new Map()]);
  expect(() => T.saveGame(engine)).toThrow('The state part "Box" holds a Map.');
  const circle = [];
  circle.push(circle);
  put(engine, Box, circle);
  expect(() => T.hashWorld(engine.world)).toThrow("holds itself");
  expect(() => engine.edit((world) => world.part(Eager))).toThrow(
    'only reads the world in "create"',
  );
});

test("the world that a scene's checks read is disposed of", async () => {
  const disposed = [];
  const Box = box({ dispose: (state) => disposed.push(state) });
  const Rules = T.defineResource("Rules", { lives: T.u8() });
  const checks = [T.defineCheck(Rules, (world) => world.part(Box))];
  const host = hostOf({ resources: [Rules], stateParts: [Box], checks });
  await T.readScene({ ...SCENE, resources: { Rules: { lives: 1 } } }, host);
  expect(disposed).toHaveLength(1);
});
