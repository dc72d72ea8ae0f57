import { FileError, messageOf, type SceneHost } from "tickloom";
import { type InputScript, parseInputScript } from "tickloom/io/headless";
import { enginePath, nodeHost, readFileWithin, writeFileAtomically } from "tickloom/io/node";

export const host: SceneHost = {
  ...nodeHost,
  // Vite takes longer to load than most scenes take to run, so only a user's code brings it in.
  importModule: async (path) => (await import("./user-modules.ts")).importUserModule(path),
};

function failure(path: string, action: string): (thrown: unknown) => never {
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

export async function readScript(path: string | undefined): Promise<InputScript | undefined> {
  if (path === undefined) return undefined;
  return parseInputScript(enginePath(path), await readUserFile(path));
}
