// A sweep is `tickloom run` over many seeds and values: on this machine's threads (batch.ts) or on a
// queue's workers (queue/). Either way a collector takes the results in order, for lines or a summary.
import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { readScene, type Scene, unknownName } from "tickloom";
import { parseInputScript } from "tickloom/io/headless";
import { enginePath } from "../../../io/node/paths.ts";
import { host, readUserFile } from "../host.ts";
import { MOST_WORKERS, wholeNumber } from "../options.ts";
import { keepLogsOffOutput, tell } from "../output.ts";
import type { PlayOptions } from "../play.ts";
import { runBatch } from "./batch.ts";
import { confined } from "./confined.ts";
import type { Sweep } from "./job.ts";
import { demandAddress, queueOption } from "./queue/address.ts";
import { loadQueue } from "./queue/load.ts";
import { parseSeeds, type SeedList, seedList } from "./seed-list.ts";
import { demandWritablePage, type SummaryOptions, withSummaryOptions } from "./summary/options.ts";
import { addVariation, type Variation, variantCount } from "./variations.ts";
import { checkVariations } from "./varied-scene.ts";

export interface SweepOptions extends PlayOptions, SummaryOptions {
  readonly seeds?: SeedList;
  readonly vary?: readonly Variation[];
  readonly workers?: number;
  readonly queue?: string;
  readonly restart?: boolean;
}

export function withSweepOptions(command: Command): Command {
  command
    .addOption(
      new Option("--seeds <list>", "runs each seed, such as 1..1000, and prints a JSON line for it")
        .argParser(parseSeeds)
        .conflicts(["seed", "record", "threads"]),
    )
    .option(
      "--vary <path=values>",
      "runs with each value, as in resources.Gravity.y=-5,-10; repeatable",
      addVariation,
    )
    .option(
      "--workers <n>",
      "threads for --seeds; by default, one a core",
      wholeNumber(MOST_WORKERS, 1),
    )
    .addOption(new Option("--summary", "prints a table in place of the lines").conflicts("json"));
  return withSummaryOptions(command)
    .addOption(queueOption("runs on the workers of redis://HOST:PORT").conflicts("workers"))
    .option("--restart", "starts an interrupted sweep on a queue over");
}

/** With one value for each `--vary` and no `--seeds`, it is a single run. */
export function isSweep({ seeds, vary = [] }: Partial<SweepOptions>): boolean {
  return seeds !== undefined || variantCount(vary) > 1;
}

export async function runSweep(
  scene: string,
  options: SweepOptions,
  command: Command,
): Promise<void> {
  const { queue, measure, summary, csv, html, workers = availableParallelism() } = options;
  if (measure && !summary && !csv && html === undefined) {
    command.error("error: --measure needs --summary, --csv or --html.");
  }
  keepLogsOffOutput();
  if (queue === undefined) return runBatch(await checkedSweep(scene, options), workers, options);
  const address = demandAddress(queue, command);
  const { runOnQueue } = await loadQueue();
  await runOnQueue(await checkedSweep(scene, options), address, options);
}

/** A mistake in a file or an option is reported once, here, and not by every thread. */
async function checkedSweep(path: string, options: SweepOptions): Promise<Sweep> {
  const { ticks, backend, vary = [], input: script, queue } = options;
  const input =
    script === undefined ? undefined : { path: script, bytes: await readUserFile(script) };
  if (input) parseInputScript(enginePath(input.path), input.bytes);
  const scene = await readScene(path, queue === undefined ? host : confined(host));
  await checkVariations(scene, vary);
  await demandWritablePage(options);
  warnOfUnknownEvents(scene, options.measure ?? []);
  const seed = options.seed ?? scene.seed;
  const seeds = options.seeds ?? seedList([{ first: seed, last: seed }]);
  return { job: { scene: path, ticks, backend, input, vary }, seeds };
}

/** No error, since a scene that this one loads may define it. */
function warnOfUnknownEvents({ catalogue: { events } }: Scene, measures: readonly string[]): void {
  for (const path of measures) {
    const [, name] = /^events\.(.+)/.exec(path) ?? [];
    if (name === undefined || events.has(name)) continue;
    tell(`warning: --measure ${path}: ${unknownName("event", name, events.keys())}`);
  }
}
