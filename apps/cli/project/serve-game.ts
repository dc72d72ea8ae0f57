import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { createServer, mergeConfig, normalizePath, type ServerOptions } from "vite";
import { workbench } from "../../vite/workbench.ts";
import { print } from "../output.ts";
import { projectConfig } from "./config.ts";

/** Serves the workbench until the process is interrupted. */
export async function serveGame(
  options: Pick<ServerOptions, "port" | "host" | "open">,
): Promise<void> {
  const project = await projectConfig("serve");
  const server = await createServer(
    mergeConfig(project, {
      clearScreen: false,
      // A port that was asked for by number is not swapped for another.
      server: { ...options, strictPort: options.port === undefined ? undefined : true },
      plugins: workbench({ entry: installedWorkbench() }),
    }),
  );
  await server.listen();
  print("The workbench is running. Stop it with Ctrl+C.\n");
  server.printUrls();
  await once(process, "SIGINT");
  await server.close();
}

/** The project's own copy, which shares its engine with the game. It is no entry of the package. */
function installedWorkbench(): string {
  const manifest = createRequire(resolve("package.json")).resolve("tickloom/package.json");
  return normalizePath(join(dirname(manifest), "dist/workbench.js"));
}
