// npm run learn teaches a network ping-pong, and writes the weights that the gallery plays with.
import { join } from "node:path";
// The built package, whose worlds step faster than those of its sources.
import { openBatch } from "tickloom/batch";
import { runFromSource } from "../cli/run-from-source.js";

const { learn } = await runFromSource(join(import.meta.dirname, "pingpong.ts"));
await learn((worlds) => openBatch("scenes/pingpong/environment.ts", { worlds, workers: 2 }));
