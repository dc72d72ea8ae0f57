import { lstat, mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { FileError, readSceneSchema } from "tickloom";
import { inPlainWords } from "../../../io/node/files.ts";
import { enginePath } from "../../../io/node/paths.ts";
import { failure, host } from "../host.ts";
import { print } from "../output.ts";
import { packSelf } from "./own-package.ts";
import { SCENE, SCHEMA, starterFiles, TARBALL } from "./starter-files.ts";

export async function startGame(folder: string): Promise<void> {
  const files = starterFiles(packageName(basename(resolve(folder))));
  await demandFree(folder, [...Object.keys(files), TARBALL, SCHEMA]);
  const tarball = await packSelf();
  for (const [path, text] of Object.entries(files)) await create(join(folder, path), text);
  await create(join(folder, TARBALL), tarball);
  const schema = await readSceneSchema(host, enginePath(join(folder, SCENE)));
  await create(join(folder, SCHEMA), `${JSON.stringify(schema)}\n`);
  print(`Made a game in ${resolve(folder)}. In that folder, run:\n\n  npm install\n  npm start`);
}

/** What npm takes for a name, as near as can be to the folder's. */
export function packageName(folder: string): string {
  const words = folder
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const name = words?.join("-").slice(0, 100) ?? "game";
  // A package cannot depend on one of its own name.
  return /^(tickloom|three|zod|typescript|vite|vitest)$/.test(name) ? `${name}-game` : name;
}

/** Before anything is written, so that a refusal leaves the folder as it was. */
async function demandFree(folder: string, paths: readonly string[]): Promise<void> {
  const taken = await Promise.all(paths.map((path) => obstacleTo(join(folder, path))));
  const files = [...new Set(taken)].filter((file) => file !== undefined);
  if (files.length === 0) return;
  const message = "is in the way, so nothing was written. Move it, or choose another folder.";
  throw new FileError(files.map((file) => ({ file: enginePath(file), path: "", message })));
}

/** The path itself if it exists, or a file where one of its folders should be. */
async function obstacleTo(path: string): Promise<string | undefined> {
  return lstat(path).then(
    () => path,
    ({ code }) => (code === "ENOTDIR" ? obstacleTo(dirname(path)) : undefined),
  );
}

function create(path: string, data: string | Uint8Array): Promise<void> {
  return inPlainWords(async () => {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, data, { flag: "wx" });
  }).catch(failure(path, "written"));
}
