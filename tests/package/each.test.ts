import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, serve } from "./dev-server.ts";
import { project, scriptsIn, starter, write } from "./installed.ts";
import { usePages } from "./pages.ts";

const { open, openBuilt, gameIn } = usePages();

const SWARM = `
import { defineComponent, defineEach, definePlugin, f32 } from "tickloom";
import { pull } from "./steering.ts";

export const Moth = defineComponent("Moth", { x: f32(), y: f32() });

export const flutter = defineEach({
  name: "flutter",
  components: { moth: Moth },
  run({ moth }, { random }) {
    const step = pull(moth);
    moth.x += step.x + random();
    moth.y += step.y;
  },
});

export default definePlugin({ name: "swarm", components: [Moth], update: [flutter] });`;

const STEERING = `import { SPEED } from "./tuning.ts";

export function pull({ x, y }: { x: number; y: number }) {
  const distance = Math.sqrt(x * x + y * y);
  return distance > 1 ? { x: (-x / distance) * SPEED, y: (-y / distance) * SPEED } : { x: 0, y: 0 };
}`;

const game = (entity: object) => ({
  "swarm.ts": SWARM,
  "steering.ts": STEERING,
  "tuning.ts": "export const SPEED = 2;",
  "main.scene.json": { plugins: ["./swarm.ts"], entities: [entity] },
  "mine.demo.json": { title: "Moths", description: "", group: "game", scene: "./main.scene.json" },
});

/** A test for the game's own Vitest, which prints how its system ran and the hash after two ticks. */
const GAME_TEST = `
import { createEngine, hashWorld } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { test } from "vitest";
import { flutter } from "./swarm.ts";

test("the swarm flutters", async () => {
  const engine = await createEngine("main.scene.json", { host: nodeHost });
  engine.step(2);
  console.log("ran", flutter.report(engine.world).body, hashWorld(engine.world));
}, 120_000);`;

const PAGE = `
import { hashWorld } from "tickloom";
import { mountGame } from "tickloom/io/browser";
import { flutter } from "./swarm.ts";

const game = await mountGame(document.body, "main.scene.json", { paused: true });
Object.assign(window, { game, describe: (world) => [flutter.report(world).body, hashWorld(world)] });`;

test("a million entities run on SIMD with the hash of the uncompiled function: headless, in Vitest and built", async () => {
  const between = { between: [-500, 500] };
  const moths = { count: 1_000_000, components: { Moth: { x: between, y: between } } };
  const { folder, dist, tickloom, bin } = await project({
    ...game(moths),
    "swarm.test.ts": GAME_TEST,
    "vite.config.ts": readFileSync(join(await starter("tarball"), "vite.config.ts"), "utf8"),
    "no-compiler.config.ts": 'export default { ssr: { noExternal: ["tickloom"] } };',
    "index.html":
      '<!doctype html><title>Moths</title><link rel="icon" href="./icon.svg"><script type="module" src="./main.ts"></script>',
    "icon.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "main.ts": PAGE,
  });
  const tested = async (...args: string[]) =>
    /ran (\w+) (\w+)/.exec((await bin("vitest")("run", ...args)).output)?.slice(1);
  const [[body, hash], compiled] = await Promise.all([
    tested("--config", "no-compiler.config.ts"),
    tested(),
  ]);
  expect([body, compiled]).toEqual(["source", ["simd", hash]]);

  // A warning of a slower body would make this more than JSON.
  const { output } = await tickloom("run", "main.scene.json", "--ticks", "2", "--json");
  expect(JSON.parse(output)).toMatchObject({ entityCount: 1_000_000, hash });

  expect(await tickloom("build")).toMatchObject({ status: 0 });
  expect(scriptsIn(dist)).not.toMatch(/cannot be compiled|ObjectExpression/);
  const { page } = await openBuilt(dist);
  await gameIn(page);
  const played = () => {
    const { engine } = window.game;
    engine.step(2 - engine.tick);
    return window.describe(engine.world);
  };
  expect(await page.evaluate(played)).toEqual(["simd", hash]);

  write(folder, { "tuning.ts": "export let SPEED = 2;" });
  expect(await tickloom("build")).toEqual({
    status: 1,
    output: expect.stringMatching(
      /\n(.*: )?steering\.ts:5:48: "flutter" cannot be compiled: .*state rule.*\n$/,
    ),
  });
});

test("tickloom dev compiles a system again when its file, a helper or a constant changes", async () => {
  const { folder } = await project(game({ name: "moth", components: { Moth: { y: 1e4 } } }));
  const { url } = await serve(folder);
  const page = await open(
    `${url}?paused&tools=scene`,
    { width: 900, height: 500 },
    /status of 500|cannot be compiled/,
  );
  await gameIn(page);
  // The workbench follows files from when its editor is ready.
  await page.locator(".cm-content").waitFor();
  await page.evaluate(() => window.game.engine.step(1));
  /** A page that was loaded again would be back at tick 0, where the moth has not moved. */
  const flown = () =>
    page.evaluate(() => {
      const { world } = window.game.engine;
      const { components, systems } = world.scene.catalogue;
      const flutter = systems.update.find(({ name }) => name === "flutter");
      return `${1e4 - world.read(world.named("moth"), components.get("Moth")).y} on ${flutter.report(world).body}`;
    });
  expect(await flown()).toBe("2 on simd");

  write(folder, { "tuning.ts": "export const SPEED = 3;" });
  await eventually(flown).toBe("3 on simd");
  write(folder, { "steering.ts": STEERING.replace("(-y / distance)", "(-y / distance) * 2") });
  await eventually(flown).toBe("6 on simd");
  write(folder, { "swarm.ts": SWARM.replace("step.y", "step.y - 1") });
  await eventually(flown).toBe("7 on simd");

  const alerts = async () => (await page.getByRole("alert").allInnerTexts()).join();
  write(folder, { "steering.ts": STEERING.replace("Math.sqrt", "Math.exp") });
  await eventually(alerts).toMatch(/steering\.ts:4:20: "flutter" cannot be compiled: .*Import exp/);
  write(folder, { "steering.ts": STEERING });
  await eventually(flown).toBe("4 on simd");
  await eventually(alerts).toBe("");
});
