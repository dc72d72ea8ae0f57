import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import { FileError, messageOf, type SceneHost } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { readFileWithin, writeFileAtomically } from "../../io/node/files.ts";
import { enginePath } from "../../io/node/paths.ts";

/** The plugins and scenes in code that have been asked for, by the paths that the engine gave. */
export const importedPaths = new Set<string>();

export const host: SceneHost = {
  ...nodeHost,
  async importModule(path) {
    importedPaths.add(path);
    // Vite takes longer to load than most scenes take to run, so only a user's code brings it in.
    const { importUserModule } = await import("./user-modules.ts");
    return importUserModule(path);
  },
};

export function failure(path: string, action: string): (thrown: unknown) => never {
  return (thrown) => {
    const message = `cannot be ${action}: ${messageOf(thrown)}`;
    throw new FileError([{ file: enginePath(path), path: "", message }]);
  };
}

export function readUserFile(path: string, limit?: number): Promise<Uint8Array> {
  return readFileWithin(path, limit).catch(failure(path, "read"));
}

export function writeUserFile(path: string, data: Uint8Array | string): Promise<void> {
  return writeFileAtomically(path, data).catch(failure(path, "written"));
}

/** Refuses to write over a file that the command reads, which is a slip of the shell's completion. */
export async function demandNotAmong(
  output: string,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  const real = (path: string) => realpath(path).catch(() => resolve(path));
  const read = await Promise.all(inputs.flatMap((path) => (path === undefined ? [] : real(path))));
  if (!read.includes(await real(output))) return;
  failure(output, "written")("this command reads it. Choose another name.");
}
