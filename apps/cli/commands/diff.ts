import { Command } from "commander";
import { compareRecordings } from "tickloom";
import { projectHost } from "tickloom/io/node";
import { enginePath } from "../../../io/node/paths.ts";
import { FailedCheck } from "../failure.ts";
import { host, readUserFile } from "../host.ts";
import { jsonOption } from "../options.ts";
import { print, printJson } from "../output.ts";
import { LARGEST_RECORDING } from "./replay.ts";

export function diffCommand(): Command {
  return new Command("diff")
    .description("names the first field in which two recordings differ, as after a desync")
    .argument("<first>", "a recording")
    .argument("<second>", "another, of the same match")
    .addOption(jsonOption())
    .action(diff);
}

async function diff(first: string, second: string, { json }: { json?: boolean }): Promise<void> {
  const read = async (path: string) => ({
    file: enginePath(path),
    bytes: await readUserFile(path, LARGEST_RECORDING),
  });
  const recordings = [await read(first), await read(second)] as const;
  const { from, to, difference } = await compareRecordings(...recordings, projectHost(host));
  if (difference) {
    const { message, ...where } = difference;
    throw new FailedCheck(message, where);
  }
  if (json) printJson({ from, to });
  else print(`No difference from tick ${from} to tick ${to}.`);
}
