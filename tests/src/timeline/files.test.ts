import * as T from "tickloom";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { pack, unpack } from "../../../src/timeline/files/container.ts";
import { churnHost, churnPlugin, Loads, openChurn, playChurn, Tally } from "./churn.ts";

const host = churnHost;
const hashOf = (engine: T.Engine) => T.hashWorld(engine.world);

async function played(ticks: number, options = {}) {
  const engine = await openChurn(options);
  const timeline = new T.Timeline(engine);
  const hashes = await playChurn(engine, ticks);
  return { engine, timeline, hashes };
}

describe("a save", () => {
  test("goes on alike, in a new engine or a running one", async () => {
    const { engine } = await played(200, { seed: 7 });
    engine.controls.releaseAll();
    await engine.advance(5);
    const bytes = T.saveGame(engine);
    const expected = await playChurn(engine, 200, 3);
    for (const opened of [
      await T.openGame(bytes, { host }),
      await T.loadGame(await openChurn(), bytes),
    ]) {
      expect(opened.unplaced).toEqual([]);
      expect(await playChurn(opened.engine, 200, 3)).toEqual(expected);
    }
  });

  test("opens after definitions have changed, and names what it cannot place", async () => {
    const version = (fields: T.Fields, ...others: T.Component[]) => {
      const Hero = T.defineComponent("Hero", fields);
      return { Hero, plugin: T.definePlugin({ name: "game", components: [Hero, ...others] }) };
    };
    const choice = (...names: string[]) => T.oneOf(T.defineEnum(names));
    const old = version(
      {
        gold: T.u8(),
        miles: T.u16(),
        job: choice("cook", "thief"),
        pet: choice("cat", "newt"),
        luck: T.u8(),
        bag: T.array(T.u8(), 3),
      },
      T.defineComponent("IsCursed"),
    );
    const engine = await T.createEngine({ plugins: [old.plugin], entities: [] });
    const values = { gold: 200, miles: 999, job: "thief", pet: "newt", luck: 1, bag: [1, 2, 3] };
    engine.edit((world) => world.spawn(old.Hero(values), old.plugin.components[1]));

    const now = version({
      mana: T.u8(50),
      gold: T.f64(),
      miles: T.u8(1),
      job: choice("bard", "cook", "thief"),
      pet: choice("cat"),
      bag: T.array(T.u8(), 2),
    });
    const opened = await T.openGame(T.saveGame(engine), {
      host: { plugins: { game: now.plugin } },
    });
    expect(opened.engine.world.read(1, now.Hero)).toEqual({
      mana: 50,
      gold: 200,
      miles: 1,
      job: "thief",
      pet: "cat",
      bag: [1, 2],
    });
    expect(opened.unplaced).toEqual([
      "the field Hero.luck",
      "the value 999 of Hero.miles",
      'the value "newt" of Hero.pet',
      "Hero.bag past its first 2",
      "the component IsCursed",
    ]);
  });
});

describe("a recording", () => {
  test("replays with no scene files at hand, with the storage and seed that it began with", async () => {
    const { timeline, hashes } = await played(700, {
      seed: 5,
      io: { loadStorage: () => ({ loads: 40 }) },
    });
    timeline.seek(10);
    const log: unknown[] = [];
    const options = {
      host: { ...host, readFile: undefined },
      onWarning: log.push.bind(log),
      io: { saveStorage: log.push.bind(log) },
    };
    const bytes = T.saveRecording(timeline);
    const { engine, mismatch } = await T.replayRecording(bytes, options);
    expect([mismatch, log, hashOf(engine)]).toEqual([undefined, [], hashes.get(700)]);
    expect(engine.storage.get(Loads)).toBeGreaterThan(41);

    const part = await T.replayRecording(bytes, { ...options, to: 123 });
    expect([hashOf(part.engine), part.timeline.end]).toEqual([hashes.get(123), 700]);
  });

  test("of a run that was edited starts from the edit", async () => {
    const { engine, timeline } = await played(50);
    engine.edit((world) => Object.assign(world.resource(Tally), { alarms: 1000 }));
    await playChurn(engine, 50);
    const replay = await T.replayRecording(T.saveRecording(timeline), { host });
    expect([replay.timeline.start, hashOf(replay.engine)]).toEqual([50, hashOf(engine)]);
  });

  test("of a run that threw runs into the same error", async () => {
    const engine = await openChurn();
    const timeline = new T.Timeline(engine);
    engine.step(20);
    engine.controls.tap("KeyC");
    expect(() => engine.step()).toThrow("crashed");
    await expect(T.replayRecording(T.saveRecording(timeline), { host })).rejects.toThrow(
      "churn failed at tick 21: crashed",
    );
  });

  test("under changed code warns, then reports the first checkpoint that differs", async () => {
    const { timeline } = await played(1300);
    // In storage, since a scene load would wipe out any other difference.
    const drift = {
      name: "drift",
      run: (world) => world.tick === 700 && world.storage.set(Loads, 999),
    };
    const changed = {
      ...host,
      plugins: { churn: T.definePlugin({ ...churnPlugin, late: [drift] }) },
    };
    const warnings: string[] = [];
    const { mismatch } = await T.replayRecording(T.saveRecording(timeline), {
      host: changed,
      onWarning: (line) => warnings.push(line),
    });
    expect(warnings).toEqual([expect.stringContaining("the code differs")]);
    expect(mismatch).toMatchObject({ after: 600, tick: 1200 });
  });
});

