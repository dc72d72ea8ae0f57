import { readScene, replayRecording } from "tickloom";
import { agentIo, createBatch, defineEnvironment } from "tickloom/io/environments";
import { expect, onTestFinished, test, vi } from "vitest";
import { hostWith } from "../../support/play.ts";
import { RACE, Race, RUN, race, raceBatch, SCENE } from "./race.ts";

test.each([
  ["observe", () => [1, 2, 3]],
  ["observe", () => Float32Array.of(1, 2, 3)],
  ["mask", () => [1, 0, 1]],
])("%s may not return its numbers in place of writing them", async (name, call) => {
  await expect(raceBatch({ [name]: call })).rejects.toThrow(`"${name}" returned a list.`);
});

test("observe may return what it wrote into", async () => {
  const batch = await raceBatch({ observe: (_, into) => into.subarray(1).fill(4) });
  expect([...batch.observations]).toEqual([0, 4, 4, 0, 4, 4]);
});

test("a function that is async is refused", () => {
  expect(() => defineEnvironment({ ...RACE, act: async () => {} })).toThrow(/act: .*not async/);
});

test("a mistyped action is one warning for the whole batch", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  function act(agent) {
    agent.press("runn");
    agent.press("run");
    agent.release("KeyD");
    agent.join();
  }
  const batch = await raceBatch({ act }, { worlds: 2 });
  await batch.step([RUN, RUN, RUN, RUN]);
  await batch.step();
  expect([...batch.rewards]).toEqual([1, 1, 1, 1]);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/"runn". Did you mean "run"\?/)]]);
});

test("what is no environment, or no scene, is refused by name", async () => {
  const scene = await readScene(SCENE);
  await expect(createBatch(scene, scene)).rejects.toThrow("first argument must come from define");
  await expect(createBatch(defineEnvironment(RACE), "race.scene.json")).rejects.toThrow(
    "second argument must be a scene, from await readScene.",
  );
  expect(() => agentIo(RACE, () => RUN)).toThrow("agentIo: its first argument must come from");
});

test.each([
  ["same.scene.json", "same.scene.json", undefined],
  ["other.scene.json", "race.scene.json", "the same seed and actions end in another observation"],
  ["absent.scene.json", "race.scene.json", "absent.scene.json: cannot be read"],
])("with %s to watch, an episode is recorded in %s", async (sceneToWatch, recordedIn, why) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const data = { ...SCENE, plugins: ["./race.ts"] };
  const files = hostWith({
    "race.scene.json": data,
    "same.scene.json": { ...data, entities: [{ name: "scenery" }] },
    "other.scene.json": { ...data, resources: { Race: { x2: 1 } } },
  });
  const host = { ...files, importModule: async () => ({ default: race }) };
  const environment = defineEnvironment({ ...RACE, sceneToWatch });
  const batch = await createBatch(environment, await readScene("race.scene.json", host));
  await batch.step([RUN, RUN]);
  const { engine } = await replayRecording(await batch.recording(0), { host });
  expect([engine.world.scene.path, engine.world.read(Race).x2]).toEqual([recordedIn, 1]);
  expect(warn.mock.calls.flat()).toEqual(why ? [expect.stringContaining(why)] : []);
});
