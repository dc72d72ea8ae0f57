import { counted } from "../output.ts";
import { withStatusLine } from "../progress.ts";

/** In ms. */
const EVERY = 200;
/** In characters. */
const BAR_WIDTH = 20;

export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly printsLines: boolean;
}

/** Keeps a bar on the terminal, if there is one, while `work` runs. `remark` follows its figures. */
export function withProgressBar<Done>(
  progress: Progress,
  work: () => Promise<Done>,
  remark?: () => string,
): Promise<Done> {
  return withStatusLine(async (show) => {
    // The pace is taken from the first result on, since a wait for workers says nothing of it.
    let start = { time: performance.now(), done: progress.done };
    const resumedAt = progress.done;
    function draw(): void {
      const time = performance.now();
      if (progress.done === resumedAt) start = { time, done: resumedAt };
      const pace = (1000 * (progress.done - start.done)) / (time - start.time);
      const line = [describeProgress(progress, pace), remark?.()].filter(Boolean).join(", ");
      // A line that wraps cannot be drawn over.
      show(line.slice(0, (process.stderr.columns || Infinity) - 1));
    }
    // On a terminal the lines are their own progress.
    const isShown = !(progress.printsLines && process.stdout.isTTY);
    const timer = isShown ? setInterval(draw, EVERY).unref() : undefined;
    return work().finally(() => clearInterval(timer));
  });
}

/** `pace` is in runs a second. */
export function describeProgress({ done, total }: Progress, pace: number): string {
  const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
  const left = pace > 0 ? `, ${duration((total - done) / pace)} left` : "";
  return `${bar} ${done.toLocaleString("en")} of ${counted(total, "run")}${left}`;
}

function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
