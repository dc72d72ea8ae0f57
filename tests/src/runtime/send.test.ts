import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Purse = T.defineResource("Purse", { coins: T.u8(10) });
const Build = T.defineCommand({
  name: "Build",
  fields: { cost: T.u8(4) },
  refuse: (world, { cost }) => (cost > world.read(Purse).coins ? "too dear" : undefined),
  run(world, { cost }) {
    world.resource(Purse).coins -= cost;
  },
});

function game(run, commands = []) {
  const update = [T.defineSystem({ name: "click", run })];
  const parts = { resources: [Purse], commands: [Build, ...commands], update };
  return bare(parts, { input: { build: ["Pointer"] } });
}

test("a click and a menu share one rule, and a rewind runs each once", async () => {
  const answers = [];
  const engine = await game((world) => {
    if (!world.input.pressed("build")) return;
    answers.push([world.send(Build, { cost: undefined }), world.read(Purse).coins]);
  });
  const timeline = new T.Timeline(engine);
  const refusals = [];
  engine.watch(T.CommandRefused, (event) => refusals.push(event));
  const click = () => {
    engine.controls.set("build", 1);
    engine.controls.set("build", 0);
    engine.step(2);
  };
  click();
  engine.send(Build);
  click();
  expect(answers).toEqual([
    [undefined, 6],
    ["too dear", 2],
  ]);
  expect(refusals).toEqual([{ command: "Build", reason: "too dear" }]);

  const hash = T.hashWorld(engine.world);
  timeline.seek(0);
  timeline.seek(4);
  expect(T.hashWorld(engine.world)).toBe(hash);
});

test("mistakes in sending are named", async () => {
  const Sly = T.defineCommand({ name: "Sly", refuse: (world) => world.send(Build), run() {} });
  const Stray = T.defineCommand({ name: "Stray", run() {} });
  const engine = await game(() => engine.send(Build), [Sly]);
  expect(() => engine.world.send(Build)).toThrow("cannot change between ticks");
  engine.edit((world) => {
    expect(() => world.send(Build, { cost: 300 })).toThrow("Cannot send Build: cost: expected");
    expect(() => world.send(Stray)).toThrow('The command "Stray" is not in this scene');
    expect(() => world.send(Sly)).toThrow('"refuse" only reads the world');
  });
  expect(engine.world.read(Purse).coins).toBe(10);
  expect(() => engine.step()).toThrow("Use world.send");
});
