import {
  defineComponent,
  defineEffectLog,
  defineEvent,
  definePlugin,
  defineResource,
  defineStatePart,
  defineSystem,
  defineTable,
  f32,
  hashWorld,
  openGame,
  readScene,
  replayRecording,
  Snapshot,
  saveGame,
  saveRecording,
  secondsSince,
  Timeline,
  text,
  verifyRun,
  watch,
  z,
} from "tickloom";
import { Position } from "tickloom/components/motion";
import { describe, expect, test } from "vitest";
import { circlesToDraw, ripples, Splashed } from "../../../docs/excerpts/effects.ts";
import { bare } from "../../support/bare.ts";
import { play } from "../../support/play.ts";

const EYE = { presentation: true };
const Spot = defineComponent("Spot", { x: f32() });
const Hit = defineEvent("Hit");
const roll = defineSystem({
  name: "roll",
  run(world) {
    world.spawn(Spot({ x: world.random.between(0, 1) }));
    if (world.tick % 3 === 0) world.emit(Hit);
  },
});
const rules = { components: [Spot], events: [Hit], update: [roll] };

const Shine = defineComponent("Shine", { level: f32(), word: text() }, EYE);
const Mood = defineResource("Mood", { gloom: f32() }, EYE);
const Looks = defineTable("Looks", z.number(), EYE);
const Sparks = defineEffectLog<{ at: number }>("sparks");
const Tally = defineStatePart({
  name: "tally",
  ...EYE,
  create: () => ({ hits: 0 }),
  save: ({ hits }) => hits,
  restore(state, hits) {
    state.hits = hits;
  },
});
const shine = defineSystem({
  name: "shine",
  ...EYE,
  run(world) {
    world.resource(Mood).gloom++;
    for (const id of world.query(Spot))
      world.add(id, Shine, { level: world.tick, word: `at ${world.tick}` });
  },
});
const spark = watch(
  Hit,
  (world) => {
    world.part(Sparks).add(0.1, { at: world.tick });
    world.part(Tally).hits++;
  },
  EYE,
);
const dressed = {
  ...rules,
  components: [Spot, Shine],
  resources: [Mood],
  tables: [Looks],
  stateParts: [Sparks, Tally],
  watchers: [spark],
  present: [shine],
};
const hostOf = (parts) => ({
  defaultPlugins: [],
  plugins: { test: definePlugin({ name: "test", ...parts }) },
});
const shown = (world) => ({
  gloom: world.resource(Mood).gloom,
  shine: world.read(1, Shine),
  hits: world.part(Tally).hits,
  sparks: world.part(Sparks).current(),
});

describe("what is only for the eye", () => {
  test("leaves the hash, the ids and the luck as they were", async () => {
    const engines = [await bare(rules), await bare(dressed, { tables: { Looks: { bright: 1 } } })];
    for (let tick = 0; tick < 20; tick++) {
      for (const engine of engines) engine.step();
      expect(hashWorld(engines[1].world)).toBe(hashWorld(engines[0].world));
    }
    expect(engines[1].world.entityCount).toBe(20);
    expect(shown(engines[1].world)).toMatchObject({
      hits: 6,
      sparks: [{ tick: 15 }, { tick: 18 }],
    });
  });

  test("leaves a recording valid and its fingerprint equal, as a new rule does not", async () => {
    const engine = await play({ plugins: ["test"], entities: [] }, { host: hostOf(rules) });
    const timeline = new Timeline(engine);
    engine.step(30);
    const replay = async (parts) => {
      const warnings: string[] = [];
      const options = { host: hostOf(parts), onWarning: (line) => warnings.push(line) };
      return [(await replayRecording(saveRecording(timeline), options)).mismatch, warnings];
    };
    expect(await replay(dressed)).toEqual([undefined, []]);
    const unmarked = { ...dressed, present: [{ ...shine, presentation: false }] };
    expect(await replay(unmarked)).toEqual([
      undefined,
      [expect.stringContaining("the code differs")],
    ]);
  });

  test("is rewound: each tick looks as it did when it was played", async () => {
    const engine = await bare(dressed);
    const timeline = new Timeline(engine);
    const played = Array.from({ length: 250 }, () => engine.step() && shown(engine.world));
    for (const tick of [249, 130, 121, 120, 119, 3, 200, 1]) {
      timeline.seek(tick);
      expect(shown(engine.world)).toEqual(played[tick - 1]);
    }
  });

  test("is kept by a save, but for the logs, whose later seeds are the same", async () => {
    const host = hostOf(dressed);
    const engine = await play({ plugins: ["test"], entities: [] }, { host });
    engine.step(10);
    const { engine: opened, unplaced } = await openGame(saveGame(engine), { host });
    expect([shown(opened.world), unplaced]).toEqual([{ ...shown(engine.world), sparks: [] }, []]);
    for (const each of [engine, opened]) each.step(10);
    expect(shown(opened.world)).toEqual(shown(engine.world));
  });

  test.each([
    ["spawns", (world) => world.spawn(), expect.stringContaining("live")],
    ["draws a random number", (world) => world.random.between(0, 1), "random"],
    ["writes a hashed field", (world) => world.tick && world.set(1, Spot, { x: 5 }), "Spot.x"],
  ])("fails verify if it %s", async (_, run, field) => {
    const verify = async (present) => {
      const scene = await readScene(
        { plugins: ["test"], entities: [] },
        hostOf({ ...dressed, present }),
      );
      return (await verifyRun(scene, { ticks: 4 })).divergence;
    };
    expect(await verify([shine])).toBeUndefined();
    expect(await verify([shine, defineSystem({ name: "cheat", ...EYE, run })])).toMatchObject({
      tick: 1,
      system: "cheat",
      field,
      message: expect.stringContaining('"presentation: true"'),
    });
  });
});

