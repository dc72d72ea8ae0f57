import { defineCommand, defineKey, type StorageKey, Timeline, u32 } from "tickloom";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { createStorage } from "../../../io/browser/storage.ts";
import { bare } from "../../support/bare.ts";

const BEST = "tickloom:game:best";
const item = (value: unknown, version = 1) => JSON.stringify({ version, value });

/** A game's storage over these items. Writes to an item that `refuse` matches find it full. */
function visit(items: Map<string, string>, name = "game", formerName?: string) {
  const warnings: string[] = [];
  const limits = { refuse: /^$/ };
  const shelf = {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index],
    getItem: (key: string) => items.get(key) ?? null,
    removeItem: (key: string) => void items.delete(key),
    setItem(key: string, text: string) {
      if (limits.refuse.test(key)) throw new DOMException("", "QuotaExceededError");
      items.set(key, text);
    },
  };
  const warn = (text: string) => warnings.push(text);
  const io = createStorage({ name, formerName, warn, shelf: () => shelf });
  const save = io.saveStorage ?? (() => {});
  return { io, load: () => io.loadStorage?.(), save, warnings, limits };
}

test("what one visit sets or unsets, the next finds", () => {
  const items = new Map();
  const first = visit(items);
  first.save({ key: "best", value: { points: 7, by: "Zoë" } });
  first.save({ key: "nothing", value: null });
  first.save({ key: "gone", value: 1 });
  first.save({ key: "gone", value: undefined });
  expect(visit(items).load()).toEqual({ best: { points: 7, by: "Zoë" }, nothing: null });
  expect(first.warnings).toEqual([]);
});

test("games do not see each other's values, whatever their names", () => {
  const items = new Map();
  visit(items, "a:b").save({ key: "c", value: 1 });
  expect(visit(items, "a").load()).toEqual({});
  expect(visit(items, "a:b").load()).toEqual({ c: 1 });
});

test.each([
  ["cut short", '{"version":1,"val'],
  ["empty", ""],
  ["without a version", "12"],
  ["without a value", '{"version":1}'],
  ["from a newer version", item(5, 2)],
  ["an infinite number", '{"version":1,"value":1e999}'],
  ["nested without end", `{"version":1,"value":${"[".repeat(50_000)}${"]".repeat(50_000)}}`],
])("an item that is %s is reported, and copied before it is replaced", (_, text) => {
  const items = new Map([
    [BEST, text],
    ["tickloom:game:name", item("Ada")],
  ]);
  const { load, save, warnings } = visit(items);
  expect(load()).toEqual({ name: "Ada" });
  expect(warnings).toEqual([expect.stringContaining('"best" is damaged')]);
  expect(items.get(BEST)).toBe(text);

  save({ key: "best", value: 3 });
  expect(items.get(`backup-1:${BEST}`)).toBe(text);
  expect(items.get(BEST)).toBe(item(3));
  expect(warnings[1]).toContain(`backup-1:${BEST}`);
});

test("a value that its schema refused is copied once, beside earlier backups", () => {
  const items = new Map([
    [BEST, item("many")],
    [`backup-1:${BEST}`, "older"],
  ]);
  const { save, warnings } = visit(items);
  save({ key: "best", value: 3, unreadable: "many" });
  // As after a rewind to before the first change.
  save({ key: "best", value: 4, unreadable: "many" });
  expect(Object.fromEntries(items)).toEqual({
    [BEST]: item(4),
    [`backup-1:${BEST}`]: "older",
    [`backup-2:${BEST}`]: item("many"),
  });
  expect(warnings).toHaveLength(1);
});

test("with no room for a backup, no later change replaces the unreadable value", () => {
  const items = new Map([[BEST, item("many")]]);
  const { save, limits } = visit(items);
  limits.refuse = /^backup/;
  save({ key: "best", value: 3, unreadable: "many" });
  save({ key: "best", value: 4 });
  expect([...items]).toEqual([[BEST, item("many")]]);
});

test("full storage is reported once, and what it refused outlives a restart", () => {
  const items = new Map([[BEST, item(1)]]);
  const { load, save, warnings, limits } = visit(items);
  limits.refuse = /./;
  save({ key: "best", value: 2 });
  save({ key: "best", value: 3 });
  expect(load()).toEqual({ best: 3 });
  expect(items.get(BEST)).toBe(item(1));
  expect(warnings).toEqual([expect.stringContaining("storage is full")]);
});

