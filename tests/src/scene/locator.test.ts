import fc from "fast-check";
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { readScene } from "tickloom";
import { expect, test } from "vitest";
import { locator } from "../../../src/scene/locator.ts";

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

test("entries that only name a prefab keep nothing of their own", async () => {
  const entities = Array.from({ length: 1000 }, (_, at) => (at % 2 ? { prefab: "a" } : {}));
  const { population } = await readScene({ prefabs: { a: {} }, entities });
  expect(new Set(population.entities).size).toBe(2);
});
