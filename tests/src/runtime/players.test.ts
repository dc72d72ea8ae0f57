import * as T from "tickloom";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { headlessIo } from "../../../io/headless/index.ts";
import {
  LEAVE,
  mergeInputs,
  ownInputOf,
  ownInputProblem,
} from "../../../src/runtime/input/own-input.ts";
import { LocalInput } from "../../../src/runtime/live/local-input.ts";

const Log = T.defineResource("Log", { text: T.text() });
const note = (world, words) => {
  world.resource(Log).text += `${words};`;
};
const Vote = T.defineCommand({
  name: "Vote",
  run: (world, _, player) => note(world, `vote ${player}`),
});
const Go = T.defineCommand({
  name: "Go",
  fields: { players: T.u8() },
  run: (world, { players }) => world.loadScene(sceneFor(players || undefined)),
});
const look = T.defineSystem({
  name: "look",
  run(world) {
    for (const player of world.input.players) {
      if (player.joined) note(world, `${player.number} joined`);
      if (player.pressed("jump")) note(world, `${player.number} jumps`);
      if (player.left) note(world, `${player.number} left`);
    }
  },
});
const plugin = T.definePlugin({
  name: "look",
  resources: [Log],
  commands: [Vote, Go],
  update: [look],
});
const input = {
  jump: ["Space", "Pointer"],
  steer: { negative: ["KeyA"], analog: ["GamepadLeftX"] },
};
const sceneFor = (players) => ({
  plugins: [plugin],
  ...(players && { players }),
  input,
  entities: [],
});

async function open(players, options = {}) {
  const engine = await T.createEngine(sceneFor(players), options);
  /** Runs ticks, and gives what the rules saw in them. */
  const step = async (ticks = 1) => {
    const { world } = engine;
    const before = world.read(Log).text.length;
    await engine.advance(ticks);
    return engine.world.read(Log).text.slice(engine.world === world ? before : 0);
  };
  return { engine, step };
}

