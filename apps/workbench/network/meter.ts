import type { Session } from "tickloom/io/online";

/** Ms between samples. */
const INTERVAL = 500;
/** Samples that are kept. */
export const HISTORY = 60;

type Counts = Record<"rollbacks" | "rerunTicks" | "bytesSent", number>;

/** Its counts are for one second. */
export interface Sample extends Counts {
  readonly ping: number;
}

/** Turns a session's running totals into rates. */
export class NetworkMeter {
  samples: readonly Sample[] = [];
  #last: (Counts & { readonly session: Session; readonly at: number }) | undefined;

  read(session: Session | undefined, now: number): void {
    const last = this.#last?.session === session ? this.#last : undefined;
    if (!last) this.samples = [];
    if (!session || (last && now - last.at < INTERVAL)) return;
    const { rollbacks, rerunTicks, bytesSent, ping } = session;
    this.#last = { session, at: now, rollbacks, rerunTicks, bytesSent };
    if (!last) return;
    // A machine that comes back into a match counts its rollbacks from 0 again.
    const rate = (key: keyof Counts) =>
      (Math.max(0, session[key] - last[key]) * 1000) / (now - last.at);
    const sample = {
      ping,
      rollbacks: rate("rollbacks"),
      rerunTicks: rate("rerunTicks"),
      bytesSent: rate("bytesSent"),
    };
    this.samples = [...this.samples, sample].slice(-HISTORY);
  }
}
