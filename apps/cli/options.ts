import { InvalidArgumentError, Option } from "commander";
import { nodeThreads } from "tickloom/io/node";
import { MOST_THREADS } from "../../io/threads/threads.ts";

export const LARGEST_SEED = 0xffff_ffff;
/** Threads of one process, for the runs of a sweep. */
export const MOST_WORKERS = 256;
export const HIGHEST_PORT = 65_535;

/** Takes `6000`, `6_000` and `6e3`. */
export function wholeNumber(most = Number.MAX_SAFE_INTEGER, least = 0): (typed: string) => number {
  return (typed) => {
    const value = Number(typed.replaceAll("_", ""));
    if (/^\d+(_\d+)*(e\d+)?$/.test(typed) && value >= least && value <= most) return value;
    const range = `from ${least} ${most === Number.MAX_SAFE_INTEGER ? "up" : `to ${most}`}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export const seedOption = () =>
  new Option("--seed <s>", "replaces the scene's seed").argParser(wholeNumber(LARGEST_SEED));

export const backendOption = () =>
  new Option(
    "--backend <name>",
    "runs compiled systems and kernels in WebAssembly or in JavaScript",
  )
    .choices(["simd", "scalar"])
    .default("simd");

/** Its value is the engine's `threads` option. */
export const threadsOption = () =>
  new Option("--threads <n>", "runs kernels on this many threads, with the same hash").argParser(
    (typed) => {
      const count = Number(typed);
      if (/^\d+$/.test(typed) && count >= 1 && count <= MOST_THREADS) return nodeThreads(count);
      throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_THREADS}.`);
    },
  );

export const jsonOption = () => new Option("--json", "prints one JSON document");
