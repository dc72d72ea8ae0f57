import { Command } from "commander";
import type { Backend, Threads } from "tickloom";
import { type HeadlessIo, headlessIo, parseInputScript } from "tickloom/io/headless";
import { enginePath } from "tickloom/io/node";
import { readUserFile } from "./host.ts";
import { backendOption, jsonOption, threadsOption, wholeNumber } from "./options.ts";
import { counted, tell } from "./output.ts";

const LARGEST_SEED = 0xffff_ffff;

export interface PlayOptions {
  readonly ticks: number;
  readonly seed?: number;
  readonly backend: Backend;
  readonly threads?: Threads;
  readonly input?: string;
  readonly json?: boolean;
}

/** What the commands that play a scene have in common. */
export function playCommand(name: string): Command {
  return new Command(name)
    .argument("<scene>", "a *.scene.json or *.scene.ts")
    .requiredOption("--ticks <n>", "how many ticks to run", wholeNumber())
    .option("--seed <s>", "replaces the scene's seed", wholeNumber(LARGEST_SEED))
    .addOption(backendOption())
    .addOption(threadsOption())
    .option("--input <file>", "an input script")
    .addOption(jsonOption());
}

export async function scriptedIo({ input }: PlayOptions): Promise<HeadlessIo> {
  if (input === undefined) return headlessIo();
  return headlessIo({ script: parseInputScript(enginePath(input), await readUserFile(input)) });
}

export function warnOfUnusedInput({ remainingInputs }: HeadlessIo, { input }: PlayOptions): void {
  if (remainingInputs === 0) return;
  const left = counted(remainingInputs, "entry", "entries");
  tell(`warning: the run ended with ${left} of ${input} not delivered.`);
}
