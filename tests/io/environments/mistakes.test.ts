import { defineEnvironment } from "tickloom/io/environments";
import { expect, onTestFinished, test, vi } from "vitest";
import { RACE, RUN, raceBatch } from "./race.ts";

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
