import { Command, InvalidArgumentError } from "commander";
import { takeStandardOutput } from "../env/pipes.ts";
import { PROTOCOL, serveBatch } from "../env/serve-batch.ts";
import { endWithParent } from "../env/watchdog.ts";
import { wholeNumber } from "../options.ts";

interface EnvOptions {
  readonly worlds: number;
  readonly workers: number;
}

export function envCommand(): Command {
  return new Command("env")
    .description("steps a learning environment for another program, over standard input and output")
    .argument("<file>", "a module whose default export comes from defineEnvironment")
    .requiredOption("--protocol <n>", "the version of the messages that the program speaks", spoken)
    .option("--worlds <n>", "how many worlds the batch has", wholeNumber(undefined, 1), 1)
    .option("--workers <n>", "threads that share out the worlds", wholeNumber(), 0)
    .action(async (file: string, { worlds, workers }: EnvOptions, command: Command) => {
      if (process.stdout.isTTY) {
        command.error(
          "error: env writes binary messages, for a program such as the Python package.",
        );
      }
      const send = takeStandardOutput();
      endWithParent();
      const { openBatch } = await import("../../batch/index.ts");
      const batch = await openBatch(file, { worlds, workers });
      await serveBatch(batch, send).finally(() => batch.close());
    });
}

function spoken(typed: string): number {
  if (typed === String(PROTOCOL)) return PROTOCOL;
  throw new InvalidArgumentError(
    `This Tickloom speaks version ${PROTOCOL}. Update it, or use the Python package that came with it.`,
  );
}
