import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { followGuide, GUIDE } from "./two-players.ts";

test("the guide's game passes its own check on a bad connection", () => {
  const game = followGuide();
  onTestFinished(() => rmSync(game, { recursive: true }));
  const [, , ...words] = GUIDE.split("\n")
    .find((line) => line.startsWith("npx tickloom verify"))
    .split(" ");
  const cli = resolve("apps/cli/from-source.js");
  const output = execFileSync(process.execPath, [cli, ...words, "--json"], { cwd: game });
  const [first, second] = JSON.parse(String(output)).peers;
  expect([first.tick, first.hash]).toEqual([600, second.hash]);
  expect(first.rollbacks + second.rollbacks).toBeGreaterThan(0);
});
