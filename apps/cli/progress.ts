import type { Io } from "tickloom";
import { CLEAR_LINE } from "./output.ts";

/** In ms. A run that is over sooner shows nothing. */
const FIRST_AFTER = 500;
const EVERY = 100;

export interface Terminal {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** Runs `work` with a way to keep one line up to date on the terminal, if there is one. */
export async function withStatusLine<Result>(
  work: (show: (status: string) => void) => Promise<Result>,
  terminal: Terminal = process.stderr,
): Promise<Result> {
  let shown = false;
  try {
    return await work((status) => {
      if (!terminal.isTTY) return;
      shown = true;
      terminal.write(CLEAR_LINE + status);
    });
  } finally {
    if (shown) terminal.write(CLEAR_LINE);
  }
}

/** Runs `work` with an IO that keeps a line of progress on the terminal, if there is one. */
export function withProgress<Result>(
  lastTick: number,
  work: (io: Io) => Promise<Result>,
  terminal: Terminal = process.stderr,
): Promise<Result> {
  if (!terminal.isTTY) return work({});
  const start = performance.now();
  let due = start + FIRST_AFTER;
  const progress = (show: (status: string) => void): Io => ({
    onTickEnd({ tick }) {
      const now = performance.now();
      if (now < due) return;
      due = now + EVERY;
      show(describe(tick, lastTick, (now - start) / 1000));
    },
  });
  return withStatusLine((show) => work(progress(show)), terminal);
}

function describe(tick: number, lastTick: number, seconds: number): string {
  const done = `tick ${tick.toLocaleString("en")}`;
  if (tick === 0 || !Number.isFinite(lastTick)) return done;
  const left = Math.ceil((seconds * (lastTick - tick)) / tick);
  const percent = Math.floor((100 * tick) / lastTick);
  return `${done} of ${lastTick.toLocaleString("en")} (${percent}%), ${left} s left`;
}
