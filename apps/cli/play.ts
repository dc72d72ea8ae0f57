import { Command } from "commander";
import { type Backend, CommandRefused, type Engine, type Threads } from "tickloom";
import {
  type HeadlessIo,
  headlessIo,
  type InputScript,
  parseInputScript,
} from "tickloom/io/headless";
import { enginePath } from "../../io/node/paths.ts";
import { readUserFile } from "./host.ts";
import { backendOption, jsonOption, seedOption, threadsOption, wholeNumber } from "./options.ts";
import { counted, tell } from "./output.ts";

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
    .addOption(seedOption())
    .addOption(backendOption())
    .addOption(threadsOption())
    .option("--input <file>", "an input script")
    .addOption(jsonOption());
}

export async function readScript(path: string | undefined): Promise<InputScript | undefined> {
  if (path === undefined) return undefined;
  return parseInputScript(enginePath(path), await readUserFile(path));
}

export async function scriptedIo({ input }: PlayOptions): Promise<HeadlessIo> {
  return headlessIo({ script: await readScript(input) });
}

export function watchRefusals(engine: Engine, warn: (warning: string) => void): void {
  engine.watch(CommandRefused, ({ command, reason }) => {
    warn(`tick ${engine.tick} refused ${command}: ${reason}`);
  });
}

/** A warning, or none. */
export function unusedInput({ remainingInputs }: HeadlessIo, path: string | undefined): string[] {
  if (remainingInputs === 0) return [];
  const left = counted(remainingInputs, "entry", "entries");
  return [`the run ended with ${left} of ${path} not delivered.`];
}

export function warnOfUnusedInput(outside: HeadlessIo, { input }: PlayOptions): void {
  for (const warning of unusedInput(outside, input)) tell(`warning: ${warning}`);
}
