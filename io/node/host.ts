import { realpath } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { SceneHost } from "tickloom";
import { builtInPlugins } from "tickloom/systems/built-in";
import { inPlainWords, listFiles, readFileWithin } from "./files.ts";
import { isInside, isOnNetwork } from "./paths.ts";

/** Node's codes for TypeScript that it cannot run: any at all, or what needs more than stripping. */
const NEEDS_COMPILER = [
  "ERR_UNKNOWN_FILE_EXTENSION",
  "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX",
  "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING",
];

/** Reads scenes from disk, by paths from the working directory. */
export const nodeHost: SceneHost = {
  ...builtInPlugins,
  readFile: (path) => readFileWithin(path),
  listFolder: listFiles,
  importModule: (path) =>
    import(/* @vite-ignore */ pathToFileURL(path).href).catch((thrown) => explain(thrown, path)),
};

async function explain(thrown: NodeJS.ErrnoException, path: string): Promise<never> {
  // Of a missing file, Node would say that Tickloom's own code wants it.
  await inPlainWords(() => realpath(path));
  if (!NEEDS_COMPILER.includes(thrown?.code ?? "")) throw thrown;
  throw new Error(
    `${thrown.message}. Plain Node ${process.versions.node} cannot run this file: use "tickloom run" or Vitest, or compile it and name the .js file.`,
    { cause: thrown },
  );
}

/**
 * A host for opening recordings and saves. Such a file names the plugins that it needs and may come
 * from anyone, so only code inside `project` is imported, wherever links lead. Nor can it reach
 * another computer, to which Windows would give the user's credentials.
 */
export function projectHost(host: SceneHost = nodeHost, project = "."): SceneHost {
  const importModule = host.importModule?.bind(host);
  const readFile = host.readFile?.bind(host);
  const listFolder = host.listFolder?.bind(host);
  const demandNearby = (path: string) => {
    if (!isOnNetwork(path) || isInside(project, path)) return;
    throw new Error(
      `${path} is on another computer, outside the project. A recording or a save reads nothing from there.`,
    );
  };
  return {
    ...host,
    readFile:
      readFile &&
      (async (path) => {
        demandNearby(path);
        return readFile(path);
      }),
    listFolder:
      listFolder &&
      (async (path) => {
        demandNearby(path);
        return listFolder(path);
      }),
    importModule:
      importModule &&
      (async (path) => {
        demandNearby(path);
        const root = await realpath(project);
        const file = await inPlainWords(() => realpath(path));
        if (isInside(root, file)) return importModule(file);
        throw new Error(
          `${file} is outside the project, ${root}. A recording or a save loads no code from there. Run this from the folder that holds the game.`,
        );
      }),
  };
}
