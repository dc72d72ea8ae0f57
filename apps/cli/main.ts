#!/usr/bin/env node
import { parentPort, workerData } from "node:worker_threads";
import { tell } from "./output.ts";
import { runCommandLine } from "./program.ts";
import { serveSeeds } from "./seeds/worker.ts";

function main(): void {
  process.once("beforeExit", () => {
    tell("The command cannot finish: a plugin awaits a promise that nothing will ever settle.");
    process.exitCode = 1;
  });
  // No top-level await: a chunk that is loaded later may import this one, and would wait forever.
  // A plugin may have left a timer running, so the process is ended.
  runCommandLine(process.argv.slice(2)).then((status) => process.exit(status));
}

if (parentPort) serveSeeds(parentPort, workerData);
else main();
