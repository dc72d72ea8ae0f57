import { constants } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Engine } from "tickloom";

/** Ctrl-C, `kill`, and a terminal that closes. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Ms between looks for a signal, which Node delivers only while no tick is running. */
const LOOK_EVERY = 20;

/** A command that was stopped by a signal before it had done all that it was asked. */
export class Interrupted extends Error {
  /** The exit status, as a shell gives it for that signal. */
  readonly status: number;

  constructor(signal: NodeJS.Signals, message: string) {
    super(message);
    this.status = 128 + constants.signals[signal];
  }
}

/** Gives the first signal that comes. From now on, none of them ends the process. */
export function nextSignal(): Promise<NodeJS.Signals> {
  return new Promise((take) => {
    for (const signal of SIGNALS) process.on(signal, () => take(signal));
  });
}

/**
 * Like `engine.advance`, but a signal ends it early, after a whole tick, and is its result. Signals are
 * held off from then on, since a second Ctrl-C would end the process before its work is written.
 */
export async function advanceUntilSignal(
  engine: Engine,
  ticks: number,
): Promise<NodeJS.Signals | undefined> {
  let received: NodeJS.Signals | undefined;
  void nextSignal().then((signal) => (received = signal));
  let due = 0;
  for (let left = ticks; left > 0; left--) {
    if (performance.now() >= due) {
      await setImmediate();
      due = performance.now() + LOOK_EVERY;
    }
    if (received) return received;
    if ((await engine.advance(1)) === 0) break;
  }
  return undefined;
}
