import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { TITLES } from "../../bench/results/contents.ts";
import { pagesOf } from "../../bench/results/publish.ts";
import { readResults } from "../../bench/results/results.ts";
import { isMissed } from "../../bench/results/row.ts";
import { fullTable } from "../../bench/results/tables.ts";

test("the published figures are those that the benchmarks wrote", () => {
  for (const [path, text] of Object.entries(pagesOf(readResults()))) {
    expect(readFileSync(path, "utf8"), path).toBe(text);
  }
});

test("every benchmark has a title and a published run", () => {
  const names = readdirSync("bench")
    .filter((file) => file.endsWith(".bench.ts"))
    .map((file) => file.slice(0, -".bench.ts".length))
    .sort();
  expect(Object.keys(TITLES).sort()).toEqual(names);
  expect(Object.keys(readResults()).sort()).toEqual(names);
});

test.each([
  [4, { atLeast: 4 }, false],
  [3.99, { atLeast: 4 }, true],
  [1.01, { atMost: 1 }, true],
  [200, { below: 200 }, true],
  [Number.NaN, { atMost: 1 }, true],
  [Number.NaN, undefined, false],
])("%d against %o is a miss: %s", (figure, target, missed) => {
  expect(isMissed({ measure: "", unit: "", figure, target })).toBe(missed);
});

test("the table counts and marks a miss, and says when a row has no target", () => {
  const rows = [
    { measure: "won", figure: 5, unit: "×", target: { atLeast: 4 } },
    { measure: "lost", figure: 3.9991, unit: "×", target: { atLeast: 4 } },
    { measure: "seen", figure: 0.5, unit: "×" },
  ];
  const table = fullTable({ relations: { machine: "a laptop", rows } });
  expect(table).toContain("Of 2 targets, 1 are met.");
  expect(table).toContain("| won | 5 × | ≥ 4 |");
  expect(table).toContain("| lost | **3.9991 ×** | **≥ 4, missed** |");
  expect(table).toContain("| seen | 0.5 × | no target |");
});
