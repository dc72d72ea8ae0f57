import { expect, test } from "vitest";
import { type Pad, pollGamepads } from "../../../io/input/gamepads.ts";
import { Player } from "../../../io/input/player.ts";
import { play } from "../../support/play.ts";

const pad = (axes: number[], ...values: number[]): Pad => ({
  axes,
  buttons: values.map((value) => ({ value })),
});

async function gamepadGame() {
  const input = {
    x: { analog: ["GamepadLeftX"] },
    y: { analog: ["GamepadLeftY"] },
    jump: ["GamepadSouth"],
  };
  const engine = await play({ input, entities: [] });
  const player = new Player();
  player.join(engine);
  return (...pads: (Pad | null)[]) => {
    pollGamepads(pads, player);
    engine.step();
    const { input } = engine;
    return { x: input.axis("x"), y: input.axis("y"), jump: input.held("jump") };
  };
}

test("a stick at rest a little off centre does nothing", async () => {
  const tick = await gamepadGame();
  expect(tick(pad([0.13, -0.12]))).toEqual({ x: 0, y: 0, jump: false });
});

test("a stick rises from the edge of its dead zone to 1, with y up", async () => {
  const tick = await gamepadGame();
  expect(tick(pad([0.6, 0])).x).toBe(0.5);
  expect(tick(pad([0, -1]))).toMatchObject({ x: 0, y: 1 });
});

test("the dead zone is round, so a stick near an axis keeps its direction", async () => {
  const tick = await gamepadGame();
  expect(tick(pad([0.125, 0.99]))).toMatchObject({ x: 0.125, y: -1 });
});

test("a sensor's noise changes no level", async () => {
  const tick = await gamepadGame();
  expect(tick(pad([0.601, 0.002]))).toEqual(tick(pad([0.597, -0.003])));
});

test("any pad plays, and one that is unplugged lets go", async () => {
  const tick = await gamepadGame();
  expect(tick(pad([0, 0], 0), null, pad([-1, 0], 1))).toEqual({ x: -1, y: 0, jump: true });
  expect(tick(pad([0, 0], 0), null, null)).toEqual({ x: 0, y: 0, jump: false });
});

test("a pad without the standard mapping is not read", async () => {
  const tick = await gamepadGame();
  const odd = { ...pad([-1, -1], 1), mapping: "" };
  const standard = { ...pad([0.6, 0], 0), mapping: "standard" };
  expect(tick(odd, standard)).toEqual({ x: 0.5, y: 0, jump: false });
});
