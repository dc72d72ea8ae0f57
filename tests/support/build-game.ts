import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { type TickloomOptions, tickloom } from "tickloom/vite";
import { build, defaultClientConditions, type PluginOption, preview } from "vite";
import { gamePage } from "../../apps/cli/project/page.ts";
import { kernelWorker } from "../../apps/vite/kernel-worker.ts";
import { demoOfScene } from "../../apps/workbench/catalogue.ts";

/** A game for two, whose runners move by A and D. F ends it. */
export const TAG = { root: resolve("tests/support/tag"), scene: "game.scene.json" };

/** What `tickloom build` does, but with the engine from its sources. */
export function gameConfig(
  { root, scene },
  options: TickloomOptions = {},
  ...more: PluginOption[]
) {
  return {
    root,
    configFile: false,
    logLevel: "error",
    base: "./",
    resolve: { conditions: ["tickloom-source", ...defaultClientConditions] },
    plugins: [tickloom(options), kernelWorker(), gamePage(root, demoOfScene(scene)), more],
  } as const;
}

/** Builds the game of tag, and serves it as `vite preview` does. */
export async function serveTag(options: TickloomOptions = {}, ...more: PluginOption[]) {
  mkdirSync(".build", { recursive: true });
  const outDir = mkdtempSync(join(resolve(".build"), "tag-"));
  const config = () => ({
    ...gameConfig(TAG, options, more),
    build: { outDir, emptyOutDir: false },
  });
  await build(config());
  const server = await preview({ ...config(), preview: { host: "127.0.0.1", port: 0 } });
  return {
    url: server.resolvedUrls.local[0],
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
