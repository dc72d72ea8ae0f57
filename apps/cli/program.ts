import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json" with { type: "json" };
import { benchCommand } from "./commands/bench.ts";
import { buildCommand } from "./commands/build.ts";
import { checkCommand } from "./commands/check.ts";
import { devCommand } from "./commands/dev.ts";
import { diffCommand } from "./commands/diff.ts";
import { envCommand } from "./commands/env.ts";
import { identifyCommand } from "./commands/identify.ts";
import { newCommand } from "./commands/new.ts";
import { replayCommand } from "./commands/replay.ts";
import { runCommand } from "./commands/run.ts";
import { schemaCommand } from "./commands/schema.ts";
import { serveCommand } from "./commands/serve.ts";
import { summaryCommand } from "./commands/summary.ts";
import { verifyCommand } from "./commands/verify.ts";
import { workerCommand } from "./commands/worker.ts";
import { reportFailure } from "./failure.ts";
import { importCommand } from "./import.ts";
import { Interrupted } from "./interruption.ts";
import { finishOutput, keepLogsOffOutput, watchOutput, withoutPasswords } from "./output.ts";
import { isSweep } from "./seeds/index.ts";

const COMMANDS = [
  newCommand,
  devCommand,
  buildCommand,
  serveCommand,
  runCommand,
  summaryCommand,
  workerCommand,
  checkCommand,
  verifyCommand,
  replayCommand,
  diffCommand,
  benchCommand,
  envCommand,
  importCommand,
  identifyCommand,
  schemaCommand,
];

const SUCCESS = 0;
const FAILURE = 1;
const WRONG_USAGE = 2;

/** Gives the exit status. A command fails by throwing. */
export async function runCommandLine(args: readonly string[]): Promise<number> {
  watchOutput();
  const status = await runProgram(args);
  const isWhole = await finishOutput();
  return status === SUCCESS && !isWhole ? FAILURE : status;
}

async function runProgram(args: readonly string[]): Promise<number> {
  const program = new Command("tickloom")
    .description(description)
    .version(version)
    .option("--stack", "prints the stack trace of a failure")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(withoutPasswords(text)) })
    .exitOverride();
  for (const command of COMMANDS.map((create) => create())) {
    command.copyInheritedSettings(program);
    program.addCommand(command.showHelpAfterError(`See: tickloom ${command.name()} --help`));
  }

  let json = false;
  program.hook("preAction", (_, command) => {
    // A sweep prints a document on each line, which one more for its failure would spoil.
    json = command.opts().json === true && !isSweep(command.opts());
    if (json || command.name() === "schema") keepLogsOffOutput();
  });

  try {
    await program.parseAsync(args, { from: "user" });
    return SUCCESS;
  } catch (thrown) {
    if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? SUCCESS : WRONG_USAGE;
    reportFailure(thrown, { json, stack: program.opts().stack === true });
    return thrown instanceof Interrupted ? thrown.status : FAILURE;
  }
}
