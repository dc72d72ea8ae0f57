import { readdirSync, readFileSync } from "node:fs";
import { createEngine } from "tickloom";
import { Velocity } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { fire } from "../../docs/examples/burn.ts";
import { combat, Died } from "../../docs/examples/combat.ts";
import { Fuse } from "../../docs/examples/fuse.ts";
import { terminalTrace } from "../../docs/examples/terminal-trace.ts";
import { wind } from "../../docs/examples/wind.ts";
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

test("wind blows a leaf along its band", async () => {
  const leaf = { Position: { y: 15 }, Velocity: {}, Ballistic: {} };
  const engine = await createEngine({
    plugins: [wind],
    wind: [2, -5],
    entities: [{ name: "leaf", components: leaf }],
  });
  engine.step(60);
  expect(engine.get(engine.find("leaf"), Velocity).x).toBeCloseTo(-5);
});

test("a gust that is upside down is refused", async () => {
  const entities = [{ components: { Gust: { bottom: 5 } } }];
  await expect(createEngine({ plugins: [wind], entities })).rejects.toThrow("must be above");
});

test("fire burns what is dry", async () => {
  const burning = { Health: {}, IsBurning: {} };
  const entities = [{ components: burning }, { components: { ...burning, IsWet: {} } }];
  const engine = await createEngine({ plugins: [fire], tickRate: 4, entities });
  engine.step(4);
  const Health = engine.world.scene.catalogue.components.get("Health");
  expect([1, 2].map((id) => engine.get(id, Health).points)).toEqual([90, 100]);
});
