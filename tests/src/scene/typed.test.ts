import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

const FIXTURES = "tests/src/scene/fixtures";

test("the compiler accepts a right scene and rejects each wrong one", () => {
  const tsc = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", FIXTURES], {
    encoding: "utf8",
  });
  expect([tsc.stdout, tsc.status]).toEqual(["", 0]);
});

test("a scene in TypeScript loads by its path", async () => {
  const { world } = await play(`${FIXTURES}/typed.scene.ts`);
  expect(world.componentsOf(world.named("one")).map(({ name }) => name)).toEqual([
    "IsKeeper",
    "Name",
    "Player",
  ]);
});
