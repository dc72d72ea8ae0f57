import { Command } from "commander";
import { FileError, type Problem, readScene } from "tickloom";
import { enginePath } from "../../../io/node/paths.ts";
import { readFragments } from "../fragments.ts";
import { host } from "../host.ts";
import { jsonOption } from "../options.ts";
import { print, printJson, tell } from "../output.ts";

export function checkCommand(): Command {
  return new Command("check")
    .description("validates scenes, and reports every problem in each")
    .argument("<scenes...>", "*.scene.json or *.scene.ts files")
    .addOption(jsonOption())
    .action(check);
}

async function check(scenes: string[], { json }: { readonly json?: boolean }): Promise<void> {
  const files = scenes.map(enginePath);
  const problems: Problem[] = [];
  for (const file of files) {
    try {
      const scene = await readScene(file, host);
      for (const warning of await readFragments(scene, host)) tell(warning);
      if (!json) print(`${file}: ok`);
    } catch (thrown) {
      if (!(thrown instanceof FileError)) throw thrown;
      problems.push(...thrown.problems);
    }
  }
  if (problems.length > 0) throw new FileError(problems);
  if (json) printJson({ status: "ok", scenes: files });
}
