// Through the built package, as a trainer uses it: Vite loads each game's own code.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Random, readScene, resolvePath, type World } from "tickloom";
import { type Batch, createBatch, type Environment } from "tickloom/io/environments";
import { build } from "vite";
import battle from "../scenes/battle/environment.ts";
import football from "../scenes/football/environment.ts";
import maze from "../scenes/maze/environment.ts";
import pingpong from "../scenes/pingpong/environment.ts";
import drawnMaze from "./environments/drawn-maze.ts";
import { type Crowd, residentKilobytes } from "./environments/resident.ts";
import { collectGarbage, demandSame, heading, median, report, time } from "./harness.ts";
import { bundledHost } from "./host.ts";
import { loadRelease } from "./release.ts";

const WORLDS = 4096;
/** Ping-pong with a tick to each step, and with each action held for as long as a learner holds it. */
const ONE_TICK = "bench/environments/one-tick.ts";
const HELD_FOR = 4;
const WARM_UP = 12;
const ROUNDS = 15;
const SMALL_WORLD = { atMost: 100 };

// It runs itself again for each crowd.
if (process.argv[2]) {
  console.log(await residentKilobytes(JSON.parse(process.argv[2])));
  process.exit();
}

// Inside the repository, where the built package can find itself by name.
mkdirSync(".build", { recursive: true });
const outDir = mkdtempSync(resolve(".build", "package-"));
process.on("exit", () => rmSync(outDir, { recursive: true }));
await build({ configFile: "vite.package.config.ts", logLevel: "error", build: { outDir } });
const { openBatch }: typeof import("../apps/batch/index.ts") = await import(
  /* @vite-ignore */ pathToFileURL(join(outDir, "batch.js")).href
);

function chooseAtRandom({ spaces, actions, masks }: Batch, random: Random): void {
  const { actions: space, actionSize, maskSize } = spaces;
  for (let at = 0; at < actions.length; at++) {
    const part = at % actionSize;
    if ("low" in space) actions[at] = random.between(space.low[part], space.high[part]);
    else {
      do actions[at] = random.integer(0, maskSize - 1);
      while (!masks[at * maskSize + actions[at]]);
    }
  }
}

/** Gives a function that plays some steps at random, and gives their milliseconds for each world and step. */
function stepper(batch: Batch, steps = 1): () => Promise<number> {
  const random = new Random(1);
  return async () => {
    chooseAtRandom(batch, random);
    const start = performance.now();
    for (let step = 0; step < steps; step++) await batch.step();
    return (performance.now() - start) / steps / batch.worlds;
  };
}

/** The same play in one lone world of the release, which starts again whenever it is over. */
async function loneOnRelease(): Promise<() => number> {
  const release = await loadRelease();
  const engine = new release.tickloom.Engine(
    await release.readScene("scenes/pingpong/game.scene.json"),
  );
  const random = new Random(1);
  const play = () => {
    for (let tick = 0; tick < WORLDS; tick++) {
      if (tick % 32 === 0) engine.controls.tap("start");
      if (tick % HELD_FOR === 0) engine.controls.set("move", random.integer(-1, 1));
      engine.step();
    }
    demandSame("The release's ticks", [engine.tick % WORLDS], [0]);
  };
  return () => time(play) / WORLDS;
}

/** The contenders take turns, so that a busy moment slows all alike. */
async function medians(contenders: (() => number | Promise<number>)[]): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [index, contender] of contenders.entries()) {
      const taken = await contender();
      if (round >= 0) times[index].push(taken);
    }
  }
  return times.map(median);
}

heading("4,096 ping-pong worlds");
{
  const batches = [];
  for (const workers of [0, 1, 2])
    batches.push(await openBatch(ONE_TICK, { worlds: WORLDS, workers }));
  const steppers = batches.map((batch) => stepper(batch, HELD_FOR));
  const [release, here, one, two] = await medians([await loneOnRelease(), ...steppers]);
  for (const batch of batches)
    demandSame("Observations", batch.observations, batches[0].observations);
  report("a tick of one lone world on the release", release * 1000, "µs");
  report("a step of one tick, for each world", here * 1000, "µs");
  report("the step against the release's tick", here / release, "×", { atMost: 1 });
  report("two workers against one", one / two, "×", { atLeast: 1.7 });
  for (const batch of batches) await batch.close();
}

for (const [game, environment, worlds, file = `scenes/${game}/environment.ts`] of [
  ["pingpong", pingpong, 1024],
  ["football", football, 256],
  ["battle", battle, 1024],
  ["maze", maze, 256],
  ["maze with its art", drawnMaze, 128, "bench/environments/drawn-maze.ts"],
] as const) {
  heading(`${game}: ${worlds.toLocaleString("en")} worlds, played at random`);
  // So that the code and the scene are loaded and compiled before anything is counted.
  const first = await openBatch(file, { worlds: 16 });
  await medians([stepper(first)]);
  const { byteLength, state } = await sampleWorld(environment, file);
  const before = objectsAndBuffers();
  const batch = await openBatch(file, { worlds });
  const [here] = await medians([stepper(batch)]);
  const kilobytes = ((objectsAndBuffers() - before) / worlds + state.memory.wasmBytes) / 1000;
  const columns = byteLength / 1000;
  for (const done of [first, batch]) await done.close();
  const onWorkers = await openBatch(file, { worlds, workers: 2 });
  const [two] = await medians([stepper(onWorkers)]);
  await onWorkers.close();
  report("steps a second, on one thread", 1000 / here, "");
  report("steps a second, on two workers", 1000 / two, "");
  report("a world", kilobytes, "kB");
  report("a world, beyond its entities' columns", kilobytes - columns, "kB", SMALL_WORLD);
}

heading("with no capacity: a world's resident memory, beyond its entities' columns");
for (const crowd of [
  ["ten balls", "in a batch", 20_000],
  ["ten balls and a compiled system", "in a batch", 20_000],
  ["ten balls in a pool", "in a batch", 5000],
  ["ping-pong", "in a batch", 5000],
  ["ten balls", "as engines", 20_000],
  ["ten balls and a compiled system", "as engines", 20_000],
  ["ping-pong", "as engines", 2000],
] satisfies Crowd[]) {
  const again = [...process.execArgv, process.argv[1], JSON.stringify(crowd)];
  const kilobytes = Number(execFileSync(process.execPath, again, { encoding: "utf8" }));
  const [scene, driver, worlds] = crowd;
  report(`${scene}: ${worlds.toLocaleString("en")} ${driver}`, kilobytes, "kB", SMALL_WORLD);
}

/** A world like those of the batch, after as many steps. */
async function sampleWorld(environment: Environment, file: string): Promise<World> {
  const seen: World[] = [];
  const observe: Environment["observe"] = (world, ...rest) => {
    seen[0] = world;
    environment.observe(world, ...rest);
  };
  const scene = await readScene(resolvePath(file, environment.scene), bundledHost);
  await medians([stepper(await createBatch({ ...environment, observe }, scene))]);
  return seen[0];
}

/** Without WebAssembly's memories, which come in blocks for many worlds and are counted by the world. */
function objectsAndBuffers(): number {
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
