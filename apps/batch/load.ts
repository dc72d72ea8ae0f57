import { FileError, messageOf, readScene, resolvePath, type Scene } from "tickloom";
import type { Environment } from "tickloom/io/environments";
import { enginePath } from "../../io/node/paths.ts";
import { host } from "../cli/host.ts";

/** Imports an environment as the command line imports a plugin, and reads its scene. */
export async function loadEnvironment(
  file: string,
): Promise<{ environment: Environment; scene: Scene }> {
  const path = enginePath(file);
  const refusal = (message: string) => new FileError([{ file: path, path: "", message }]);
  const module = await host.importModule?.(path).catch((thrown) => {
    throw refusal(`cannot be loaded: ${messageOf(thrown)}`);
  });
  const environment = (module as { default?: Environment }).default;
  if (environment?.kind !== "environment") {
    throw refusal("its default export must come from defineEnvironment.");
  }
  return { environment, scene: await readScene(resolvePath(path, environment.scene), host) };
}
