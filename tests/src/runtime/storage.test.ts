import * as T from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { bare } from "../../support/bare.ts";

const Best = T.defineKey("best", z.number(), { persistent: true });
const Bag = T.defineKey("bag", z.object({ items: z.array(z.string()) }));

async function open(kept = {}) {
  const saved: T.StorageChange[] = [];
  const io = { loadStorage: () => kept, saveStorage: (change) => saved.push(change) };
  return { engine: await bare({}, {}, { io }), saved };
}

test("set, get, getOption and unset", async () => {
  const { engine } = await open();
  engine.edit(({ storage }) => storage.set(Bag, { items: ["key"] }));
  expect(engine.storage.get(Bag)).toEqual({ items: ["key"] });
  engine.edit(({ storage }) => storage.unset(Bag));
  expect(engine.storage.getOption(Bag)).toBeUndefined();
  expect(() => engine.storage.get(Bag)).toThrow('nothing under "bag"');
});

test("a stored value is a frozen copy, so nothing changes it behind the timeline's back", async () => {
  const { engine } = await open();
  const bag = { items: ["key"] };
  engine.edit(({ storage }) => storage.set(Bag, bag));
  bag.items.push("rope");
  expect(engine.storage.get(Bag)).toEqual({ items: ["key"] });
  expect(() => engine.storage.get(Bag).items.push("rope")).toThrow(TypeError);
});

test("a value that does not fit its key, or is not JSON, is refused", async () => {
  const { engine } = await open();
  const Anything = T.defineKey("anything", z.unknown());
  engine.edit(({ storage }) => {
    expect(() => storage.set(Bag, { items: [1] })).toThrow('"bag": items[0]: expected text');
    expect(() => storage.set(Anything, { at: new Map() })).toThrow("must be JSON data");
  });
});

test("IO supplies and keeps persistent keys alone", async () => {
  const { engine, saved } = await open({ best: 3 });
  engine.edit(({ storage }) => {
    storage.set(Best, storage.get(Best) + 1);
    storage.set(Bag, { items: [] });
  });
  expect(saved).toEqual([{ key: "best", value: 4, previous: 3 }]);
});

test("a kept value of the wrong type reads as unset, and IO is told before it is replaced", async () => {
  const { engine, saved } = await open({ best: "many" });
  expect(engine.storage.getOption(Best)).toBeUndefined();
  engine.edit(({ storage }) => storage.set(Best, 1));
  expect(saved).toEqual([{ key: "best", value: 1, previous: "many", unreadable: "many" }]);
});

test("IO merges what it writes, and the world keeps its own value", async () => {
  const Highest = T.defineKey("best", z.number(), { persistent: true, merge: Math.max });
  const io = headlessIo({ storage: { best: 80 } });
  const engine = await bare({}, {}, { io });
  engine.edit(({ storage }) => storage.set(Highest, 70));
  expect([engine.storage.get(Highest), io.storage]).toEqual([70, { best: 80 }]);
  engine.edit(({ storage }) => storage.unset(Highest));
  expect(io.storage).toEqual({});
});

test("a merge that cannot work is refused", async () => {
  expect(() => T.defineKey("best", z.number(), { merge: Math.max })).toThrow("persistent: true");
  const Mean = T.defineKey("mean", z.int(), { persistent: true, merge: (a, b) => (a + b) / 2 });
  const engine = await bare({}, {}, { io: headlessIo({ storage: { mean: 1 } }) });
  expect(() => engine.edit(({ storage }) => storage.set(Mean, 2))).toThrow(
    'The merge of storage key "mean": expected a whole number, not 1.5.',
  );
});
