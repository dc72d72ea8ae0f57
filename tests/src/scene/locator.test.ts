import fc from "fast-check";
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { readScene } from "tickloom";
import { expect, test, vi } from "vitest";
import { parseJson } from "../../../src/scene/json-source.ts";
import { locator, positionsIn } from "../../../src/scene/locator.ts";
import { Problems } from "../../../src/scene/problems.ts";

function* pathsIn(value: unknown, path: (string | number)[] = []): Generator<typeof path> {
  yield path;
  if (typeof value !== "object" || value === null) return;
  for (const [key, part] of Object.entries(value)) {
    yield* pathsIn(part, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}

test("every value and key is found where a full syntax tree has it", () => {
  const agrees = (value: unknown) => {
    const text = `/* [{, */ ${JSON.stringify(value)}`;
    const [tree, locate] = [parseTree(text) as Node, locator(text)];
    for (const path of pathsIn(value)) {
      const { offset, parent } = findNodeAtLocation(tree, path) as Node;
      const keyOffset = parent?.type === "property" ? parent.offset : offset;
      expect(locate(path, false).column - 1).toBe(offset);
      expect(locate(path, true).column - 1).toBe(keyOffset);
      expect(locate([...path, "absent"], true).column - 1).toBe(offset);
    }
  };
  fc.assert(fc.property(fc.jsonValue({ maxDepth: 4 }), agrees), { seed: 1, numRuns: 200 });
});

test("an offset has the line and column that splitting the text gives it", () => {
  const lines = fc.array(fc.tuple(fc.nat(1100), fc.constantFrom("\n", "\r", "\r\n", "\n\n")));
  const property = fc.property(lines, (made) => {
    const text = made.map(([length, end]) => `x${" ".repeat(length)}${end}`).join("");
    const positionAt = positionsIn(text);
    for (const { index } of [...text.matchAll(/x|$/g)].reverse()) {
      const before = text.slice(0, index).split(/\r\n?|\n/);
      expect(positionAt(index)).toEqual({ line: before.length, column: 1 });
    }
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
  const split = positionsIn(`${" ".repeat(1023)}\r\n${" ".repeat(2000)}`);
  expect(split(3025)).toEqual({ line: 2, column: 2001 });
});

test.each(["\n", "\r", "\r\n", " \t\n"])(
  "a run of %j is counted, but not read as tokens",
  (end) => {
    const parse = (last: string) =>
      parseJson("a.json", `{ // note  ${end.repeat(50_000)}  ${last} }`, new Problems());
    // The parser makes this call for each line break that it reads as a token.
    const gather = vi.spyOn(String, "fromCharCode");
    expect(parse('"a": 1').locate?.(["a"], true)).toEqual({ line: 50_001, column: 3 });
    expect(() => parse("oops")).toThrow('a.json:50001:3: unexpected "oops"');
    const gathered = gather.mock.calls.length;
    gather.mockRestore();
    expect(gathered).toBeLessThan(100);
  },
);

test("entries that only name a prefab keep nothing of their own", async () => {
  const entities = Array.from({ length: 1000 }, (_, at) => (at % 2 ? { prefab: "a" } : {}));
  const { population } = await readScene({ prefabs: { a: {} }, entities });
  expect(new Set(population.entities).size).toBe(2);
});
