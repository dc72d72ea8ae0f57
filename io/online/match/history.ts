import {
  InputLog,
  packRecording,
  type RunOnRecord,
  TICKS_PER_CHECKPOINT,
  type TickInput,
  type WorldOptions,
} from "tickloom";
import type { Outcome } from "./rollback.ts";

/** How many of the latest hashes are kept, beside those that a recording needs. */
const RECENT_HASHES = 256;

/** How a recording ends. */
export interface Ending {
  readonly tick: number;
  readonly hash: string;
  readonly state?: Uint8Array;
  /** The input of the next tick, if that threw. */
  readonly fatal?: TickInput;
}

/** The confirmed ticks of a match, since this machine came into it. */
export class History {
  readonly #inputs = new InputLog();
  readonly #checkpoints = new Map<number, string>();
  readonly #recent = new Map<number, string>();

  constructor(
    private readonly start: RunOnRecord["start"],
    private readonly options: WorldOptions,
  ) {}

  add({ tick, input, checkpoint }: Outcome): void {
    if (input) this.#inputs.append(tick, input);
    if (!checkpoint) return;
    if (tick % TICKS_PER_CHECKPOINT === 0) this.#checkpoints.set(tick, checkpoint.hash);
    this.#recent.set(tick, checkpoint.hash);
    const [oldest] = this.#recent.keys();
    if (this.#recent.size > RECENT_HASHES) this.#recent.delete(oldest);
  }

  hashAt(tick: number): string | undefined {
    return this.#recent.get(tick) ?? this.#checkpoints.get(tick);
  }

  recording({ tick: last, hash, state, fatal }: Ending): Uint8Array {
    const inputs = this.#inputs.entries().filter(([tick]) => tick <= last);
    if (fatal) inputs.push([last + 1, fatal]);
    const checkpoints = new Map([...this.#checkpoints].filter(([tick]) => tick < last));
    return packRecording({
      start: this.start,
      options: this.options,
      inputs,
      checkpoints: checkpoints.set(last, hash),
      fails: fatal !== undefined,
      endState: state,
    });
  }
}