/** A page whose game sets `key` to each score that it is given, in a tick of its own. */
async function tab(items: Map<string, string>, key: StorageKey<number>) {
  const page = visit(items);
  const Score = defineCommand({
    name: "Score",
    fields: { points: u32() },
    run: ({ storage }, { points }) => storage.set(key, points),
  });
  const engine = await bare({ commands: [Score] }, {}, { io: page.io });
  function score(...scores: number[]): void {
    for (const points of scores) {
      engine.send(Score, { points });
      engine.step();
    }
  }
  return { ...page, engine, timeline: new Timeline(engine), score };
}

describe("a key that merges", () => {
  const Best = defineKey("best", z.number(), { persistent: true, merge: Math.max });

  test.each([
    ["room", /^$/],
    ["no room", /./],
  ])("keeps the best from before a rewind, in storage with %s", async (_, refuse) => {
    const { score, timeline, load, limits } = await tab(new Map(), Best);
    limits.refuse = refuse;
    score(30, 80);
    timeline.seek(1);
    score(70);
    expect(load()).toEqual({ best: 80 });
  });

  test("keeps another tab's best, which does not enter this one's world", async () => {
    const items = new Map();
    const [one, other] = [await tab(items, Best), await tab(items, Best)];
    one.score(1050);
    other.score(80);
    expect([...items]).toEqual([[BEST, item(1050)]]);
    expect([other.engine.storage.get(Best), other.warnings]).toEqual([80, []]);
  });

  test("copies what another tab wrote if it cannot be merged", async () => {
    const items = new Map();
    const { score } = await tab(items, Best);
    items.set(BEST, item("many"));
    score(3);
    expect(Object.fromEntries(items)).toEqual({
      [BEST]: item(3),
      [`backup-1:${BEST}`]: item("many"),
    });
  });

  test("copies another tab's value before it is unset", async () => {
    const items = new Map([[BEST, item(1)]]);
    const { engine } = await tab(items, Best);
    items.set(BEST, item(9));
    engine.edit(({ storage }) => storage.unset(Best));
    expect([...items]).toEqual([[`replaced-1:${BEST}`, item(9)]]);
  });
});

describe("a key that does not merge", () => {
  const Latest = defineKey("best", z.number(), { persistent: true });

  test("replaces its own values without a copy, also after a rewind that is played through", async () => {
    const items = new Map([[BEST, item(1)]]);
    const { score, timeline, engine, warnings } = await tab(items, Latest);
    score(2, 3);
    timeline.seek(0);
    engine.step(2);
    score(4);
    expect([[...items], warnings]).toEqual([[[BEST, item(4)]], []]);
  });

  test("copies a value that a rewind has made it forget", async () => {
    const items = new Map();
    const { score, timeline } = await tab(items, Latest);
    score(30, 80);
    timeline.seek(1);
    score(70, 75);
    expect(Object.fromEntries(items)).toEqual({
      [BEST]: item(75),
      [`replaced-1:${BEST}`]: item(80),
    });
  });

  test("copies the latest three values of other tabs, and says so once", async () => {
    const items = new Map();
    const { score, warnings } = await tab(items, Latest);
    for (const theirs of [101, 102, 103, 104]) {
      items.set(BEST, item(theirs));
      score(theirs - 100);
    }
    expect(Object.fromEntries(items)).toEqual({
      [BEST]: item(4),
      [`replaced-1:${BEST}`]: item(104),
      [`replaced-2:${BEST}`]: item(103),
      [`replaced-3:${BEST}`]: item(102),
    });
    expect(warnings).toEqual([expect.stringContaining(`replaced-1:${BEST}`)]);
  });

  test("leaves another tab's value if there is no room for its copy", async () => {
    const items = new Map();
    const { score, limits } = await tab(items, Latest);
    items.set(BEST, item(1050));
    limits.refuse = /^replaced/;
    score(80, 90);
    expect([...items]).toEqual([[BEST, item(1050)]]);
  });
});

describe("games that shared a former name", () => {
  test("each start with its values, and then go their own ways", () => {
    const items = new Map([[BEST, item(7)]]);
    const [one, other] = [visit(items, "one", "game"), visit(items, "other", "game")];
    expect([one.load(), other.load()]).toEqual([{ best: 7 }, { best: 7 }]);
    one.save({ key: "best", value: 9 });
    other.save({ key: "best", value: undefined });
    const later = ["one", "other", "third"].map((name) => visit(items, name, "game").load());
    expect(later).toEqual([{ best: 9 }, {}, { best: 7 }]);
    expect([...one.warnings, ...other.warnings]).toEqual([]);
  });

  test("have them even while storage is full", () => {
    const items = new Map([[BEST, item(7)]]);
    const { load, limits } = visit(items, "one", "game");
    limits.refuse = /best/;
    expect([load(), load(), visit(items, "one", "game").load()]).toEqual(
      Array(3).fill({ best: 7 }),
    );
  });
});
