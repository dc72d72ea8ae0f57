import { readFileSync } from "node:fs";
import { Creature } from "tickloom/components/battle";
import { Cell } from "tickloom/components/grid";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { play } from "../support/play.ts";

/** The first JSON block of a page of the manual. */
function sceneOn(page: string) {
  const text = readFileSync(`docs/${page}.md`, "utf8");
  return JSON.parse(text.split(/```jsonc?\n/)[1].split("```")[0]);
}

test("the manual's corridor starts its hero on the spawn point", async () => {
  const { world } = await play(sceneOn("grids"));
  expect(world.read(world.named("hero"), Cell)).toEqual({ column: 1, row: 1 });
});

test("the manual's duel fields two teams of six", async () => {
  const readFile = (path: string) => readFileSync(`scenes/battle/${path}`);
  const { world } = await play(sceneOn("games/battle"), { host: { ...nodeHost, readFile } });
  expect(world.query(Creature)).toHaveLength(12);
});
