import { Timeline } from "tickloom";
import { describe, expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { INPUT, pad, sofa } from "./support.ts";

describe("a keyboard", () => {
  test("is one person's, with a hand on each half, until another steers with the other half", async () => {
    const { keys } = await sofa(3);
    expect(keys("KeyZ")).toEqual(["-", "-", "-"]);
    expect(keys("KeyD")).toEqual(["steer", "-", "-"]);
    expect(keys("KeyD", "KeyJ")).toEqual(["steer,jump", "-", "-"]);
    expect(keys("KeyD", "ArrowLeft")).toEqual(["steer", "steer -1", "-"]);
    expect(keys("KeyG", "KeyJ")).toEqual(["duck", "jump", "-"]);
  });

  test("goes back whole to whoever is left", async () => {
    const { keys, router, tick } = await sofa(2);
    keys("ArrowLeft", "KeyA");
    router.seating.free(1);
    expect(keys()).toEqual(["-", ""]);
    expect(keys("KeyJ")).toEqual(["-", "jump"]);
    keys("ArrowRight");
    expect(tick()).toEqual(["steer", ""]);
  });

  test("is not divided when no seat is free", async () => {
    const { keys, plug } = await sofa(2);
    plug(pad("a", "Start"));
    keys("KeyA");
    expect(keys("ArrowRight")).toEqual(["", "steer"]);
  });

  test("is divided by a game's one button", async () => {
    const { keys } = await sofa(2, { input: { flap: ["KeyA", "KeyL"] } });
    keys("KeyL", "KeyA");
    keys();
    expect(keys("KeyA")).toEqual(["", "flap"]);
  });
});

describe("gamepads", () => {
  test("join in the order that they are pressed, and that press does nothing else", async () => {
    const { plug } = await sofa(2);
    expect(plug(pad("a"), pad("b"), pad("c"))).toEqual(["-", "-"]);
    expect(plug(pad("a"), pad("b", "South"), pad("c"))).toEqual(["", "-"]);
    expect(plug(pad("a", "", [-0.6, 0]), pad("b"), pad("c"))).toEqual(["", "steer -0.5"]);
    expect(plug(pad("a"), pad("b", "South"), pad("c", "East"))).toEqual(["jump", ""]);
  });

  test("fill all eight seats", async () => {
    const { plug } = await sofa(8);
    const all = (pressed) => Array.from({ length: 8 }, (_, index) => pad("same", pressed(index)));
    plug(...all(() => "Start"));
    expect(plug(...all((index) => (index === 7 ? "South" : "")))).toEqual([
      ...Array(7).fill(""),
      "jump",
    ]);
  });

  test("one that is unplugged lets go, and has its player again at any index", async () => {
    const { plug } = await sofa(3);
    plug(pad("a", "Start"), pad("b", "Start"));
    expect(plug(pad("a", "South"), pad("b"))).toEqual(["jump", "", "-"]);
    expect(plug(null, pad("b"))).toEqual(["", "", "-"]);
    expect(plug(pad("new", "Start"), pad("b"))).toEqual(["", "", ""]);
    expect(plug(pad("new"), pad("b"), pad("a", "East"))).toEqual(["duck", "", ""]);
  });

  test("two of one model come back to their own players, in either order", async () => {
    const { plug } = await sofa(2);
    plug(pad("same", "Start"), pad("same", "Start"));
    plug();
    expect(plug(null, pad("same", "South"))).toEqual(["", "jump"]);
    expect(plug(pad("same", "East"), pad("same"))).toEqual(["duck", ""]);
  });

  test("its player leaves after five seconds, and the seat is kept while another is free", async () => {
    const { plug, machine, keys } = await sofa(2);
    plug(pad("a", "Start"));
    plug();
    machine.now = 4999;
    expect(plug()).toEqual(["", "-"]);
    machine.now = 5000;
    expect(plug()).toEqual(["-", "-"]);
    expect(keys("KeyD")).toEqual(["-", "steer"]);
    expect(plug(pad("a"))).toEqual(["", "steer"]);
    plug();
    plug(pad("spare", "Start"));
    expect(plug(pad("spare", "South"), pad("a", "East"))).toEqual(["jump", "steer"]);
  });

  test("a press for a menu neither joins nor reaches the game after it closes", async () => {
    const { plug, router } = await sofa(2);
    plug(pad("a", "Start"), pad("b"));
    router.reserve(["GamepadSouth"]);
    plug(pad("a", "South"), pad("b", "South"));
    router.reserve([]);
    expect(plug(pad("a", "South"), pad("b", "South"))).toEqual(["", "-"]);
  });
});

test("in a scene without players, every device is the one player's", async () => {
  const { keys, plug } = await sofa(undefined);
  keys("KeyA", "KeyK");
  expect(plug(pad("a", "South"), pad("b"))).toEqual(["steer -1,jump,duck"]);
});

test("seats outlast a title screen and a restart, and a held key is not pressed again", async () => {
  const { engine, io, keys, keyboard } = await sofa(2);
  keys("KeyA", "ArrowLeft");
  keys("KeyJ");
  engine.edit((world) => world.loadScene({ input: INPUT, entities: [] }));
  await engine.advance(0);
  expect(keys("KeyJ")).toEqual([""]);
  keys();
  const again = await play({ players: 2, input: INPUT, entities: [] }, { io });
  keyboard.set("KeyJ", 1);
  again.step();
  expect(again.input.players.map((it) => [it.joined, it.held("jump")])).toEqual([
    [true, false],
    [true, true],
  ]);
});

test("empty seats do not cut a recording short, and a press does", async () => {
  const { engine, io, keys, keyboard } = await sofa(2);
  const timeline = new Timeline(engine);
  keys("KeyA");
  engine.step(9);
  keys();
  timeline.seek(2);
  engine.controls.player(1).leave();
  io.onReset(engine);
  engine.step(3);
  expect([timeline.end, engine.input.player(1).isPresent]).toEqual([11, true]);
  keyboard.tap("ArrowLeft");
  engine.step();
  expect([timeline.end, engine.input.player(2).joined]).toEqual([6, true]);
});
