import { Command } from "commander";
import { type Backend, CommandRefused, createEngine } from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { enginePath } from "tickloom/io/node";
import { host, readScript } from "../host.ts";
import { backendOption, inputOption, jsonOption, seedOption, ticksOption } from "../options.ts";
import { counted, tell } from "../output.ts";
import { withProgress } from "../progress.ts";
import { EventTotals, printReport, reportOf } from "../report.ts";

interface RunOptions {
  readonly ticks: number;
  readonly seed?: number;
  readonly backend: Backend;
  readonly input?: string;
  readonly json?: boolean;
}

export function runCommand(): Command {
  return new Command("run")
    .description("runs a scene headless, until it stops, waits for input or has run its ticks")
    .argument("<scene>", "a *.scene.json or *.scene.ts")
    .addOption(ticksOption())
    .addOption(seedOption())
    .addOption(backendOption())
    .addOption(inputOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(scene: string, options: RunOptions): Promise<void> {
  const { ticks, seed, backend, input, json } = options;
  const outside = headlessIo({ script: await readScript(input) });
  const events = new EventTotals();
  const engine = await withProgress(ticks, async (progress) => {
    const io = [outside, events, progress];
    const engine = await createEngine(enginePath(scene), { host, seed, backend, io });
    engine.watch(CommandRefused, ({ command, reason }) => {
      tell(`warning: tick ${engine.tick} refused ${command}: ${reason}`);
    });
    await engine.advance(ticks);
    return engine;
  });
  if (outside.remainingInputs > 0) {
    const left = counted(outside.remainingInputs, "entry", "entries");
    tell(`warning: the run ended with ${left} of ${input} not delivered.`);
  }
  printReport(reportOf(engine, events), json);
}
