// A sweep through a queue beside the same sweep on threads, on the same cores. The server and the runner
// share those cores with the worker. Both sides are the built command line, timed from start to exit.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { Worker } from "bullmq";
import { Redis } from "ioredis";
import { build } from "vite";
import {
  answersOf,
  callsOf,
  type Delivery,
  type Order,
  PREFIX,
  QUEUE_VERSION,
} from "../apps/cli/seeds/queue/protocol.ts";
import { type RedisServer, startRedis } from "../tests/support/redis.ts";
import { heading, median, report } from "./harness.ts";

const SCENE = "scenes/football/match.scene.json";
/** In ms. */
const RUN_TIME = 50;
const THREADS = availableParallelism();
const RUNS = 400 * THREADS;
const ROUNDS = 3;
/** The threads that the stand-in claims, and the runs that it answers. */
const CROWD = 256;
const FLOOD_RUNS = 200_000;

// Not under node_modules, where the build could not find its own package.json.
mkdirSync(".build", { recursive: true });
const outDir = mkdtempSync(resolve(".build", "queue-"));

const tickloom = (...args: string[]) => spawn(process.execPath, [join(outDir, "cli.js"), ...args]);

/** Times are in ms. `pace` leaves out the first half, in which threads start and code is compiled. */
async function sweep(ticks: number, runs: number, ...options: string[]) {
  const start = performance.now();
  const child = tickloom("run", SCENE, `--ticks=${ticks}`, `--seeds=1..${runs}`, ...options);
  child.stderr.pipe(process.stderr);
  const hash = createHash("sha256");
  let lines = 0;
  let firstLine = "";
  let half = { lines, time: start };
  child.stdout.on("data", (chunk: Buffer) => {
    hash.update(chunk);
    if (lines === 0) firstLine += chunk.toString().split("\n")[0];
    lines += chunk.toString("latin1").split("\n").length - 1;
    if (lines <= runs / 2) half = { lines, time: performance.now() };
  });
  const [status] = await once(child, "close");
  if (status !== 0 || lines !== runs) throw new Error(`A sweep gave ${lines} lines of ${runs}.`);
  const end = performance.now();
  const pace = (THREADS * (end - half.time)) / (runs - half.lines);
  return { time: end - start, pace, firstLine, digest: hash.digest("hex") };
}

/** The ticks of a match that take `RUN_TIME` here. */
async function calibrate(): Promise<number> {
  let ticks = 2000;
  for (let attempt = 0; attempt < 2; attempt++) {
    ticks = Math.round((ticks * RUN_TIME) / (await sweep(ticks, RUNS / 4)).pace);
  }
  return ticks;
}

/** Totals since the server started. */
async function usageOf(redis: RedisServer) {
  const info = await redis.ask((it) => it.info("everything"));
  const read = (name: string) => Number(RegExp(`^${name}([\\d.]+)`, "m").exec(info)?.[1] ?? 0);
  return {
    time: 1000 * (read("used_cpu_user:") + read("used_cpu_sys:")),
    bytes: read("total_net_input_bytes:") + read("total_net_output_bytes:"),
    // BullMQ counts each job that is added with INCR, and nothing else here uses that command.
    jobs: read("cmdstat_incr:calls="),
    memory: read("used_memory:"),
    peak: read("used_memory_peak:"),
  };
}

/** Gives one of the lines. */
async function compare(redis: RedisServer, ticks: number): Promise<string> {
  const queue = `--queue=${redis.url}`;
  const worker = tickloom("worker", queue);
  try {
    await once(worker.stderr, "data");
    const rounds: Record<"local" | "queued", Awaited<ReturnType<typeof sweep>>>[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const local = await sweep(ticks, RUNS);
      const queued = await sweep(ticks, RUNS, queue);
      if (queued.digest !== local.digest) throw new Error("The queue's lines differ.");
      rounds.push({ local, queued });
    }
    const typical = (figure: (round: (typeof rounds)[number]) => number) =>
      median(rounds.map(figure));

    heading(`${RUNS} runs of football, on ${THREADS} threads`);
    report(
      "a run",
      typical(({ local }) => local.pace),
      "ms",
    );
    report("a line", rounds[0].local.firstLine.length / 1000, "kB");
    report(
      "on one machine",
      typical(({ local }) => local.time / 1000),
      "s",
    );
    report(
      "through the queue",
      typical(({ queued }) => queued.time / 1000),
      "s",
    );
    const ratio = typical(({ local, queued }) => queued.time / local.time);
    report("through the queue, over one machine", ratio, "×", { atMost: 1.15 });
    return rounds[0].local.firstLine;
  } finally {
    worker.kill();
    await once(worker, "close");
  }
}

/** The real runner and server, with a stand-in for many workers that answers at once with a real line. */
async function flood(redis: RedisServer, ticks: number, line: string): Promise<void> {
  const connection = new Redis(redis.url, { maxRetriesPerRequest: null });
  const listener = connection.duplicate();
  let standIn: Worker<Order, Delivery> | undefined;
  const rest = line.slice(line.indexOf(","));
  const answer = async ({ data: { runs } }: { data: Order }): Promise<Delivery> => ({
    version: QUEUE_VERSION,
    results: runs.map((run) => ({ ...run, line: `{"seed":${run.seed}${rest}`, warnings: [] })),
    time: runs.length * RUN_TIME,
  });
  listener.on("message", (_, call) => {
    const { sweep } = JSON.parse(call);
    const options = { connection, prefix: PREFIX, concurrency: CROWD, skipStalledCheck: true };
    standIn ??= new Worker(sweep, answer, options);
    const presence = { version: QUEUE_VERSION, worker: "stand-in", threads: CROWD };
    void connection.publish(answersOf(sweep), JSON.stringify(presence));
  });
  try {
    await listener.subscribe(callsOf(0));
    const before = await usageOf(redis);
    const { pace } = await sweep(ticks, FLOOD_RUNS, `--queue=${redis.url}`);
    const after = await usageOf(redis);
    const used = (key: keyof typeof after) => after[key] - before[key];

    heading(`the server, under a stand-in for ${CROWD} threads that answers at once`);
    report("runs in a job", FLOOD_RUNS / used("jobs"), "runs");
    report("processor time for a job", used("time") / used("jobs"), "ms");
    report("traffic for a run", used("bytes") / FLOOD_RUNS / 1000, "kB");
    report("most memory, for each thread", (after.peak - before.memory) / CROWD / 1000, "kB");
    report(
      "threads that would fill its core, on paper",
      (FLOOD_RUNS * RUN_TIME) / used("time"),
      "",
    );
    report("threads whose lines this runner kept up with", (THREADS * RUN_TIME) / pace, "");
  } finally {
    await standIn?.close();
    for (const client of [connection, listener]) client.disconnect();
  }
}

const redis = await startRedis();
try {
  await build({ configFile: "vite.package.config.ts", logLevel: "error", build: { outDir } });
  const ticks = await calibrate();
  await flood(redis, ticks, await compare(redis, ticks));
} finally {
  await redis.stop();
  rmSync(outDir, { recursive: true });
}