describe.each([
  {
    kind: "save",
    write: (run) => T.saveGame(run.engine),
    open: (engine, bytes) => T.loadGame(engine, bytes, "f"),
  },
  {
    kind: "recording",
    write: (run) => T.saveRecording(run.timeline),
    open: (engine, bytes) =>
      T.replayRecording(bytes, { host: engine.world.scene.library.host, file: "f" }),
  },
] as const)("a bad $kind", ({ kind, write, open }) => {
  const withWord = (bytes: Uint8Array, at: number, word: number) => {
    const copy = bytes.slice();
    new DataView(copy.buffer).setUint32(at, word, true);
    return copy;
  };
  const repacked = (bytes: Uint8Array, change: (content, binary: Uint8Array) => void) => {
    const { content, binary } = unpack(kind, "f", bytes, z.any());
    change(content, binary);
    return pack(kind, content, [binary]);
  };

  test.each([
    ["is not a Tickloom", () => new TextEncoder().encode('{ "entities": [] }')],
    ["cut short", (bytes) => bytes.subarray(0, -1)],
    ["cut short", (bytes) => bytes.subarray(0, 0)],
    ["checksum does not match", (bytes) => withWord(bytes, 100, 0x12345678)],
    ["checksum does not match", (bytes) => withWord(bytes, 20, 5)],
    [
      "has version 2, and this Tickloom reads 1. Update Tickloom.",
      (bytes) => withWord(bytes, 12, 2),
    ],
    ["larger than the limit", (bytes) => withWord(bytes, 24, 0xffffffff)],
    [`not a ${kind}`, () => pack(kind === "save" ? "recording" : "save", {}, [])],
    ["the file is damaged", () => pack(kind, { scene: 1 }, [])],
  ])("is refused (%s) and leaves the running world untouched", async (cause, spoil) => {
    const run = await played(30);
    const before = hashOf(run.engine);
    const error = await open(run.engine, spoil(write(run))).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(T.FileError);
    expect(error.message).toContain(cause);
    expect([hashOf(run.engine), run.timeline.start]).toEqual([before, 0]);
  });

  test.each([
    "../outside.ts",
    "/tmp/outside.ts",
    "./a/../../outside.ts",
    "..\\outside.ts",
    "data:text/javascript,1.js",
  ])("that names the plugin %s loads no such code", async (plugin) => {
    const imported: string[] = [];
    const importModule = async (path: string) => ({ path: imported.push(path) });
    const engine = await T.createEngine("day.json", { host: { ...host, importModule } });
    const bytes = repacked(write({ engine, timeline: new T.Timeline(engine) }), (content) => {
      (content.scene ?? content.start.load).data.plugins.push(plugin);
    });
    await expect(open(engine, bytes)).rejects.toThrow("outside the project");
    expect(imported).toEqual([]);
  });

  test("with seeded mutations behind a valid checksum opens or is refused, and never crashes", async () => {
    const run = await played(40);
    const bytes = write(run);
    const random = new T.Random(1);
    const junk = [null, -1, 0, 1, 1e9, 1e300, 0.5, "", "x", "__proto__", [], {}, true];
    const outcomes = new Set<string>();
    for (let round = 0; round < 400; round++) {
      const mutant = repacked(bytes, (content, binary) => {
        if (binary.length > 0 && random.chance(0.3)) {
          binary[random.integer(0, binary.length - 1)] = random.integer(0, 255);
          return;
        }
        let holder = content;
        let key = random.pick(Object.keys(holder));
        while (
          typeof holder[key] === "object" &&
          Object.keys(holder[key] ?? {}).length > 0 &&
          random.chance(0.9)
        ) {
          holder = holder[key];
          key = random.pick(Object.keys(holder));
        }
        holder[key] = random.pick(junk);
      });
      // A game may well object to a state that it never reached, but only through a TickError.
      const outcome = await open(await openChurn(), mutant)
        .then(({ engine }) => engine.advance(3).then(() => hashOf(engine) && "opened"))
        .catch((error) =>
          error instanceof T.FileError || error instanceof T.TickError ? "refused" : error.stack,
        );
      outcomes.add(outcome);
    }
    expect([...outcomes].sort()).toEqual(["opened", "refused"]);
  });
});
