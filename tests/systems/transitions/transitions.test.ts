import { hashWorld, Timeline } from "tickloom";
import { RunningTransition } from "tickloom/components/transitions";
import { isInTransition, transitionTo } from "tickloom/systems/transitions";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";

const scene = (Transition = {}) => ({
  tickRate: 10,
  plugins: ["transitions"],
  resources: { Transition: { seconds: 0.4, ...Transition } },
  entities: [],
});
const host = hostWith({
  "a.json": scene({ effect: "wipe" }),
  "b.json": scene(),
  "opens.json": scene({ opens: true }),
  "plain.json": { entities: [] },
});

async function leaving(path: string) {
  const engine = await play("a.json", { host });
  engine.edit((world) => transitionTo(world, path));
  return engine;
}

test("the scene changes half-way, the look carries over, and further calls do nothing", async () => {
  const engine = await leaving("./b.json");
  await engine.advance(3);
  engine.edit((world) => transitionTo(world, "./plain.json"));
  expect(engine.world.scene.path).toBe("a.json");
  await engine.advance(1);
  expect(engine.world.scene.path).toBe("b.json");
  expect(engine.world.storage.get(RunningTransition).effect).toBe("wipe");
  await engine.advance(4);
  expect(isInTransition(engine.world)).toBe(true);
  await engine.advance(1);
  expect(isInTransition(engine.world)).toBe(false);
});

test("a seek back into the old scene leads to the same state again", async () => {
  const engine = await leaving("./b.json");
  const timeline = new Timeline(engine);
  await engine.advance(6);
  const hash = hashWorld(engine.world);
  timeline.seek(2);
  expect(engine.world.scene.path).toBe("a.json");
  timeline.seek(6);
  expect(hashWorld(engine.world)).toBe(hash);
});

test("a plain load cuts a transition short, and its scene is never loaded", async () => {
  const engine = await leaving("./plain.json");
  engine.edit((world) => world.loadScene("./b.json"));
  await engine.advance(8);
  expect([engine.world.scene.path, isInTransition(engine.world)]).toEqual(["b.json", false]);
});

test("a scene without the plugin is simply shown, and is in no transition for long", async () => {
  const engine = await leaving("./plain.json");
  await engine.advance(10);
  expect([engine.world.scene.path, isInTransition(engine.world)]).toEqual(["plain.json", false]);
});

test("a scene that opens starts covered, and one that is left meanwhile turns back from there", async () => {
  const engine = await play("opens.json", { host });
  expect(isInTransition(engine.world)).toBe(true);
  await engine.advance(1);
  engine.edit((world) => transitionTo(world, "./b.json"));
  await engine.advance(1);
  expect(engine.world.scene.path).toBe("b.json");
});

test("a wrong option, or a scene that lacks the plugin, is an error that says so", async () => {
  const leave = async (from: string, options: object) =>
    (await play(from, { host })).edit((world) => transitionTo(world, "./b.json", options));
  await expect(leave("a.json", { effect: "wip" })).rejects.toThrow('Did you mean "wipe"?');
  await expect(leave("a.json", { color: "#fff" })).rejects.toThrow('Did you mean "colour"?');
  await expect(leave("plain.json", {})).rejects.toThrow(/Transition.*plugin/);
});
