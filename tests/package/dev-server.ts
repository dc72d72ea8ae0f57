import { spawn } from "node:child_process";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished } from "vitest";
import { env, starter } from "./installed.ts";

export const eventually = <Value>(read: () => Value) => expect.poll(read);

/** Runs `tickloom dev` in a folder until the test ends. */
export async function serve(game: string) {
  const cli = join(await starter("tarball"), "node_modules/.bin/tickloom");
  const server = spawn(cli, ["dev", "--port", "0"], { cwd: game, env });
  onTestFinished(() => void server.kill());
  let output = "";
  for (const stream of [server.stdout, server.stderr]) {
    stream.on("data", (text) => {
      output += stripVTControlCharacters(`${text}`);
    });
  }
  await eventually(() => output).toMatch(/http:\S+\n/);
  return { cli, server, url: new URL(/http:\S+/.exec(output)[0]) };
}
