import { availableParallelism } from "node:os";
import { isAbsolute } from "node:path";
import { type Command, Option } from "commander";
import { createEngine, type Engine, readScene, saveRecording, TickError, Timeline } from "tickloom";
import { parseInputScript } from "tickloom/io/headless";
import { enginePath } from "../../../io/node/paths.ts";
import {
  demandNotAmong,
  demandNotSource,
  host,
  importedPaths,
  readUserFile,
  writeUserFile,
} from "../host.ts";
import { advanceUntilSignal, Interrupted } from "../interruption.ts";
import { wholeNumber } from "../options.ts";
import { keepLogsOffOutput, tell } from "../output.ts";
import {
  type PlayOptions,
  playCommand,
  scriptedIo,
  warnOfUnusedInput,
  watchRefusals,
} from "../play.ts";
import { withProgress } from "../progress.ts";
import { EventTotals, printReport, reportOf } from "../report.ts";
import { runBatch } from "../seeds/batch.ts";
import { parseSeeds, type SeedList } from "../seeds/seed-list.ts";

const MOST_WORKERS = 256;

interface RunOptions extends PlayOptions {
  readonly record?: string;
  readonly seeds?: SeedList;
  readonly workers?: number;
}

export function runCommand(): Command {
  return playCommand("run")
    .description("runs a scene headless, until it stops, waits for input or has run its ticks")
    .option("--record <file>", "writes a recording, also of a run that fails or is interrupted")
    .addOption(
      new Option("--seeds <list>", "runs each seed, such as 1..1000, and prints a JSON line for it")
        .argParser(parseSeeds)
        .conflicts(["seed", "record", "threads"]),
    )
    .option(
      "--workers <n>",
      "threads for --seeds; by default, one a core",
      wholeNumber(MOST_WORKERS, 1),
    )
    .action((scene: string, options: RunOptions, command: Command) => {
      if (options.seeds) return runSeeds(enginePath(scene), options.seeds, options);
      if (options.workers)
        command.error("error: --workers needs --seeds. For one run, use --threads.");
      return run(scene, options);
    });
}

async function runSeeds(scene: string, seeds: SeedList, options: RunOptions): Promise<void> {
  const { ticks, backend, input: path, workers = availableParallelism() } = options;
  keepLogsOffOutput();
  const input = path === undefined ? undefined : { path, bytes: await readUserFile(path) };
  // A mistake in a file is reported once, here, and not by every worker.
  if (input) parseInputScript(enginePath(input.path), input.bytes);
  await readScene(scene, host);
  await runBatch({ scene, ticks, backend, input }, seeds, workers);
}

async function run(scene: string, options: RunOptions): Promise<void> {
  const { ticks, seed, backend, threads, record, json } = options;
  const outside = await scriptedIo(options);
  const events = new EventTotals();
  const engine = await withProgress(ticks, async (progress) => {
    const io = [outside, events, progress];
    const engine = await createEngine(enginePath(scene), { host, seed, backend, threads, io });
    watchRefusals(engine, (warning) => tell(`warning: ${warning}`));
    await (record === undefined ? engine.advance(ticks) : advanceOnRecord(engine, ticks, record));
    return engine;
  });
  warnOfUnusedInput(outside, options);
  printReport(reportOf(engine, events), json);
}

async function advanceOnRecord(engine: Engine, ticks: number, file: string): Promise<void> {
  await demandNotAmong(file);
  await demandNotSource(file, "recording", "TICKLOOMPLAY");
  const timeline = new Timeline(engine);
  const signal = await advanceUntilSignal(engine, ticks).catch(async (thrown) => {
    // The recording of a crash is its bug report. A typo in a file is not worth an older recording.
    if (thrown instanceof TickError) await writeRecording(timeline, file);
    throw thrown;
  });
  await writeRecording(timeline, file);
  if (!signal) return;
  throw new Interrupted(signal, `Interrupted at tick ${engine.tick}. ${file} has the run so far.`);
}

async function writeRecording(timeline: Timeline, file: string): Promise<void> {
  await writeUserFile(file, saveRecording(timeline));
  const stranger = [...importedPaths].find((path) => isAbsolute(path) || path.startsWith("../"));
  if (stranger === undefined) return;
  tell(
    `warning: replay will refuse to load ${stranger}, which is outside the working directory. Record from a folder that holds the game.`,
  );
}
