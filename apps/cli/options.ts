import { InvalidArgumentError, Option } from "commander";

const LARGEST_SEED = 0xffff_ffff;

/** Takes `6000`, `6_000` and `6e3`. */
export function wholeNumber(most = Number.MAX_SAFE_INTEGER): (typed: string) => number {
  return (typed) => {
    const value = Number(typed.replaceAll("_", ""));
    if (/^\d+(_\d+)*(e\d+)?$/.test(typed) && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? "from 0 up" : `from 0 to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export const ticksOption = () =>
  new Option("--ticks <n>", "how many ticks to run").argParser(wholeNumber()).makeOptionMandatory();

export const seedOption = () =>
  new Option("--seed <s>", "replaces the scene's seed").argParser(wholeNumber(LARGEST_SEED));

export const backendOption = () =>
  new Option("--backend <name>", "runs kernels in WebAssembly or as their TypeScript twins")
    .choices(["simd", "scalar"])
    .default("simd");

export const inputOption = () => new Option("--input <file>", "an input script");

export const jsonOption = () => new Option("--json", "prints one JSON document");
