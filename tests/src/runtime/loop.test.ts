import * as T from "tickloom";
import { describe, expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Seen = T.defineResource("Seen", {
  presses: T.u8(),
  releases: T.u8(),
  held: T.bool(),
  axis: T.f32(),
});
const look = T.defineSystem({
  name: "look",
  run(world) {
    const seen = world.resource(Seen);
    if (world.input.pressed("jump")) seen.presses++;
    if (world.input.released("jump")) seen.releases++;
    seen.held = world.input.held("jump");
    seen.axis = world.input.axis("steer");
  },
});
const plugin = T.definePlugin({ name: "look", resources: [Seen], update: [look] });
const input = {
  jump: ["Space", "KeyW"],
  steer: { negative: ["KeyA"], positive: ["KeyD"], analog: ["GamepadLeftX"] },
};

async function open() {
  const frames: T.Frame[] = [];
  const io: T.Io = { onFrameEnd: (_, frame) => frames.push(frame) };
  const engine = await T.createEngine({ plugins: [plugin], input, entities: [] }, { io });
  let now = 0;
  engine.frame(now);
  const pass = (count: number, frameRate: number) => {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / frameRate;
      engine.frame(now);
    }
  };
  return { engine, frames, pass, seen: () => engine.world.read(Seen) };
}

test("a step is one frame under a clock, and a frame a tick without one", async () => {
  const ticksOfFrames = async (clock: T.Io) => {
    const ticks: number[] = [];
    const io: T.Io = { ...clock, onFrameEnd: (_, frame) => ticks.push(frame.ticks) };
    (await T.createEngine({ entities: [] }, { io })).step(3);
    return ticks;
  };
  expect(await ticksOfFrames({ requestFrame() {} })).toEqual([3]);
  expect(await ticksOfFrames({})).toEqual([1, 1, 1]);
});

describe("the fixed step", () => {
  test.each([10, 20, 60, 75, 144])(
    "a second at %i frames a second is 60 ticks",
    async (frameRate) => {
      const { engine, pass } = await open();
      pass(frameRate, frameRate);
      expect(engine.tick).toBe(60);
    },
  );

  test("alpha is the share of a tick that has passed since the last", async () => {
    const { frames, pass } = await open();
    pass(7, 240);
    expect(frames.slice(-4).map(({ alpha }) => Number(alpha.toFixed(3)))).toEqual([
      0, 0.25, 0.5, 0.75,
    ]);
  });

  test("a ten-minute gap is made up for only a little, with no fast-forward afterwards", async () => {
    const { engine, frames, pass } = await open();
    pass(1, 1 / 600);
    expect(engine.tick).toBe(7);
    pass(60, 60);
    expect(frames.slice(-60).map(({ ticks }) => ticks)).toEqual(Array(60).fill(1));
  });

  test("time scales, and a pause draws frames but owes no ticks", async () => {
    const { engine, frames, pass } = await open();
    engine.timeScale = 0.5;
    pass(60, 60);
    engine.paused = true;
    pass(60, 60);
    expect([engine.tick, frames.length, frames.at(-1)]).toEqual([30, 121, { ticks: 0, alpha: 1 }]);
    Object.assign(engine, { paused: false, timeScale: 3 });
    pass(10, 60);
    expect(engine.tick).toBe(60);
  });
});

describe("input", () => {
  test.each([144, 20])(
    "a tap between ticks at %i frames a second is exactly one press",
    async (frameRate) => {
      const { engine, pass, seen } = await open();
      for (let tap = 1; tap <= 5; tap++) {
        engine.controls.tap("Space");
        pass(11, frameRate);
        expect(seen()).toMatchObject({ presses: tap, releases: tap, held: false });
      }
    },
  );

  test("two taps within one frame are two presses", async () => {
    const { engine, pass, seen } = await open();
    engine.controls.tap("Space");
    engine.controls.tap("Space");
    pass(2, 20);
    expect(seen().presses).toBe(2);
  });

  test("a key held when the player leaves the window is released, in the replay too", async () => {
    const { engine, pass, seen } = await open();
    const timeline = new T.Timeline(engine);
    engine.controls.press("Space");
    pass(10, 60);
    engine.controls.releaseAll();
    pass(10, 60);
    const replay = await T.replayRecording(T.saveRecording(timeline), {
      host: { plugins: { look: plugin } },
    });
    expect(seen()).toMatchObject({ presses: 1, releases: 1, held: false });
    expect(replay.engine.world.read(Seen)).toEqual(seen());
  });

  test("an action is held while any of its controls is", async () => {
    const { engine, seen } = await open();
    for (const [control, level] of [
      ["Space", 1],
      ["KeyW", 1],
      ["Space", 0],
    ] as const) {
      engine.controls.set(control, level);
      engine.step();
    }
    expect(seen()).toMatchObject({ presses: 1, releases: 0, held: true });
  });

  test.each([
    [{ KeyA: 1 }, -1],
    [{ KeyA: 1, KeyD: 1 }, 0],
    [{ GamepadLeftX: 0.25 }, 0.25],
    [{ GamepadLeftX: 0.5, KeyD: 1 }, 1],
    [{ steer: -0.5 }, -0.5],
  ])("the controls %j give an axis of %d", async (levels, axis) => {
    const { engine, seen } = await open();
    for (const [control, level] of Object.entries(levels)) engine.controls.set(control, level);
    engine.step();
    expect(seen().axis).toBe(axis);
  });

  test("a key held across a scene load stays held and is not pressed again", async () => {
    const { engine, seen } = await open();
    engine.controls.press("Space");
    engine.step();
    engine.edit((world) => world.loadScene({ plugins: [plugin], input, entities: [] }));
    await engine.advance(2);
    expect(seen()).toMatchObject({ presses: 0, held: true });
  });

  test("what the scene does not bind is neither recorded nor readable", async () => {
    const { engine } = await open();
    const timeline = new T.Timeline(engine);
    engine.controls.tap("KeyP");
    engine.controls.movePointer(1, 2);
    engine.step(3);
    expect(timeline.inputs.entries()).toEqual([]);
    expect(() => engine.input.pointer).toThrow("Bind an action");
    expect(() => engine.input.held("jmup")).toThrow('Did you mean "jump"?');
  });

  test("the pointer is where it last moved to", async () => {
    const engine = await bare({}, { input: { aim: ["Pointer"] } });
    engine.controls.movePointer(1, 2);
    engine.controls.movePointer(0.25, -4);
    engine.step();
    expect(engine.input.pointer).toEqual({ x: 0.25, y: -4 });
  });
});
