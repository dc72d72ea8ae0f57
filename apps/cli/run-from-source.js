import { join } from "node:path";
import { createRunnableDevEnvironment, resolveConfig } from "vite";

/** Imports one of the repository's TypeScript files, with no build. */
export async function runFromSource(file) {
  const config = await resolveConfig({ root: join(import.meta.dirname, "../..") }, "serve");
  const sources = createRunnableDevEnvironment("ssr", config, {
    hot: false,
    runnerOptions: { hmr: false },
  });
  await sources.init();
  return sources.runner.import(file);
}
