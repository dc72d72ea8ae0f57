// What a player downloads of the game that `tickloom new` writes, beside Phaser with no game in it.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { globSync } from "tinyglobby";
import { build } from "vite";
import { report } from "./harness.ts";

/** The least that starts Phaser. It is one module, so a game that uses more of it gets no more. */
const PHASER_PAGE = `<!doctype html>
<script type="module">
  import { AUTO, Game } from "phaser";
  new Game({ type: AUTO });
</script>`;

/** Each file is compressed alone, as a host sends it. No page asks for the licences. */
function kilobytesIn(dist: string): number {
  const files = globSync(["**", "!licenses.md"], { cwd: dist, absolute: true });
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000;
}

function buildStarter(game: string): string {
  const npm = (cwd: string, ...args: string[]) => execFileSync("npm", args, { cwd });
  npm(".", "run", "cli", "--", "new", game);
  npm(game, "install", "--omit=dev", "--prefer-offline", "--no-audit");
  npm(game, "run", "build");
  return join(game, "dist");
}

async function buildPhaser(root: string): Promise<string> {
  mkdirSync(root);
  writeFileSync(join(root, "index.html"), PHASER_PAGE);
  const alias = { phaser: resolve("node_modules/phaser") };
  await build({ root, configFile: false, logLevel: "error", resolve: { alias } });
  return join(root, "dist");
}

const scratch = mkdtempSync(join(tmpdir(), "tickloom-download-"));
try {
  const starter = kilobytesIn(buildStarter(join(scratch, "game")));
  const phaser = kilobytesIn(await buildPhaser(join(scratch, "phaser")));
  report("the starter, with three.js and its art, gzipped", starter, "kB", { atMost: 200 });
  report("Phaser, with an empty game, gzipped", phaser, "kB");
  report("the starter over Phaser", starter / phaser, "×");
} finally {
  rmSync(scratch, { recursive: true });
}
