import { expect, test } from "vitest";
import { eventually, serve } from "./dev-server.ts";
import { attempt, project, scriptsIn, write } from "./installed.ts";
import { usePages } from "./pages.ts";

const { open, openBuilt, gameIn } = usePages();

const demo = { title: "Mine", description: "", group: "game", scene: "./main.scene.json" };
const scene = {
  plugins: ["physics"],
  entities: [
    { components: { PhysicsShape: { width: 400, height: 20 } } },
    {
      name: "ball",
      components: {
        Position: { y: 99 },
        RigidBody: {},
        PhysicsShape: { kind: "circle", radius: 10 },
      },
    },
  ],
};
/** From Rapier's bindings, and from the plugin. */
const TRACES = ["rawrigidbodyset_", "stepPhysics"];
const IN_NODE = `
import { createEngine } from "tickloom";
import { castRay, physics } from "tickloom/systems/physics";

const engine = await createEngine({ ...${JSON.stringify(scene)}, plugins: [physics] });
engine.step(120);
console.log(Math.round(castRay(engine.world, { x: 0, y: 99 }, { x: 0, y: -1 }).y));`;

function heightOfBall() {
  const { world } = window.game.engine;
  return Math.round(
    world.read(world.named("ball"), world.scene.catalogue.components.get("Position")).y,
  );
}

test("a build holds Rapier only for a game that has the plugin, and then runs it", async () => {
  const { folder, dist, tickloom } = await project({
    "mine.demo.json": demo,
    "main.scene.json": { plugins: ["collision"], entities: [] },
  });
  const traces = () => TRACES.filter((trace) => scriptsIn(dist).includes(trace));
  expect(await tickloom("build")).toMatchObject({ status: 0 });
  expect(traces()).toEqual([]);

  write(folder, { "main.scene.json": scene });
  expect(await tickloom("build")).toMatchObject({ status: 0 });
  expect(traces()).toEqual(TRACES);
  const { page } = await openBuilt(dist);
  await gameIn(page);
  await eventually(() => page.evaluate(heightOfBall)).toBe(20);
});

test("the plugin runs in Node, on the command line and on the dev server", async () => {
  const files = { "mine.demo.json": demo, "main.scene.json": scene, "main.js": IN_NODE };
  const { folder, tickloom } = await project(files);
  expect(await attempt(folder, process.execPath, "main.js")).toEqual({ status: 0, output: "30\n" });
  expect(await tickloom("verify", "main.scene.json", "--ticks", "60")).toMatchObject({ status: 0 });
  const page = await open(`${(await serve(folder)).url}?demo=mine`);
  await gameIn(page);
  await eventually(() => page.evaluate(heightOfBall)).toBe(20);
});
