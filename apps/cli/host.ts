import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { FileError, messageOf, type SceneHost } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { readFileWithin, writeFileAtomically } from "../../io/node/files.ts";
import { enginePath } from "../../io/node/paths.ts";
import { userFiles } from "./user-code.ts";

/** Scenes, code, maps, pictures, sounds and pages. */
const SOURCE_EXTENSIONS =
  /\.(jsonc?|[cm]?[jt]sx?|t[ms][xj]|png|jpe?g|webp|svg|wav|ogg|mp3|html|css)$/i;
/** In bytes. */
const MARK_WITHIN = 256;

/** Every file that this command has asked for, apart from what modules import. */
const readPaths = new Set<string>();

/** The plugins and scenes in code that have been asked for, by the paths that the engine gave. */
export const importedPaths = new Set<string>();

export const host: SceneHost = {
  ...nodeHost,
  readFile(path) {
    readPaths.add(path);
    return readFileWithin(path);
  },
  async importModule(path) {
    readPaths.add(path);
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

/** For a file that a command reads in its own way, so that it is not written over. */
export function noteAsRead(path: string): void {
  readPaths.add(path);
}

export function readUserFile(path: string, limit?: number): Promise<Uint8Array> {
  readPaths.add(path);
  return readFileWithin(path, limit).catch(failure(path, "read"));
}

/** Never over a file that this command has read. */
export async function writeUserFile(path: string, data: Uint8Array | string): Promise<void> {
  await demandNotAmong(path);
  await writeFileAtomically(path, data).catch(failure(path, "written"));
}

/**
 * Refuses to write over a file that the command has read, which is a slip of the shell's completion.
 * Writing checks this anyway; a long command also asks first, so as not to work in vain.
 */
export async function demandNotAmong(output: string): Promise<void> {
  const target = await identityOf(output);
  if (target === undefined) return;
  // Vite's name for a file can have a query, as in `flock.as.ts?kernel`.
  const modules = [...userFiles].flatMap((id) => [id, id.split("?")[0]]);
  const paths = [...readPaths, ...modules];
  if (!(await Promise.all(paths.map(identityOf))).includes(target)) return;
  failure(output, "written")("this command reads it. Choose another name.");
}

/**
 * Refuses to replace what looks like a part of a game, such as a level that this run never reached,
 * unless it is an earlier `kind` of the command's own, which has `mark` near its start.
 */
export async function demandNotSource(output: string, kind: string, mark: string): Promise<void> {
  if (!SOURCE_EXTENSIONS.test(output)) return;
  const found = await stat(output).catch(() => undefined);
  if (!found?.isFile() || found.size === 0) return;
  const start = await text(createReadStream(output, { end: MARK_WITHIN })).catch(() => "");
  if (start.includes(mark)) return;
  failure(output, "written")(`it exists, and is not a ${kind}. Choose another name, or remove it.`);
}

/** The same through any link, and in any case where the disk ignores case. */
async function identityOf(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => undefined);
  return found && `${found.dev} ${found.ino}`;
}
