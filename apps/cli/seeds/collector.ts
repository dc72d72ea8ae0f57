import { counted, harmless, printInTurn, tell } from "../output.ts";
import { type Job, type Result, type Run, runCount, type Sweep } from "./job.ts";
import type { Progress } from "./progress-bar.ts";
import { deliverSummary, type SummaryOptions } from "./summary/options.ts";
import { emptyTotals, Tally, type Totals } from "./summary/tally.ts";
import { shellWord, variantAt, variantOptions } from "./variations.ts";

/** All that a sweep keeps of the runs so far. It is plain data, so that a sweep can be resumed. */
export interface Collected {
  done: number;
  failures: number;
  firstFailure?: Run & { readonly message: string };
  readonly totals: Totals;
}

/** Takes a sweep's results in order, and prints their lines or sums them up. */
export class Collector implements Progress {
  readonly total: number;
  readonly printsLines: boolean;
  protected isDelivered = false;
  readonly #job: Job;
  readonly #tally: Tally | undefined;

  constructor(
    sweep: Sweep,
    private readonly options: SummaryOptions,
    readonly collected: Collected = { done: 0, failures: 0, totals: emptyTotals() },
  ) {
    this.#job = sweep.job;
    this.total = runCount(sweep);
    this.printsLines = !options.summary && !options.csv;
    const isSummed = !this.printsLines || options.html !== undefined;
    this.#tally = isSummed ? new Tally(options.measure, collected.totals) : undefined;
  }

  get done(): number {
    return this.collected.done;
  }

  /** Gives false once no more can be written. The first `printed` have had their lines already. */
  async take(results: readonly Result[], printed = 0): Promise<boolean> {
    for (const result of results) this.#note(result);
    const lines = this.printsLines ? results.slice(printed).map(({ line }) => line) : [];
    if (lines.length > 0 && !(await printInTurn(lines.join("\n")))) return false;
    this.collected.done += results.length;
    return true;
  }

  /** Delivers the summary, and then throws if any run failed. */
  async finish(): Promise<void> {
    const { scene } = this.#job;
    const { done, failures, firstFailure } = this.collected;
    if (done === this.total) {
      const origin = { title: scene, command: commandOf(this.#job) };
      if (this.#tally) await deliverSummary(this.#tally, origin, this.options);
      this.isDelivered = true;
      this.#tally?.demandMeasured();
    }
    if (!firstFailure) return;
    const { seed, message } = firstFailure;
    const varied = this.#optionsOf(firstFailure);
    const replaced = varied ? "--seeds and --vary" : "--seeds";
    throw new Error(
      `${failures} of ${counted(done, "run")} failed. The first was seed ${seed}: ${message}\nTo run it alone, give --seed ${seed}${varied} in place of ${replaced}.`,
    );
  }

  #note(result: Result): void {
    const { variant, seed, line, warnings, failure } = result;
    for (const warning of warnings) {
      tell(harmless(`warning: seed ${seed}${this.#optionsOf(result)}: ${warning}`));
    }
    if (failure !== undefined) {
      this.collected.failures++;
      this.collected.firstFailure ??= { variant, seed, message: failure };
    }
    for (const doubt of this.#tally?.add(JSON.parse(line)) ?? [])
      tell(harmless(`warning: ${doubt}`));
  }

  #optionsOf({ variant }: Run): string {
    const options = variantOptions(variantAt(this.#job.vary, variant));
    return options.map((option) => ` ${option}`).join("");
  }
}

/** What repeats a run of the job, but for its seed and values. */
function commandOf({ scene, ticks, input }: Job): string {
  const scripted = input ? ` --input ${shellWord(input.path)}` : "";
  return `tickloom run ${shellWord(scene)} --ticks ${ticks}${scripted}`;
}
