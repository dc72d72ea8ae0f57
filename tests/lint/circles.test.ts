import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { importsIn, pathOf } from "../../lint/imports.ts";

// Biome refuses circles of values everywhere, and lets circles of types pass.
test("systems/battle has no circle of imports, even of types", () => {
  const left = new Map(
    globSync("systems/battle/**/*.ts").map((file) => [
      file,
      importsIn(file).map(({ specifier }) => pathOf(specifier, file)),
    ]),
  );
  expect(left.get("systems/battle/rules.ts")).toContain("systems/battle/fight.ts");
  const nextLeaf = () => [...left].find(([, imports]) => !imports.some((it) => left.has(it)));
  for (let leaf = nextLeaf(); leaf; leaf = nextLeaf()) left.delete(leaf[0]);
  expect([...left.keys()]).toEqual([]);
});
