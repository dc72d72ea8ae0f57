import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { globSync } from "tinyglobby";
import { inject, onTestFinished } from "vitest";
import { version } from "../../package.json" with { type: "json" };

export const scratch: string = inject("scratch");

/** A user's shell: none of what npm and Vitest set for this process, and no network if it can be helped. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_(registry|cache)$)|VITEST|(NODE_ENV|INIT_CWD|TEST|MODE|DEV|PROD|SSR|BASE_URL)$)/.test(
          name,
        ),
    ),
  ),
  PATH: process.env.PATH?.replace(/[^:]*node_modules[^:]*:/g, ""),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
};

export function attempt(cwd: string, program: string, ...args: string[]) {
  return new Promise<{ status: number; output: string }>((done) => {
    execFile(program, args, { cwd, env }, (error, ...text) =>
      done({
        status: error ? Number(error.code) : 0,
        output: stripVTControlCharacters(text.join("")),
      }),
    );
  });
}

export async function run(cwd: string, program: string, ...args: string[]) {
  const { status, output } = await attempt(cwd, program, ...args);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed in ${cwd}:\n${output}`);
  return output;
}

export function write(folder: string, files: Record<string, string | object>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isData = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(folder, path), isData ? content : JSON.stringify(content));
  }
}

/** Every file under a folder, by path. */
export function readAll(folder: string): Record<string, string> {
  const paths = globSync("**", { cwd: folder, dot: true }).sort();
  return Object.fromEntries(
    paths.map((path) => [path, readFileSync(join(folder, path), "latin1")]),
  );
}

/** Makes a folder once for all the test files. */
async function once(name: string, make: (folder: string) => Promise<unknown>) {
  const folder = join(scratch, name);
  if (!existsSync(`${folder}.made`)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    await make(folder);
    writeFileSync(`${folder}.made`, "");
  }
  return folder;
}

/** The working tree as a repository of its own, so that uncommitted work is tested too. */
export function checkout() {
  return once("checkout", async (folder) => {
    const ignore = ["{.git,.build,node_modules,dist,coverage}/**"];
    for (const path of globSync("**", { dot: true, ignore })) cpSync(path, join(folder, path));
    await run(folder, "git", "init");
    await run(folder, "git", "add", ".");
    const author = ["user.name=test", "user.email=test@localhost", "commit.gpgsign=false"];
    await run(
      folder,
      "git",
      ...author.flatMap((setting) => ["-c", setting]),
      "commit",
      "-qm",
      "All",
    );
    symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  });
}

export async function tarball() {
  const pack = async (folder) => run(await checkout(), "npm", "pack", "--pack-destination", folder);
  return join(await once("packed", pack), `tickloom-${version}.tgz`);
}

const SOURCES = {
  tarball,
  git: async () => `git+${pathToFileURL(await checkout())}`,
};

/** A new game, installed, made by a Tickloom that was itself installed from `source` and is now gone. */
export function starter(source: keyof typeof SOURCES) {
  return once(`My gäme from ${source}`, async (game) => {
    const tool = mkdtempSync(join(scratch, "tool-"));
    write(tool, { "package.json": {} });
    await run(tool, "npm", "install", await SOURCES[source]());
    await run(tool, "npx", "--no", "tickloom", "new", game);
    rmSync(tool, { recursive: true });
    await run(game, "npm", "install");
  });
}

/** Another project, which finds its packages in the starter's folder above it. */
export async function project(files: Record<string, string | object>) {
  const game = await starter("tarball");
  const folder = mkdtempSync(join(game, ".project-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  write(folder, { "package.json": { type: "module" }, ...files });
  const bin =
    (name: string) =>
    (...args: string[]) =>
      attempt(folder, join(game, "node_modules/.bin", name), ...args);
  return { folder, dist: join(folder, "dist"), tickloom: bin("tickloom"), bin };
}

/** The text of a build's scripts. */
export function scriptsIn(dist: string): string {
  const scripts = readdirSync(join(dist, "assets")).filter((name) => name.endsWith(".js"));
  return scripts.map((name) => readFileSync(join(dist, "assets", name), "utf8")).join("\n");
}
