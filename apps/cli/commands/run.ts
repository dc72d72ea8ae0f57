import { isAbsolute } from "node:path";
import type { Command } from "commander";
import {
  CommandRefused,
  createEngine,
  type Engine,
  saveRecording,
  TickError,
  Timeline,
} from "tickloom";
import { enginePath } from "tickloom/io/node";
import { demandNotAmong, host, importedPaths, writeUserFile } from "../host.ts";
import { tell } from "../output.ts";
import { type PlayOptions, playCommand, scriptedIo, warnOfUnusedInput } from "../play.ts";
import { withProgress } from "../progress.ts";
import { EventTotals, printReport, reportOf } from "../report.ts";

interface RunOptions extends PlayOptions {
  readonly record?: string;
}

export function runCommand(): Command {
  return playCommand("run")
    .description("runs a scene headless, until it stops, waits for input or has run its ticks")
    .option("--record <file>", "writes a recording, also of a run that fails")
    .action(run);
}

async function run(scene: string, options: RunOptions): Promise<void> {
  const { ticks, seed, backend, threads, input, record, json } = options;
  if (record !== undefined) await demandNotAmong(record, [scene, input]);
  const outside = await scriptedIo(options);
  const events = new EventTotals();
  const engine = await withProgress(ticks, async (progress) => {
    const io = [outside, events, progress];
    const engine = await createEngine(enginePath(scene), { host, seed, backend, threads, io });
    engine.watch(CommandRefused, ({ command, reason }) => {
      tell(`warning: tick ${engine.tick} refused ${command}: ${reason}`);
    });
    await (record === undefined ? engine.advance(ticks) : advanceOnRecord(engine, ticks, record));
    return engine;
  });
  warnOfUnusedInput(outside, options);
  printReport(reportOf(engine, events), json);
}

async function advanceOnRecord(engine: Engine, ticks: number, file: string): Promise<void> {
  const timeline = new Timeline(engine);
  try {
    await engine.advance(ticks);
  } catch (thrown) {
    // The recording of a crash is its bug report. A typo in a file is not worth an older recording.
    if (thrown instanceof TickError) await writeRecording(timeline, file);
    throw thrown;
  }
  await writeRecording(timeline, file);
}

async function writeRecording(timeline: Timeline, file: string): Promise<void> {
  await writeUserFile(file, saveRecording(timeline));
  const stranger = [...importedPaths].find((path) => isAbsolute(path) || path.startsWith("../"));
  if (stranger === undefined) return;
  tell(
    `warning: replay will refuse to load ${stranger}, which is outside the working directory. Record from a folder that holds the game.`,
  );
}
