import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, defaultClientConditions, type Plugin, preview } from "vite";
import { gamePage } from "../../apps/cli/project/page.ts";
import { tickloom } from "../../apps/vite/index.ts";
import { kernelWorker } from "../../apps/vite/kernel-worker.ts";
import { readCatalogue } from "../../apps/workbench/catalogue.ts";
import { staticHost } from "../package/static-host.ts";

/** Builds a script of this folder into a page, to run before the game. */
export const spyOn = (script: string): Plugin => ({
  name: "spy",
  transform: {
    filter: { id: /io\/browser\/mount\.ts$/ },
    handler: (code) => `import ${JSON.stringify(join(import.meta.dirname, script))};${code}`,
  },
});
const spy = spyOn("spy.ts");

/** Builds and serves the gallery, and the starter under a strict content security policy. */
export async function serveSites() {
  mkdirSync(".build", { recursive: true });
  const scratch = mkdtempSync(resolve(".build", "other-browsers-"));

  const site = {
    logLevel: "error",
    build: { outDir: join(scratch, "site") },
    preview: { host: "127.0.0.1", port: 0 },
  } as const;
  await build({ ...site, plugins: [spy] });
  const gallery = await preview(site);

  const root = resolve("apps/starter");
  const file = "game.demo.json";
  const [demo] = readCatalogue({ [file]: readFileSync(join(root, file), "utf8") }).demos;
  await build({
    root,
    configFile: false,
    logLevel: "error",
    base: "./",
    resolve: { conditions: ["tickloom-source", ...defaultClientConditions] },
    build: { outDir: join(scratch, "starter"), assetsInlineLimit: 0 },
    plugins: [tickloom(), kernelWorker(), gamePage(root, demo), spy],
  });
  const starter = await staticHost(join(scratch, "starter"));

  return {
    urlOf: (game: string) =>
      game === "starter" ? starter.url : `${gallery.resolvedUrls.local[0]}?demo=${game}&paused`,
    async close() {
      starter.close();
      await gallery.close();
      rmSync(scratch, { recursive: true });
    },
  };
}
