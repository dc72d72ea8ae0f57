import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build, createServer, normalizePath, type Plugin, preview } from "vite";
import { slimThree } from "../../apps/vite/slim-three.ts";
import { ISOLATION } from "../support/chromium.ts";

const BUILT_PAGES = ["index.html", "tests/browser/render.html", "tests/browser/audio.html"];

/** Either of these would keep all of three.js in the build, so their tests run from source. */
const STAND_INS = {
  "/scenes/examples/view/three-objects.ts": "export default () => {};",
  "/io/render/features/three-objects/index.ts": `export const create = () => ({});
    export { threeObjects as plugin } from "tickloom/systems/three-objects";`,
};

const withoutThreeObjects: Plugin = {
  name: "without-three-objects",
  load: (id) => Object.entries(STAND_INS).find(([file]) => id.endsWith(file))?.[1],
};

/** Vitest's global setup: the servers that the test files share. */
export default async function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "tickloom-browser-"));
  const fromSource = async (name: string, headers = {}) => {
    const server = { port: 0, hmr: false, watch: null, headers };
    const cacheDir = join(scratch, name);
    return (await createServer({ cacheDir, logLevel: "error", server })).listen();
  };
  const site = {
    logLevel: "error",
    appType: "mpa",
    build: {
      outDir: join(scratch, "site"),
      assetsDir: "bundle",
      rolldownOptions: { input: BUILT_PAGES },
    },
    preview: { port: 0 },
  } as const;
  // So that every picture is drawn by as little of three.js as a game's build holds.
  await build({
    ...site,
    plugins: [withoutThreeObjects, slimThree(normalizePath(resolve("io/render")))],
  });
  const servers = {
    built: await preview(site),
    source: await fromSource("source"),
    isolated: await fromSource("isolated", ISOLATION),
  };
  for (const [name, server] of Object.entries(servers))
    provide(name, server.resolvedUrls?.local[0]);
  return async () => {
    await Promise.all(Object.values(servers).map((server) => server.close()));
    rmSync(scratch, { recursive: true, force: true });
  };
}
