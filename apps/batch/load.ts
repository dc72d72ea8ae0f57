import { FileError, messageOf, readScene, resolvePath, type Scene } from "tickloom";
import type { Environment } from "tickloom/io/environments";
import { isEnvironment } from "../../io/environments/environment.ts";
import { readFileWithin } from "../../io/node/files.ts";
import { enginePath } from "../../io/node/paths.ts";
import { host } from "../cli/host.ts";

const MODULE = /\.[cm]?[jt]sx?$/i;
const SCENE = /\.scene\.\w+$/i;
const WANTED =
  "Give a TypeScript or JavaScript file whose default export comes from defineEnvironment.";
const IS_SCENE = `it is a scene, not an environment. ${WANTED} Its "scene" can be this file.`;

/** Imports an environment as the command line imports a plugin, and reads its scene. */
export async function loadEnvironment(
  file: string,
): Promise<{ environment: Environment; scene: Scene }> {
  if (typeof file !== "string" || file === "") {
    throw new TypeError(
      "An environment is given as the path of its file, such as game/environment.ts.",
    );
  }
  const path = enginePath(file);
  const refusal = (message: string) => new FileError([{ file: path, path: "", message }]);
  await readFileWithin(path).catch((thrown) => {
    throw refusal(`cannot be loaded: ${messageOf(thrown)} ${WANTED}`);
  });
  if (SCENE.test(path) && !MODULE.test(path)) throw refusal(IS_SCENE);
  if (!MODULE.test(path)) throw refusal(`it is not a file of code. ${WANTED}`);
  const module = (await host.importModule?.(path).catch((thrown) => {
    throw refusal(`cannot be loaded: ${messageOf(thrown)}`);
  })) as Record<string, unknown>;
  const environment = module.default;
  if (!isEnvironment(environment)) throw refusal(SCENE.test(path) ? IS_SCENE : whyNot(module));
  return { environment, scene: await readScene(resolvePath(path, environment.scene), host) };
}

function whyNot(module: Record<string, unknown>): string {
  const rule = "its default export must come from defineEnvironment.";
  const name = Object.keys(module).find((name) => isEnvironment(module[name]));
  if (name !== undefined) return `${rule} Add "export default ${name};".`;
  return module.default === undefined ? `${rule} It has no default export.` : rule;
}
