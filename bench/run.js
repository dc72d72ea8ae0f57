// npm run bench [name...] runs bench/<name>.bench.ts, or all of them. It exits with 1 on a miss.
// With --publish, it writes the figures into docs/performance.md and the README.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build, runnerImport } from "vite";

const SUFFIX = ".bench.ts";
/** The exit status of a benchmark that ran to its end and missed a target. */
const MISSED = 3;
const root = fileURLToPath(new URL("..", import.meta.url));
/** Under node_modules, so that a bundle finds the packages that it leaves out. */
const scratch = join(root, "node_modules", ".cache");

/** Bundled as a game would be: a module runner reaches every import through a getter. */
function bundle(name, outDir) {
  return build({
    root,
    logLevel: "error",
    publicDir: false,
    ssr: { noExternal: ["tickloom"] },
    build: {
      ssr: join("bench", name + SUFFIX),
      outDir,
      // For the script that worker threads run.
      ssrEmitAssets: true,
      target: "node20",
      rolldownOptions: { output: { entryFileNames: "main.mjs", chunkFileNames: "[hash].mjs" } },
    },
  });
}

/** In a process of its own, so that no benchmark inherits another's heap or compiled code. */
async function measure(name) {
  console.log(`\n${name}`);
  const outDir = mkdtempSync(join(scratch, "bench-"));
  try {
    await bundle(name, outDir);
    const flags = ["--expose-gc", "--max-old-space-size=4096", join(outDir, "main.mjs")];
    const env = { ...process.env, BENCH_ROWS: join(outDir, "rows.jsonl") };
    const { status } = spawnSync(process.execPath, flags, { cwd: root, stdio: "inherit", env });
    const lines = readFileSync(env.BENCH_ROWS, "utf8").trim().split("\n");
    // One that stopped halfway may have done other work than its peer, so its rows count for nothing.
    const isWhole = status === 0 || status === MISSED;
    return {
      passed: status === 0,
      rows: isWhole ? lines.map((line) => JSON.parse(line)) : undefined,
    };
  } catch (error) {
    console.error(error.message);
    return { passed: false };
  } finally {
    rmSync(outDir, { recursive: true });
  }
}

const known = readdirSync(join(root, "bench"))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { publish: { type: "boolean" } },
});
const wanted = positionals.length > 0 ? positionals : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const machine = `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
console.log(machine);
mkdirSync(scratch, { recursive: true });
const failed = [];
const runs = {};
for (const name of wanted) {
  const { passed, rows } = await measure(name);
  if (!passed) failed.push(name);
  if (rows) runs[name] = { machine, rows };
}
if (values.publish) {
  const { module } = await runnerImport(join(root, "bench/results/publish.ts"));
  module.publish(runs);
}
console.log(failed.length ? `\nMissed or failed: ${failed.join(", ")}` : "\nEvery target is met.");
process.exitCode = failed.length ? 1 : 0;
