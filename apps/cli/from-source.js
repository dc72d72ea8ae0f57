// Runs the command line from the sources, with no build: `npm run -s cli -- check my.scene.json`.
import { join } from "node:path";
import { runFromSource } from "./run-from-source.js";

await runFromSource(join(import.meta.dirname, "main.ts"));
