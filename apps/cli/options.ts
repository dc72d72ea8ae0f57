import { InvalidArgumentError, Option } from "commander";
import { nodeThreads } from "tickloom/io/node";
import { MOST_THREADS } from "tickloom/io/threads";

/** Takes `6000`, `6_000` and `6e3`. */
export function wholeNumber(most = Number.MAX_SAFE_INTEGER): (typed: string) => number {
  return (typed) => {
    const value = Number(typed.replaceAll("_", ""));
    if (/^\d+(_\d+)*(e\d+)?$/.test(typed) && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? "from 0 up" : `from 0 to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export const backendOption = () =>
  new Option("--backend <name>", "runs kernels in WebAssembly or as their TypeScript twins")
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
