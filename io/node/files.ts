import { createReadStream } from "node:fs";
import { mkdir, open, readdir, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { LARGEST_FILE } from "tickloom";

const MEBIBYTE = 1024 * 1024;

const PLAIN_WORDS: Readonly<Record<string, string>> = {
  ENOENT: "no such file",
  EISDIR: "it is a folder, not a file",
  ENOTDIR: "a part of its path is a file, not a folder",
  EEXIST: "a part of its path is a file, not a folder",
};

/** Runs file-system calls, and turns `ENOENT: …, open '…'` and its kin into a few plain words. */
export async function inPlainWords<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (thrown) {
    const { code = "", errno = 0 } = thrown as NodeJS.ErrnoException;
    const words = PLAIN_WORDS[code] ?? getSystemErrorMap().get(errno)?.[1];
    throw words === undefined ? thrown : new Error(`${words}.`, { cause: thrown });
  }
}

/** A file's bytes. One of more than `limit` bytes is refused before it is read whole. */
export function readFileWithin(path: string, limit = LARGEST_FILE): Promise<Uint8Array> {
  return inPlainWords(async () => {
    if ((await stat(path)).size <= limit) {
      // A pipe has no size, so the read is bounded too. `end` is inclusive.
      const bytes = await buffer(createReadStream(path, { end: limit }));
      if (bytes.length <= limit) return bytes;
    }
    throw new Error(`the file is larger than the limit of ${limit / MEBIBYTE} MiB.`);
  });
}

/** The names of all in a folder but its folders. */
export async function listFiles(folder: string): Promise<string[]> {
  const entries = await inPlainWords(() => readdir(folder, { withFileTypes: true }));
  return entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
}

/** Writes the whole file or, if anything fails, leaves what was there. Makes missing folders. */
export function writeFileAtomically(path: string, data: Uint8Array | string): Promise<void> {
  return inPlainWords(async () => {
    // Through a link, so that the link stays one.
    const target = await realpath(path).catch(() => path);
    const existing = await stat(target).catch(() => undefined);
    if (existing && !existing.isFile() && !existing.isDirectory()) {
      throw new Error("it is a device or a pipe, not a file.");
    }
    await mkdir(dirname(target), { recursive: true });
    const draft = join(dirname(target), `.${basename(target)}.${crypto.randomUUID()}`);
    const file = await open(draft, "wx", existing?.mode);
    try {
      await file.writeFile(data);
      await file.sync();
      await file.close();
      await rename(draft, target);
    } finally {
      await file.close();
      await rm(draft, { force: true });
    }
  });
}
