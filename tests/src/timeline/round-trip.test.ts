import fc from "fast-check";
import * as T from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { pack, unpack } from "../../../src/timeline/files/container.ts";
import { hostWith } from "../../support/play.ts";

const Notes = T.defineTable("Notes", z.unknown());
const fields = {
  single: T.f32(1),
  double: T.f64(1),
  whole: T.i32(),
  label: T.text("new"),
  mood: T.oneOf(T.defineEnum(["calm", "cross"])),
  isLit: T.bool(),
  tint: T.colour(),
  trail: T.array(T.f64(), 2),
  note: T.row(Notes),
  friend: T.entity(),
};
const Thing = T.defineComponent("Thing", fields);
const Latest = T.defineResource("Latest", fields);
const Alarm = T.defineEvent("Alarm", fields);
const Log = T.defineList("Log", { amount: T.f64(), share: T.f32(), who: T.entity() });
const Beads = T.defineList("Beads", {});
const keyNamed = (name: string) => T.defineKey(name, z.unknown());

/** Puts what it is sent into every kind of state. `odd` is a number in text, which can be NaN. */
const Stir = T.defineCommand({
  name: "Stir",
  fields: { ...fields, odd: T.text("0"), json: T.text("0"), delay: T.f64(1), leaves: T.bool() },
  run(world, { odd, json, delay, leaves, ...values }) {
    const id = world.spawn(Thing({ ...values, single: Number(odd), double: Number(odd) }));
    world.after(delay, Alarm, { ...values, friend: id });
    world.storage.set(keyNamed(values.label), JSON.parse(json));
    const log = world.list(Log);
    const index = log.push();
    log.columns.amount[index] = log.columns.share[index] = Number(odd);
    log.columns.who.set(index, id);
    world.list(Beads).push();
    if (world.random.chance(0.3)) world.despawn(world.random.pick(world.find(Thing)));
    if (leaves) world.loadScene("./a.json");
  },
});

const game = T.definePlugin({
  name: "game",
  components: [Thing],
  resources: [Latest],
  events: [Alarm],
  lists: [Log, Beads],
  tables: [Notes],
  commands: [Stir],
  watchers: [T.watch(Alarm, (world, values) => void Object.assign(world.resource(Latest), values))],
});

/** The scene is text, so that its -0 stays one. */
function gameHost(scene: object = {}) {
  const data = { plugins: ["game"], input: { poke: ["Pointer"] }, entities: [], ...scene };
  const text = JSON.stringify(data, (_, part) => (Object.is(part, -0) ? "(-0)" : part));
  return { ...hostWith({ "a.json": text.replaceAll('"(-0)"', "-0.0") }), plugins: { game } };
}

const finite = { noNaN: true, noDefaultInfinity: true };
const often = <Value>(any: fc.Arbitrary<Value>, ...awkward: Value[]) =>
  fc.oneof(any, fc.constantFrom(...awkward));
const double = often(fc.double(finite), -0);
const words = often(fc.string({ unit: "binary" }), "__proto__", "\ud800", "\ufeff", "");
const nested = (levels: number) => JSON.parse(`${"[".repeat(levels)}${"]".repeat(levels)}`);
const json = often<unknown>(fc.jsonValue({ maxDepth: 2 }), nested(100), { ["__proto__"]: 1 });
const values = fc.record(
  {
    single: often(fc.float(finite), -0),
    double,
    whole: fc.integer(),
    label: words,
    mood: fc.constantFrom("calm", "cross"),
    isLit: fc.boolean(),
    tint: fc.constantFrom("#f80", "#12345678"),
    trail: fc.array(double, { maxLength: 2 }),
    note: fc.constantFrom(null, "first"),
  },
  { requiredKeys: [], noNullPrototype: true },
);
const turn = fc.record({
  values,
  more: fc.record({
    odd: often(fc.double().map(String), "NaN", "-0", "Infinity"),
    json: json.map((value) => JSON.stringify(value)),
    delay: often(fc.integer({ min: 1, max: 9 }), Number.MAX_SAFE_INTEGER),
    leaves: fc.constantFrom(false, false, false, true),
  }),
  pointer: fc.tuple(double, double),
});
const run = fc.record({
  seed: often<number | undefined>(fc.double(), undefined, 1.7e12, -1, 0.5, 2 ** 32, Number.NaN),
  storage: fc.array(fc.tuple(words, json), { maxLength: 2 }).map(Object.fromEntries),
  things: fc.array(values, { maxLength: 3 }),
  latest: values,
  note: fc.jsonValue({ maxDepth: 2 }),
  turns: fc.array(turn, { maxLength: 6 }),
  editedAt: fc.nat(12),
});

