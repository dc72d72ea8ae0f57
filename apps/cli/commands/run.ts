import { isAbsolute } from "node:path";
import type { Command } from "commander";
import { Engine, saveRecording, TickError, Timeline } from "tickloom";
import { enginePath } from "../../../io/node/paths.ts";
import { demandNotAmong, demandNotSource, host, importedPaths, writeUserFile } from "../host.ts";
import { advanceUntilSignal, Interrupted } from "../interruption.ts";
import { tell } from "../output.ts";
import { playCommand, scriptedIo, warnOfUnusedInput, watchRefusals } from "../play.ts";
import { withProgress } from "../progress.ts";
import { EventTotals, printReport, reportOf } from "../report.ts";
import { isSweep, runSweep, type SweepOptions, withSweepOptions } from "../seeds/index.ts";
import { variantAt } from "../seeds/variations.ts";
import { readVaried } from "../seeds/varied-scene.ts";

const FOR_A_SWEEP = ["summary", "csv", "html", "measure", "queue"] as const;
const FOR_ONE_RUN = ["record", "threads"] as const;

interface RunOptions extends SweepOptions {
  readonly record?: string;
}

export function runCommand(): Command {
  const command = playCommand("run")
    .description("runs a scene headless, until it stops, waits for input or has run its ticks")
    .option("--record <file>", "writes a recording, also of a run that fails or is interrupted");
  return withSweepOptions(command).action((scene: string, options: RunOptions) => {
    const refuse = (names: readonly (keyof RunOptions)[], reason: string) => {
      const given = names.find((name) => options[name] !== undefined);
      if (given) command.error(`error: --${given} ${reason}`);
    };
    if (options.queue === undefined) refuse(["restart"], "needs --queue.");
    if (isSweep(options)) {
      refuse(FOR_ONE_RUN, "is for one run. Give each --vary one value.");
      return runSweep(enginePath(scene), options, command);
    }
    refuse(["workers"], "needs --seeds. For one run, use --threads.");
    refuse(FOR_A_SWEEP, "needs --seeds, or a --vary with several values.");
    return run(scene, options);
  });
}

async function run(path: string, options: RunOptions): Promise<void> {
  const { ticks, seed, backend, threads, record, json } = options;
  const outside = await scriptedIo(options);
  const events = new EventTotals();
  const engine = await withProgress(ticks, async (progress) => {
    const io = [outside, events, progress];
    const scene = await readVaried(enginePath(path), host, variantAt(options.vary ?? [], 0));
    const engine = new Engine(scene, { seed, backend, threads, io });
    // The first scene may have gone straight on to another.
    await engine.advance(0);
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
