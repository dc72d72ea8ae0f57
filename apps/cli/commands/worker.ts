import { availableParallelism } from "node:os";
import { Command } from "commander";
import { MOST_WORKERS, wholeNumber } from "../options.ts";
import { demandAddress, queueOption } from "../seeds/queue/address.ts";
import { loadQueue } from "../seeds/queue/load.ts";

interface WorkerOptions {
  readonly queue: string;
  readonly workers?: number;
}

export function workerCommand(): Command {
  return new Command("worker")
    .description("does the runs of sweeps on a queue, for the game in the working directory")
    .addOption(queueOption("the server, as redis://HOST:PORT").makeOptionMandatory())
    .option("--workers <n>", "threads; by default, one a core", wholeNumber(MOST_WORKERS, 1))
    .action(async ({ queue, workers }: WorkerOptions, command: Command) => {
      const address = demandAddress(queue, command);
      const { workForQueue } = await loadQueue();
      await workForQueue(address, workers ?? Math.min(availableParallelism(), MOST_WORKERS));
    });
}