const hashOf = ({ world }: T.Engine) => T.hashWorld(world);

/** The hash now, and again once timers have fired and the scene has been laid out anew. */
function future(engine: T.Engine): string[] {
  const now = hashOf(engine);
  engine.step(10);
  const later = hashOf(engine);
  engine.send(Stir, { leaves: true });
  engine.step();
  return [now, later, hashOf(engine)];
}

test("any world comes back the same from a save, a snapshot and a recording, and goes on alike", async () => {
  const property = fc.asyncProperty(run, async ({ seed, storage, things, turns, ...rest }) => {
    const host = gameHost({
      tables: { Notes: { first: rest.note } },
      resources: { Latest: rest.latest },
      entities: [{ double: { between: [0, 1] } }, ...things].map((Thing) => ({
        components: { Thing },
      })),
    });
    const engine = await T.createEngine("a.json", { host, seed, io: headlessIo({ storage }) });
    const timeline = new T.Timeline(engine);
    for (const { values, more, pointer } of turns) {
      if (engine.tick === rest.editedAt) engine.edit(() => {});
      engine.controls.movePointer(...pointer);
      engine.send(Stir, { ...values, ...more });
      engine.step();
    }

    const opened = await T.openGame(T.saveGame(engine), { host });
    const replay = await T.replayRecording(T.saveRecording(timeline), { host });
    expect([opened.unplaced, replay.mismatch]).toEqual([[], undefined]);
    const restored = await T.createEngine("a.json", { host });
    T.restore(restored, new T.Snapshot(engine.world));
    const resumed = T.resume(new T.Snapshot(engine.world));
    const copies = [opened.engine, replay.engine, restored, resumed];
    // So that no step has to wait for it.
    await opened.engine.world.scene.library.read("a.json");
    expect(copies.map(future)).toEqual(Array(copies.length).fill(future(engine)));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([1.7e12, -1, 0.5, 2 ** 32, null])(
  "a file that holds the seed %s as it was given opens",
  async (seed) => {
    const host = gameHost();
    const engine = await T.createEngine("a.json", { host, seed: seed ?? Number.NaN });
    const { content, binary } = unpack("save", "f", T.saveGame(engine), z.any());
    const opened = await T.openGame(pack("save", { ...content, seed }, [binary]), { host });
    expect(hashOf(opened.engine)).toBe(hashOf(engine));
  },
);

test("the pointer stays where it was saved, until it is moved, even to the origin", async () => {
  const host = gameHost();
  const script = { inputs: [{ tick: 1, pointer: { x: 6.5, y: -5.5 } }] };
  const first = await T.createEngine("a.json", { host, io: headlessIo({ script }) });
  first.step(2);
  const { engine } = await T.openGame(T.saveGame(first), { host });
  engine.step();
  expect(engine.input.pointer).toEqual({ x: 6.5, y: -5.5 });
  engine.controls.movePointer(0, 0);
  engine.step();
  expect(engine.input.pointer).toEqual({ x: 0, y: 0 });
});

test("a value too deep for a file is refused as it comes in", async () => {
  const host = gameHost();
  const engine = await T.createEngine("a.json", { host });
  engine.edit(({ storage }) => {
    storage.set(keyNamed("deep"), nested(512));
    expect(() => storage.set(keyNamed("deep"), nested(513))).toThrow("limit of 512 levels");
  });
  expect(hashOf((await T.openGame(T.saveGame(engine), { host })).engine)).toBe(hashOf(engine));
});

test("no file is written that would not open", async () => {
  const io = headlessIo({ storage: { deep: nested(513) } });
  const engine = await T.createEngine("a.json", { host: gameHost(), io });
  expect(() => T.saveGame(engine)).toThrow("Cannot write this save: globals.storage[0][1]: data");
});

test("a replay that has stopped early can be recorded again, whole", async () => {
  const host = gameHost();
  const timeline = new T.Timeline(await T.createEngine("a.json", { host }));
  timeline.engine.step(1300);
  const bytes = T.saveRecording(timeline);
  const part = await T.replayRecording(bytes, { host, to: 10 });
  expect(T.saveRecording(part.timeline)).toEqual(bytes);
});
