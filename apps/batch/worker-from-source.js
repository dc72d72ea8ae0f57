// Runs worker.ts from the sources, with no build.
import { join } from "node:path";
import { runFromSource } from "../cli/run-from-source.js";

await runFromSource(join(import.meta.dirname, "worker.ts"));
