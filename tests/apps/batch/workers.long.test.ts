import { execFile } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { useBuiltPackage } from "../cli/built.ts";

const { outDir, project } = useBuiltPackage();

const game = project({
  "dice.scene.json": { version: 1, plugins: ["./dice.ts"], input: { bet: ["KeyA"] }, entities: [] },
  "dice.ts": `
    import { definePlugin, defineResource, defineSystem, f32 } from "tickloom";
    export const Purse = defineResource("Purse", { coins: f32() });
    const roll = defineSystem({
      name: "roll",
      run(world) {
        world.resource(Purse).coins += world.input.axis("bet") * world.random.float();
        if (world.random.chance(0.3)) world.stop();
      },
    });
    export const dice = definePlugin({ name: "dice", resources: [Purse], update: [roll] });`,
  "environment.ts": `
    import { defineEnvironment } from "tickloom/io/environments";
    import { Purse } from "./dice.ts";
    export default defineEnvironment({
      scene: "./dice.scene.json",
      observation: { size: 1 },
      observe: (world, into) => into.fill(world.read(Purse).coins),
      actions: { choices: 4 },
      act(agent, [action]) {
        if (action === 2) throw new Error("No such bet.");
        if (action === 3) process.exit(7);
        agent.set("bet", action);
      },
      score: (world) => world.read(Purse).coins,
    });`,
});

/** Runs a trainer's program on the built package. It closes no batch, and must end all the same. */
async function printedBy(body: string) {
  const entry = JSON.stringify(pathToFileURL(join(outDir, "batch.js")).href);
  game.write("train.mjs", `import { openBatch } from ${entry};\n${body}`);
  const options = { cwd: game.folder, timeout: 150_000 };
  const { stdout } = await promisify(execFile)(process.execPath, ["train.mjs"], options);
  return stdout.trim().split("\n");
}

test("the number of workers changes nothing, and a worker's error or death is an error", async () => {
  const [here, onTwo, thrown, died, later, notOne] = await printedBy(`
    const failure = (work) => work.then(() => "no error", (error) => error.message);
    let batch;
    for (const workers of [0, 2]) {
      batch = await openBatch("environment.ts", { worlds: 5, seed: 10, workers });
      const seen = [];
      for (let step = 0; step < 20; step++) {
        await batch.step([1, 1, step % 2, 1, 1]);
        const { observations, finalObservations, rewards, terminated, seeds } = batch;
        seen.push([observations, finalObservations, rewards, terminated, seeds].join(" "));
      }
      console.log(JSON.stringify([[...batch.seeds], seen, (await batch.recording(4)).join()]));
    }
    await batch.reset(10);
    console.log(await failure(batch.step([0, 2, 0, 0, 2])));
    batch = await openBatch("environment.ts", { worlds: 2, workers: 1 });
    console.log(await failure(batch.step([0, 3])));
    console.log(await failure(batch.reset()));
    console.log(await failure(openBatch("dice.ts")));`);
  expect(onTwo).toBe(here);
  expect(Math.min(...JSON.parse(here)[0])).toBeGreaterThan(14);
  expect(thrown).toBe("World 1, with seed 11: No such bet.");
  expect(died).toBe("The worker of worlds 0 to 1 died: it ended with status 7.");
  expect(later).toBe(died);
  expect(notOne).toContain("dice.ts: its default export must come from defineEnvironment.");
});