describe("players", () => {
  test("each has their own actions and pointer, and the scene's input answers for anyone", async () => {
    const { engine, step } = await open(3);
    engine.controls.player(2).press("Space");
    engine.controls.player(2).movePointer(3, 4);
    engine.controls.set("GamepadLeftX", 0.25);
    engine.controls.player(3).press("KeyA");
    await step();
    const { players } = engine.input;
    expect(players.map((player) => player.held("jump"))).toEqual([false, true, false]);
    expect(players.map((player) => player.axis("steer"))).toEqual([0.25, 0, -1]);
    expect(players.map((player) => player.pointer.x)).toEqual([0, 3, 0]);
    expect([engine.input.pressed("jump"), engine.input.axis("steer")]).toEqual([true, -1]);
    expect(() => engine.input.player(4)).toThrow("There is no player 4: they count from 1 to 3.");
    expect(() => engine.controls.player(0)).toThrow("There is no player 0");
  });

  test("all join in the first tick, except for an empty seat, which never leaves", async () => {
    const { engine, step } = await open(3);
    engine.controls.player(2).leave();
    expect(await step(3)).toBe("1 joined;3 joined;");
    engine.controls.releaseAll();
    engine.controls.player(3).leave();
    expect(await step(3)).toBe("3 left;");
    engine.controls.player(2).join();
    expect(await step(3)).toBe("2 joined;");
  });

  test("an absent player holds nothing, and is refused", async () => {
    const { engine, step } = await open(2);
    const refusals = [];
    engine.watch(T.CommandRefused, ({ reason }) => refusals.push(reason));
    engine.controls.player(2).press("jump");
    await step();
    engine.controls.player(2).leave();
    engine.send(Vote, {}, 2);
    expect(await step()).toBe("2 left;");
    expect(engine.input.player(2).released("jump")).toBe(true);
    expect(refusals).toEqual(["player 2 is not in the game."]);
  });

  test("commands know their sender, and run in order of player", async () => {
    const { engine, step } = await open(2);
    await step();
    engine.send(Vote, {}, 2);
    engine.send(Vote);
    expect(await step()).toBe("vote 1;vote 2;");
    engine.edit((world) => world.send(Vote));
    expect(engine.world.read(Log).text).toMatch(/vote 0;$/);
  });

  test("seats and held keys outlast scenes with other numbers of players", async () => {
    const { engine, step } = await open(3);
    engine.controls.player(1).leave();
    engine.controls.player(3).press("Space");
    engine.send(Go, { players: 0 }, 2);
    await step();
    engine.controls.tap("Space");
    expect(await step(2)).toBe("1 jumps;");
    engine.send(Go, { players: 4 });
    await step();
    expect(await step(2)).toBe("2 joined;3 joined;4 joined;");
    expect(engine.input.player(3).held("jump")).toBe(true);
  });

  test("a script's players rewind, replay and are saved", async () => {
    const script = {
      inputs: [
        { tick: 2, player: 2, tap: "jump" },
        { tick: 3, player: 2, command: "Vote" },
        { tick: 4, player: 2, leave: true },
      ],
    };
    const { engine, step } = await open(2, { io: headlessIo({ script }) });
    const timeline = new T.Timeline(engine);
    expect(await step(6)).toBe("1 joined;2 joined;2 jumps;vote 2;2 left;");
    const hash = T.hashWorld(engine.world);
    timeline.seek(0);
    timeline.seek(6);
    expect(T.hashWorld(engine.world)).toBe(hash);
    const host = { plugins: { look: plugin } };
    const replay = await T.replayRecording(T.saveRecording(timeline), { host });
    expect(T.hashWorld(replay.engine.world)).toBe(hash);
    const saved = await T.openGame(T.saveGame(engine), { host });
    saved.engine.step();
    expect(saved.engine.input.players.map((it) => [it.isPresent, it.joined])).toEqual([
      [true, false],
      [false, false],
    ]);
  });

  test("a script puts down several fingers", async () => {
    const inputs = [
      { tick: 1, player: 2, finger: 1, pointer: { x: 1, y: 2 }, press: "Finger1" },
      { tick: 2, player: 2, finger: 3, pointer: { x: -5, y: 0 }, tap: "Finger3" },
    ];
    const scene = { players: 2, input: { touch: ["Finger1"] }, entities: [] };
    const engine = await T.createEngine(scene, { io: headlessIo({ script: { inputs } }) });
    engine.step(2);
    expect(engine.input.fingers).toEqual([]);
    expect(engine.input.player(2).fingers).toEqual([
      { number: 1, x: 1, y: 2, pressed: false },
      { number: 3, x: -5, y: 0, pressed: true },
    ]);
    const { input } = (await open(2)).engine;
    expect(() => input.fingers).toThrow('Bind an action in "input" to "Finger1".');
  });

  test("a script names a player that the scene lacks", async () => {
    const script = { inputs: [{ tick: 1, player: 3, tap: "jump" }] };
    const { step } = await open(2, { io: headlessIo({ script }) });
    await expect(step()).rejects.toThrow(`there is no player 3. Set the scene's "players" to 3`);
  });

  test("a scene has at most eight", async () => {
    await expect(open(9)).rejects.toThrow(/players.*8/);
  });

  test('a plugin keeps a key of its own named "players"', async () => {
    const names = [];
    const key = T.defineSceneKey(
      "players",
      z.array(z.string()),
      (value) => void names.push(...value),
    );
    const plugins = [T.definePlugin({ name: "roster", sceneKeys: [key] })];
    const engine = await T.createEngine({ plugins, players: ["Ada"], entities: [] });
    expect([names, engine.world.scene.players]).toEqual([["Ada"], undefined]);
  });
});

describe("own inputs", () => {
  test("local input is split by player, and merges back as it was", async () => {
    const { engine } = await open(2);
    const local = new LocalInput(engine);
    engine.controls.player(2).press("Space");
    engine.send(Vote, {}, 2);
    const taken = local.take();
    const own = ownInputOf(taken, 2);
    expect(own).toEqual({ controls: { Space: 1 }, commands: [{ name: "Vote", values: {} }] });
    expect(mergeInputs([ownInputOf(taken, 1), own])).toEqual(taken);
    // The world has not heard of the press, but the release must follow it all the same.
    engine.controls.player(2).release("Space");
    expect([local.take(), local.take()]).toEqual([{ controls: { "2:Space": 0 } }, {}]);
  });

  test.each([
    [{ controls: { "2:Space": 1 } }, "another player's"],
    [{ controls: { $started: 0 } }, "the engine's"],
    [{ commands: [{ name: "Vote", values: {}, player: 2 }] }, "names its own sender"],
    [{ commands: [{ name: "$Edit", values: {} }] }, "edits are not accepted"],
  ])("%j is refused", (own, reason) => {
    expect(ownInputProblem(own)).toContain(reason);
    expect(ownInputProblem(LEAVE)).toBeUndefined();
  });
});
