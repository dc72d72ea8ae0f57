// Runs the command line from the sources, with no build: `npm run -s cli -- check my.scene.json`.
import { join } from "node:path";
import { createRunnableDevEnvironment, resolveConfig } from "vite";

const config = await resolveConfig({ root: join(import.meta.dirname, "../..") }, "serve");
const sources = createRunnableDevEnvironment("ssr", config, {
  hot: false,
  runnerOptions: { hmr: false },
});
await sources.init();
await sources.runner.import(join(import.meta.dirname, "main.ts"));
