import {
  createEngine,
  defineCommand,
  defineKey,
  definePlugin,
  defineSystem,
  entity,
  type SceneData,
  Timeline,
  u8,
  type World,
} from "tickloom";
import { headlessIo, type InputScript, parseInputScript } from "tickloom/io/headless";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";

const INPUT = { right: ["KeyD"], start: ["Enter"], steer: { analog: ["GamepadLeftX"] } };

function sceneRunning(run: (world: World) => void, more: Partial<SceneData> = {}): SceneData {
  const plugin = definePlugin({ name: "probe", update: [defineSystem({ name: "probe", run })] });
  return { input: INPUT, entities: [], ...more, plugins: [plugin, ...(more.plugins ?? [])] };
}

/** Runs a script, and lists each press, release and command with its tick. */
async function heard(script: InputScript, { ticks = 20, waits = false } = {}) {
  const log: string[] = [];
  const Choose = defineCommand({
    name: "Choose",
    fields: { slot: u8(), target: entity() },
    run: (world, { slot, target }) => log.push(`${world.tick} chose ${slot} at ${target}`),
  });
  const listen = (world: World) => {
    for (const action of ["right", "start"]) {
      if (world.input.pressed(action)) log.push(`${world.tick} +${action}`);
      if (world.input.released(action)) log.push(`${world.tick} -${action}`);
    }
    if (waits) world.waitForInput();
  };
  const scene = sceneRunning(listen, {
    plugins: [definePlugin({ name: "menu", commands: [Choose] })],
    entities: [{ name: "first" }, { name: "second" }],
  });
  const io = headlessIo({ script });
  const engine = await createEngine(scene, { io });
  await engine.advance(ticks);
  return { log, engine, io };
}

const file = (text: string) => parseInputScript("moves.json", new TextEncoder().encode(text));

