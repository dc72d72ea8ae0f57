import { Command } from "commander";
import { type Backend, type Mismatch, replayRecording, type Threads } from "tickloom";
import { projectHost } from "tickloom/io/node";
import { enginePath } from "../../../io/node/paths.ts";
import { FailedCheck } from "../failure.ts";
import { host, readUserFile } from "../host.ts";
import { backendOption, jsonOption, threadsOption, wholeNumber } from "../options.ts";
import { tell } from "../output.ts";
import { withProgress } from "../progress.ts";
import { EventTotals, printReport, reportOf } from "../report.ts";

/** In bytes: above the most that a recording may hold when unpacked. */
export const LARGEST_RECORDING = 1280 * 1024 * 1024;

interface ReplayOptions {
  readonly to?: number;
  readonly backend: Backend;
  readonly threads?: Threads;
  readonly json?: boolean;
}

export function replayCommand(): Command {
  return new Command("replay")
    .description("plays a recording back, checking its hashes")
    .argument("<file>", "a recording")
    .option("--to <tick>", "stops after this tick", wholeNumber())
    .addOption(backendOption())
    .addOption(threadsOption())
    .addOption(jsonOption())
    .action(replay);
}

async function replay(path: string, options: ReplayOptions): Promise<void> {
  const { to = Infinity, backend, threads, json } = options;
  const file = enginePath(path);
  const bytes = await readUserFile(path, LARGEST_RECORDING);
  const events = new EventTotals();
  const onWarning = (message: string) => tell(`warning: ${file}: ${message}`);
  const { engine, mismatch } = await withProgress(to, (progress) => {
    const io = [events, progress];
    const settings = { file, to, backend, threads, io, onWarning };
    return replayRecording(bytes, { host: projectHost(host), ...settings });
  });
  if (mismatch) throw new FailedCheck(`${file}: ${describe(mismatch)}`, mismatch);
  if (to !== Infinity && engine.tick !== to) {
    onWarning(`it does not hold tick ${to}, so this is tick ${engine.tick}.`);
  }
  printReport(reportOf(engine, events), json);
}

function describe({ tick, after, expected, found }: Mismatch): string {
  const since = after < tick ? `, having matched at tick ${after}` : "";
  return `the replay differs at tick ${tick}${since}: its hash is ${found}, and the recording has ${expected}. If the code has not changed, tickloom verify finds the cause.`;
}
