import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { combat, Died } from "../../docs/examples/combat.ts";
import { Fuse } from "../../docs/examples/fuse.ts";
import { terminalTrace } from "../../docs/examples/terminal-trace.ts";
import { bare } from "../support/bare.ts";
import { play } from "../support/play.ts";

const read = (path: string) => readFileSync(path, "utf8");
const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));

test.each(readdirSync("docs/examples"))("the manual shows %s as it is", (example) => {
  const code = read(`docs/examples/${example}`);
  expect(pages.some((page) => read(`docs/${page}`).includes(code))).toBe(true);
});

test("combat removes the dead", async () => {
  const entities = [{ components: { Health: {} } }, { components: { Health: { points: 0 } } }];
  const engine = await play({ plugins: [combat], entities });
  const dead: number[] = [];
  engine.watch(Died, ({ who }) => dead.push(who));
  engine.step();
  expect([dead, engine.world.entityCount]).toEqual([[2], 1]);
});

test("a fuse burns for its seconds", async () => {
  const engine = await bare(
    { components: [Fuse] },
    { tickRate: 4, entities: [{ components: { Fuse: {} } }] },
  );
  expect([7, 1].map((ticks) => engine.step(ticks) && engine.world.entityCount)).toEqual([1, 0]);
});

test("the terminal trace prints positions and the outcome", async () => {
  const lines: string[] = [];
  const io = terminalTrace(60, (line) => lines.push(line));
  const engine = await play("tests/cases/ballistics/free-flight.scene.json", { io });
  engine.step(120);
  engine.stop("done");
  expect(lines).toEqual(["60 ball 10.00 100.10", "120 ball 20.00 90.40", 'stopped: "done"']);
});
