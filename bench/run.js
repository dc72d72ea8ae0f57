// npm run bench [name...] runs bench/<name>.bench.ts, or all of them. It exits with 1 on a miss.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const SUFFIX = ".bench.ts";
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
async function passes(name) {
  console.log(`\n${name}`);
  const outDir = mkdtempSync(join(scratch, "bench-"));
  try {
    await bundle(name, outDir);
    const flags = ["--expose-gc", "--max-old-space-size=4096", join(outDir, "main.mjs")];
    return spawnSync(process.execPath, flags, { cwd: root, stdio: "inherit" }).status === 0;
  } catch (error) {
    console.error(error.message);
    return false;
  } finally {
    rmSync(outDir, { recursive: true });
  }
}

const known = readdirSync(join(root, "bench"))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
mkdirSync(scratch, { recursive: true });
const failed = [];
for (const name of wanted) {
  if (!(await passes(name))) failed.push(name);
}
console.log(failed.length ? `\nMissed or failed: ${failed.join(", ")}` : "\nEvery target is met.");
process.exitCode = failed.length ? 1 : 0;