describe("an input script", () => {
  test("delivers each entry for its tick, in whatever order they were written", async () => {
    const inputs = [
      { tick: 9, release: "KeyD" },
      { tick: 1, press: "KeyD" },
      { tick: 5, tap: ["start"] },
    ];
    expect((await heard({ inputs })).log).toEqual(["1 +right", "5 +start", "6 -start", "9 -right"]);
  });

  test("sets axes and the pointer", async () => {
    const script = { inputs: [{ tick: 2, set: { steer: 0.25 }, pointer: { x: 1, y: -2 } }] };
    const scene = sceneRunning(() => {}, { input: { ...INPUT, aim: ["Pointer"] } });
    const engine = await createEngine(scene, { io: headlessIo({ script }) });
    engine.step();
    expect(engine.input.axis("steer")).toBe(0);
    engine.step();
    expect([engine.input.axis("steer"), engine.input.pointer]).toEqual([0.25, { x: 1, y: -2 }]);
  });

  test("gives a waiting world the next entry at once, and leaves it waiting at the end", async () => {
    const inputs = [
      { command: "Choose", with: { slot: 2, target: "second" } },
      { tick: 500, press: "KeyD" },
      { tick: 500, press: "Enter" },
      { command: "Choose" },
    ];
    const { log, engine } = await heard({ inputs }, { waits: true });
    expect(log).toEqual(["2 chose 2 at 2", "3 +right", "3 +start", "4 chose 0 at 0"]);
    expect([engine.tick, engine.status]).toEqual([4, "waiting"]);
  });

  test("loses none of many taps on a waiting world", async () => {
    const inputs = Array.from({ length: 12 }, () => ({ tap: "start" }));
    const { log } = await heard({ inputs }, { waits: true, ticks: 100 });
    expect(log.filter((line) => line.endsWith("+start"))).toHaveLength(12);
  });

  test("goes past an entry that a waiting world does not hear", async () => {
    const inputs = [{ tap: "KeyQ" }, { release: "KeyD" }, { press: "KeyD" }];
    expect((await heard({ inputs }, { waits: true })).log).toEqual(["2 +right"]);
  });

  test("holds an entry without a tick while the world runs, but not those after it", async () => {
    const { log, io } = await heard({ inputs: [{ tap: "start" }, { tick: 3, press: "right" }] });
    expect([log, io.remainingInputs]).toEqual([["3 +right"], 1]);
  });

  test("does not deliver into a past that is being replayed", async () => {
    const inputs = [{ tap: "start" }, { tap: "start" }, { tap: "start" }];
    const { engine, io } = await heard({ inputs }, { waits: true, ticks: 1 });
    const timeline = new Timeline(engine);
    engine.step(4);
    timeline.seek(1);
    engine.step(4);
    expect([timeline.end, io.remainingInputs]).toEqual([5, 1]);
  });

  test("may use the actions of a scene that loads later, and let go of an earlier one's", async () => {
    const level = sceneRunning(() => {}, { input: { jump: ["Space"] } });
    const title = sceneRunning((world) => world.input.pressed("start") && world.loadScene(level));
    const inputs = [
      { tick: 1, press: "start" },
      { tick: 3, release: "start", press: "jump" },
    ];
    const engine = await createEngine(title, { io: headlessIo({ script: { inputs } }) });
    await engine.advance(3);
    expect(engine.input.pressed("jump")).toBe(true);
  });

  test("reads with a byte-order mark, CRLF, comments and trailing commas", async () => {
    const script = file('\uFEFF{ // go\r\n"inputs": [{ "tick": 2, "press": "KeyD", },],\r\n}');
    expect((await heard(script)).log).toEqual(["2 +right"]);
  });

  test.each([
    ['{ "tick": 1, "press": "KeyDD" }', /^moves.json:2:23: inputs\[0\].press: .* mean "KeyD"/],
    ['{ "tick": 1, "tap": ["KeyA", "strat"] }', /:2:30: inputs\[0\].tap\[1\]: .* mean "start"/],
    ['{ "tick": 1, "set": { "stear": 1 } }', /:2:32: .* mean "steer"/],
    ['{ "tick": 1, "set": { "steer": 7 } }', /:2:32: .* at most 1, not 7/],
    ['{ "tick": 1, "pres": "KeyD" }', /:2:14: .* mean "press"/],
    ['{ "tick": 0, "press": "KeyD" }', /:2:11: .* at least 1, not 0/],
    ['{ "tick": 1 }', /:2:1: .* does nothing/],
    ['{ "tick": 1, "with": {} }', /:2:1: .* "command", which is missing/],
    ['{ "tick": 1, "command": "Chose" }', /:2:25: .* mean "Choose"/],
    ['{ "tick": 1, "command": "Choose", "with": { "slat": 1 } }', /:2:43: .* mean "slot"/],
    ['{ "tick": 1, "command": "Choose", "with": { "target": "frist" } }', /:2:55: .* "first"/],
  ])("reports %s at its place", async (entry, message) => {
    const play = async () => heard(file(`{ "version": 1, "inputs": [\n${entry}] }`));
    await expect(play()).rejects.toThrow(message);
  });

  test("of a newer version is refused for that alone", () => {
    expect(() => file('{ "version": 2, "moves": [] }')).toThrow(
      /^moves.json:1:14: version: this Tickloom reads version 1, not 2. Update Tickloom.$/,
    );
  });
});

describe("the manual clock", () => {
  test.each([20, 60, 144])("runs a second's ticks in a second at %i frames", async (frameRate) => {
    const io = headlessIo({ frameRate });
    const engine = await createEngine({ entities: [] }, { io });
    engine.run();
    expect(engine.tick).toBe(0);
    io.advance(1000);
    expect([engine.tick, io.now]).toEqual([60, 1000]);
    io.frame(50);
    expect(engine.tick).toBe(63);
  });

  test("takes a run to its outcome", async () => {
    const io = headlessIo();
    const scene = sceneRunning((world) => world.tick === 5 && world.stop("won"));
    const engine = await createEngine(scene, { io });
    const run = engine.run();
    io.advance(1000);
    expect([await run, engine.tick]).toEqual(["won", 5]);
  });
});

test("persistent values, and no others, reach the next engine", async () => {
  const Visits = defineKey("visits", z.number(), { persistent: true });
  const Stale = defineKey("stale", z.number(), { persistent: true });
  const Score = defineKey("score", z.number());
  const scene = sceneRunning(({ storage }) => {
    storage.set(Visits, storage.get(Visits) + 1);
    storage.set(Score, 1);
    storage.unset(Stale);
  });
  const io = headlessIo({ storage: { visits: 10, stale: 1 } });
  (await createEngine(scene, { io })).step();
  (await createEngine(scene, { io })).step();
  expect(io.storage).toEqual({ visits: 12 });
});
