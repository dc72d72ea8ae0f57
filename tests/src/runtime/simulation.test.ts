import { readdirSync, readFileSync } from "node:fs";
import * as T from "tickloom";
import { expect, test } from "vitest";
import { loadWorld } from "../../../src/runtime/load-world.ts";
import { Simulation } from "../../../src/runtime/simulation/simulation.ts";

test("a simulation runs and rewinds with no engine, and ends up where live play does", async () => {
  const contexts = new Set();
  const Walker = T.defineBehaviour("Walker", {
    fields: { steps: T.u32() },
    onUpdate(context, _, self) {
      contexts.add(context);
      self.steps++;
    },
  });
  const scene = await T.readScene({
    plugins: [T.definePlugin({ name: "walk", components: [Walker] })],
    entities: [{ components: { Walker: {} } }],
  });
  const simulation = new Simulation("no engine", loadWorld(scene, {}), {});
  simulation.open(new Map());
  const start = new T.Snapshot(simulation.world);
  simulation.tick({});
  simulation.restore(start);
  for (let tick = 0; tick < 3; tick++) simulation.tick({});
  expect([...contexts]).toEqual(["no engine"]);

  const engine = new T.Engine(scene);
  engine.step(3);
  expect(T.hashWorld(simulation.world)).toBe(T.hashWorld(engine.world));
});

test("nothing that a tick depends on imports a driver, even for a type", () => {
  const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter(
    (path) =>
      path.endsWith(".ts") &&
      !/^(runtime\/live\/|timeline\/|(runtime\/)?index|internal)/.test(path),
  );
  const importsDriver = (path) => /from ".*\/(live|timeline)\//.test(readFileSync(path, "utf8"));
  expect(files).toContain("runtime/simulation/simulation.ts");
  expect(files.filter((path) => importsDriver(`src/${path}`))).toEqual([]);
});