test("the present phase sees children placed and the destroyed gone, in a load, a tick and an edit", async () => {
  const seen: number[][] = [];
  const look = defineSystem({
    name: "look",
    run: (world) =>
      void seen.push([...world.query(Position)].map((id) => world.read(id, Position).x)),
  });
  const move = defineSystem({ name: "move", run: (world) => world.set(1, Position, { x: 10 }) });
  const engine = await play({
    plugins: [definePlugin({ name: "test", update: [move], present: [look] })],
    entities: [
      { name: "a", components: { Position: {} } },
      { components: { Position: {}, Parent: { entity: "a", x: 1 } } },
    ],
  });
  engine.step();
  engine.edit((world) => world.destroy(1));
  expect(seen).toEqual([[0, 1], [10, 11], []]);
});

describe("an effect log", () => {
  const flood = async (log, seconds, perTick) => {
    const run = (world) => {
      for (let index = 0; index < perTick; index++) world.part(log).add(seconds, index);
    };
    return bare({ stateParts: [log], update: [defineSystem({ name: "flood", run })] });
  };

  test("stays bounded however long the run, and keeps the newest", async () => {
    const log = defineEffectLog<number>("flood", { capacity: 50 });
    const engine = await flood(log, 3600, 20);
    const empty = new Snapshot(engine.world).byteLength;
    for (let round = 0; round < 50; round++) {
      engine.step(13);
      expect(new Snapshot(engine.world).byteLength - empty).toBeLessThan(30_000);
    }
    const current = engine.world.part(log).current();
    expect([current.length, current[0].tick, current.at(-1)?.values]).toEqual([50, 648, 19]);
    expect(new Set(current.map(({ seed }) => seed)).size).toBe(50);
  });

  test("forgets a future that was abandoned", async () => {
    const engine = await bare({ stateParts: [Sparks] });
    const add = (at) => engine.edit((world) => world.part(Sparks).add(1, { at }));
    add(1);
    const early = new Snapshot(engine.world);
    add(2);
    const late = new Snapshot(engine.world);
    const after = (snapshot, at) => {
      engine.simulation.restore(snapshot);
      add(at);
      return engine.world
        .part(Sparks)
        .current()
        .map(({ values }) => values.at);
    };
    expect([after(early, 3), after(late, 4), after(early, 5)]).toEqual([
      [1, 3],
      [1, 2, 4],
      [1, 5],
    ]);
  });

  test("refuses a bad capacity, a bad length and an effect between ticks", async () => {
    expect(() => defineEffectLog("x", { capacity: 0 })).toThrow(
      '"x": a capacity is a whole number from 1 up, not 0',
    );
    const engine = await bare({ stateParts: [Sparks] });
    expect(() => engine.world.part(Sparks).add(1, { at: 0 })).toThrow("between ticks");
    expect(() => engine.edit((world) => world.part(Sparks).add(Number.NaN, { at: 0 }))).toThrow(
      "0 seconds or more",
    );
  });

  test("gives an age that is as exact after a century", async () => {
    const { world } = await bare({});
    world.clock = 60 * 86_400 * 36_500;
    expect(secondsSince(world, world.tick - 2, 0.25)).toBe(2.25 * world.deltaTime);
  });

  test("makes the manual's ripples grow, and then go", async () => {
    const engine = await play({ plugins: [ripples], entities: [] });
    engine.edit((world) => world.after(1, Splashed, { x: 4 }));
    engine.step(60);
    expect(circlesToDraw(engine.world, 1)).toEqual([{ x: 4, y: 0, radius: 30 }]);
    engine.step(62);
    expect(circlesToDraw(engine.world, 1)).toEqual([]);
  });
});
