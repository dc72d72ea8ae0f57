import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll } from "vitest";

export interface Finished {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Builds the package for one test file, in a folder of its own that can reach node_modules. */
export function useBuiltPackage() {
  mkdirSync(".build", { recursive: true });
  const outDir = mkdtempSync(resolve(".build", "test-"));
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tickloom-cli-")));
  beforeAll(async () => {
    await build({ configFile: "vite.package.config.ts", logLevel: "error", build: { outDir } });
  }, 120_000);
  afterAll(() => {
    for (const folder of [outDir, scratch]) rmSync(folder, { recursive: true });
  });

  const program = join(outDir, "cli.js");
  const tickloomIn =
    (cwd: string) =>
    (...args: string[]) =>
      new Promise<Finished>((done) => {
        execFile(process.execPath, [program, ...args], { cwd }, (error, ...text) =>
          done({ status: error ? Number(error.code) : 0, stdout: text[0], stderr: text[1] }),
        );
      });

  /** A user's folder, outside the repository and with nothing installed. Objects become JSON. */
  function project(files: Record<string, string | object>) {
    const folder = mkdtempSync(join(scratch, "my gäme-"));
    const write = (path: string, content: string | object) => {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(
        join(folder, path),
        typeof content === "string" ? content : JSON.stringify(content),
      );
    };
    for (const [path, content] of Object.entries(files)) write(path, content);
    return { folder, write, tickloom: tickloomIn(folder) };
  }

  return { outDir, program, project, tickloom: tickloomIn(".") };
}
