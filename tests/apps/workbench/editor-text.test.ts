import fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { cellsBetween, paintCells, swapCells } from "../../../apps/workbench/editor/grid-edits.ts";
import {
  appendItem,
  applySplices,
  setValue,
  spliceBetween,
  treeOf,
} from "../../../apps/workbench/editor/json-edits.ts";
import { toEditor, toFile } from "../../../apps/workbench/editor/line-endings.ts";

const seeded = { seed: 1, numRuns: 300 };

describe("setting a value", () => {
  test.each([
    ['{ "a": {"x":1e0 /* m */,  "y": 2} }', '{ "a": {"x":5 /* m */,  "y": 2} }'],
    ['{ "a": {} }', '{ "a": { "x": 5 } }'],
    ['{ "a": { "y": 2 } }', '{ "a": { "y": 2, "x": 5 } }'],
    ['{ "b": 1, }', '{ "b": 1, "a": { "x": 5 }, }'],
    ['{\n\t"b": 1 // one, two\n}', '{\n\t"b": 1, // one, two\n\t"a": { "x": 5 }\n}'],
    [
      '{\n    "a": {\n        // none\n    }\n}',
      '{\n    "a": {\n        // none\n        "x": 5\n    }\n}',
    ],
  ])("in %j", (before, after) => expect(setValue(before, ["a", "x"], 5)).toBe(after));

  test("refuses broken text, and a path through something else", () => {
    expect(() => setValue('{ "a": ', ["a"], 1)).toThrow("Mend the scene's text first.");
    expect(() => setValue('{ "a": 3 }', ["a", "x"], 1)).toThrow("no place for a.x");
  });
});

describe("appending an item", () => {
  test.each([
    ['{\n  "e": []\n}', '{\n  "e": [\n    { "n": 1 }\n  ]\n}'],
    [
      '{\n  "e": [\n    {}, // last\n  ]\n}',
      '{\n  "e": [\n    {}, // last\n    { "n": 1 },\n  ]\n}',
    ],
    ['{ "e": [{}] }', '{ "e": [{}, { "n": 1 }] }'],
    ["{}", '{ "e": [{ "n": 1 }] }'],
  ])("to %j", (before, after) => expect(appendItem(before, ["e"], { n: 1 })).toBe(after));

  test("keeps every comment and gives the right data, however the list is laid out", () => {
    const gap = fc.constantFrom("", " ", "\n", "\n\t", " /* c, ] */ ", " // c, ]\n");
    const list = fc.tuple(fc.array(fc.tuple(gap, gap), { maxLength: 3 }), fc.boolean(), gap);
    const rule = fc.property(list, fc.string({ unit: "binary" }), ([items, trails, last], name) => {
      const inner = items.map(([before, after], index) => before + index + after).join(",");
      const text = `{ "e": [${inner}${trails && inner ? "," : ""}${last}] }`;
      const edited = appendItem(text, ["e"], name);
      treeOf(edited);
      expect(parse(edited).e).toEqual([...items.keys(), name]);
      expect(edited.replace(JSON.stringify(name), "").split("c, ]").length).toBe(
        text.split("c, ]").length,
      );
    });
    fc.assert(rule, seeded);
  });
});

test("the splice between two texts turns one into the other", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "🌲") });
  fc.assert(
    fc.property(text, text, (a, b) => applySplices(a, [spliceBetween(a, b)]) === b),
    seeded,
  );
});

describe("painting", () => {
  const grid = (...rows: string[]) => `{ "grid": { "rows": ["${rows.join('", /* · */ "')}"] } }`;

  test("changes the cells alone, whatever their neighbours are written as", () => {
    const before = grid(String.raw`\u2588\\👩‍🌾e\u0301.`, "..❤️..");
    const cells = [
      { column: 4, row: 0 },
      { column: 2, row: 1 },
      { column: 2, row: 1 },
    ];
    expect(paintCells(before, cells, '"')).toBe(
      grid(String.raw`\u2588\\👩‍🌾e\u0301\"`, String.raw`..\"..`),
    );
    expect(paintCells(before, [{ column: 0, row: 0 }], "█")).toBe(before);
  });

  test("skips cells outside the map, and needs rows", () => {
    const outside = [
      { column: -1, row: 0 },
      { column: 2, row: 0 },
      { column: 0, row: 1 },
    ];
    expect(paintCells(grid(".."), outside, "#")).toBe(grid(".."));
    expect(() => paintCells('{ "grid": { "width": 2 } }', outside, "#")).toThrow('"rows"');
  });

  test("a swap loses neither cell, and a stroke has no gaps", () => {
    const [a, b] = [
      { column: 0, row: 0 },
      { column: 2, row: 1 },
    ];
    expect(swapCells(grid("🌲..", "..#"), a, b)).toBe(grid("#..", "..🌲"));
    expect(cellsBetween(a, b)).toEqual([a, { column: 1, row: 1 }, b]);
  });
});

describe("a file's mark and line endings", () => {
  test("come back as they were, mixed or not", () => {
    const body = fc.string({ unit: fc.constantFrom("a", "\n", "\r\n", "\r", "é") });
    const rule = fc.property(fc.constantFrom("", "\ufeff"), body, (mark, text) => {
      expect(toEditor(mark + text)).not.toMatch(/[\r\ufeff]/);
      expect(toFile(toEditor(mark + text), mark + text)).toBe(mark + text);
    });
    fc.assert(rule, seeded);
  });

  test("are given to new lines, and stay with old ones", () => {
    expect(toFile("a\nnew\nb\n", "\ufeffa\r\nb\r\n")).toBe("\ufeffa\r\nnew\r\nb\r\n");
    expect(toFile("a\nB\nc\n", "a\r\nb\nc\r\n")).toBe("a\r\nB\nc\r\n");
    expect(toFile("a\nnew\nb\nc\n", "a\r\nb\nc\r\n")).toMatch(/^a\r\nnew\r?\nb\nc\r\n$/);
  });
});
