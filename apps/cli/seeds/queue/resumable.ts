import { counted, isReaderGone, tell } from "../../output.ts";
import { type Collected, Collector } from "../collector.ts";
import type { Result, Sweep } from "../job.ts";
import type { SummaryOptions } from "../summary/options.ts";
import { Checkpoint } from "./checkpoint.ts";
import type { Plan } from "./protocol.ts";

export interface QueueOptions extends SummaryOptions {
  /** Ignores where an earlier runner of this sweep got to. */
  readonly restart?: boolean;
}

const WHY_NOT_RESUMED = {
  damaged: "the note of where this sweep was is damaged, or of another version",
  "output emptied": "the file with this sweep's earlier lines has been emptied. Next time, use >>",
};

/** A collector that keeps a checkpoint, and starts from an earlier one. */
export class ResumableCollector extends Collector {
  private constructor(
    sweep: Sweep,
    options: SummaryOptions,
    private readonly checkpoint: Checkpoint,
    collected?: Collected,
    /** Of the runs to come, how many had their lines printed just before a runner was killed. */
    private printed = 0,
  ) {
    super(sweep, options, collected);
  }

  static async open(sweep: Sweep, plan: Plan, options: QueueOptions): Promise<ResumableCollector> {
    const { summary, csv, html, measure, restart } = options;
    // What was collected for lines alone would not do for a summary, nor the other way round.
    const wanted = { lines: !summary && !csv, sums: Boolean(summary || csv || html), measure };
    const checkpoint = new Checkpoint({ plan, seeds: sweep.seeds.ranges, wanted });
    const earlier = await checkpoint.adopt();
    if (earlier.kind === "found" && !restart) {
      const { collected, printed } = earlier;
      const where = wanted.lines ? ", whose lines are not printed again" : "";
      const runs = counted(collected.done + printed, "run");
      tell(`Going on after ${runs}${where}. To start over, add --restart.`);
      return new ResumableCollector(sweep, options, checkpoint, collected, printed);
    }
    if (earlier.kind !== "found" && earlier.kind !== "none" && !restart) {
      tell(`Starting over, since ${WHY_NOT_RESUMED[earlier.kind]}.`);
    }
    const fresh = new ResumableCollector(sweep, options, checkpoint);
    // Now, so that a folder which cannot be written to is found before any work is done.
    await checkpoint.save(fresh.collected);
    return fresh;
  }

  override async take(results: readonly Result[]): Promise<boolean> {
    const printed = Math.min(this.printed, results.length);
    if (this.printsLines && printed < results.length) {
      const lines = results.slice(printed).map(({ line }) => Buffer.byteLength(line) + 1);
      const bytes = lines.reduce((sum, length) => sum + length, 0);
      await this.checkpoint.save(this.collected, printed, { lines: lines.length, bytes });
    }
    if (!(await super.take(results, printed))) return false;
    this.printed -= printed;
    await this.checkpoint.save(this.collected, this.printed);
    return true;
  }

  /** Keeps the checkpoint only if there is something to go on with. */
  async close(): Promise<void> {
    const isOver = this.isDelivered || this.done + this.printed === 0 || isReaderGone();
    await (isOver ? this.checkpoint.remove() : this.checkpoint.release());
  }
}
