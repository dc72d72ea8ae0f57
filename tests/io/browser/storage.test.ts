import { expect, test } from "vitest";
import { createStorage } from "../../../io/browser/storage.ts";

const BEST = "tickloom:game:best";
const item = (value: unknown, version = 1) => JSON.stringify({ version, value });

/** A game's storage over these items. Writes to an item that `refuse` matches find it full. */
function visit(items: Map<string, string>, name = "game") {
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
  const io = createStorage({ name, warn: (text) => warnings.push(text), shelf: () => shelf });
  return { load: () => io.loadStorage?.(), save: io.saveStorage ?? (() => {}), warnings, limits };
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
