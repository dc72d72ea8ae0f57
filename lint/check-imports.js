// Holds the current folder to the rules in imports.ts, which Node 20 cannot load by itself.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

const { module } = await runnerImport(fileURLToPath(new URL("imports.ts", import.meta.url)));
const problems = module.importProblems(process.cwd());
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
