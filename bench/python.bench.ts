// Both sides run the built package. `npm run test:python` installs the Python that this needs.
import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { demandSame, heading, median, report } from "./harness.ts";

const PYTHON = ".build/python/bin/python";
const ENVIRONMENT = "scenes/pingpong/environment.ts";
const WARM_UP_ROUNDS = 3;
const ROUNDS = 9;

if (!existsSync(PYTHON)) throw new Error(`There is no ${PYTHON}. Run npm run test:python first.`);
execFileSync("npm", ["run", "--silent", "build", "--", "--logLevel", "error"]);
const { openBatch }: typeof import("tickloom/batch") = await import(
  /* @vite-ignore */ pathToFileURL(resolve("dist/batch.js")).href
);

/** Milliseconds a step, from Node and from Python, which take turns at `steps` steps. */
async function compare(worlds: number, workers: number, steps: number) {
  const args = ["bench/python/timed_steps.py", ENVIRONMENT, worlds, workers, steps].map(String);
  const python = spawn(PYTHON, ["-B", ...args], {
    env: { ...process.env, PYTHONPATH: "python/src" },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(python.stdout)[Symbol.asyncIterator]();
  const batch = await openBatch(ENVIRONMENT, { worlds, workers, seed: 0 });
  const choices = [0, 1, 2].map((shift) => batch.actions.map((_, world) => (world + shift) % 3));

  const rounds: { node: number; python: number }[] = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    python.stdin.write("\n");
    const answer = await answers.next();
    if (answer.done) throw new Error("Python has ended.");
    const [taken, observations]: [number, number[]] = JSON.parse(answer.value);

    const start = performance.now();
    for (let step = 0; step < steps; step++) await batch.step(choices[step % 3]);
    if (round >= 0) rounds.push({ node: performance.now() - start, python: taken });
    demandSame("Observations", batch.observations, observations);
  }
  python.stdin.end();
  await batch.close();
  return {
    step: median(rounds.map(({ python }) => python)) / steps,
    ratio: median(rounds.map(({ node, python }) => python / node)),
  };
}

for (const [worlds, workers, steps] of [
  [4096, 0, 2],
  [4096, 2, 2],
  [256, 0, 20],
  [1, 0, 1000],
]) {
  heading(`${worlds.toLocaleString("en")} of ping-pong's worlds, on ${workers || "no"} workers`);
  const { step, ratio } = await compare(worlds, workers, steps);
  report("from Python: steps of a world a second", (1000 * worlds) / step, "");
  // A lone world is no batch. Its row shows what a trip through the pipes costs.
  report("time from Python against Node", ratio, "×", worlds > 1 ? { atMost: 1.3 } : undefined);
}
