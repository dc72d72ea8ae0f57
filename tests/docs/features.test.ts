import { readFileSync } from "node:fs";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { play } from "../support/play.ts";

const read = (path: string) => readFileSync(path, "utf8");
const unindented = (code: string) => code.replace(/^ +/gm, "");

test.each([
  ["drawing", ["scenes/examples/camera"]],
  ["collision", ["scenes/examples/collision", "scenes/examples/rays", "docs/excerpts/queries"]],
  ["hierarchy", ["scenes/examples/hierarchy"]],
])("the scene in %s.md runs, and its code is from the examples", async (page, examples) => {
  const blocks = (language: string) =>
    read(`docs/${page}.md`)
      .split(`\`\`\`${language}\n`)
      .slice(1)
      .map((block) => block.split("```")[0]);
  const source = examples.map((name) => read(`${name}.ts`)).join("");
  expect(blocks("ts")).not.toEqual([]);
  for (const code of blocks("ts")) expect(unindented(source)).toContain(unindented(code));

  const readFile = (path: string) => readFileSync(`scenes/examples/${path}`);
  const engine = await play(JSON.parse(blocks("jsonc")[0]), { host: { ...nodeHost, readFile } });
  engine.step(10);
  expect(engine.world.entityCount).toBeGreaterThan(1);
});
