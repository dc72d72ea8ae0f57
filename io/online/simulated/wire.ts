import type { Random } from "tickloom";
import type { SessionClock } from "../clock.ts";
import type { Channel } from "../transport.ts";

/** The least time, in ms, before the reliable channel sends again what was lost. */
const LEAST_RESEND = 20;

/** How bad a link is. What is left out is 0. */
export interface LinkConditions {
  /** The time that a message takes, one way, in ms. */
  latency?: number;
  /** Up to this many more ms, by chance. Unreliable messages then overtake each other. */
  jitter?: number;
  /** The share of messages that is lost, from 0 up to 0.9. A reliable one comes late instead. */
  loss?: number;
  /** The share of unreliable messages that arrives twice. */
  duplicates?: number;
}

export const WORST_LINK = { latency: 10_000, jitter: 10_000, loss: 0.9, duplicates: 1 };

export function demandConditions(conditions: LinkConditions): void {
  for (const [name, limit] of Object.entries(WORST_LINK)) {
    const value = conditions[name as keyof LinkConditions] ?? 0;
    if (value >= 0 && value <= limit) continue;
    throw new Error(`A link's "${name}" is a number from 0 to ${limit}, not ${value}.`);
  }
}

/** One direction of a link that is made bad on purpose. */
export class Wire {
  /** Reliable deliveries, in order. Each timer takes the first, since timers need not keep theirs. */
  readonly #queue: (() => void)[] = [];
  #lastDue = 0;
  #isCut = false;

  constructor(
    private readonly clock: SessionClock,
    private readonly random: Random,
  ) {}

  get isEmpty(): boolean {
    return this.#queue.length === 0;
  }

  /** Nothing gets through before `blockedUntil`. */
  carry(channel: Channel, conditions: LinkConditions, deliver: () => void, blockedUntil = 0): void {
    const { latency = 0, jitter = 0, loss = 0, duplicates = 0 } = conditions;
    const { clock, random } = this;
    if (this.#isCut) return;
    const now = clock.now();
    const trip = () => latency + jitter * random.float();
    if (channel === "unreliable") {
      if (now < blockedUntil || random.chance(loss)) return;
      const copies = random.chance(duplicates) ? 2 : 1;
      for (let copy = 0; copy < copies; copy++) clock.after(trip(), () => this.#isCut || deliver());
      return;
    }
    let due = Math.max(now, blockedUntil) + trip();
    while (random.chance(Math.min(loss, WORST_LINK.loss)))
      due += Math.max(LEAST_RESEND, 2 * latency);
    this.#lastDue = Math.max(this.#lastDue, due);
    this.#queue.push(deliver);
    clock.after(this.#lastDue - now, () => this.#queue.shift()?.());
  }

  /** Loses whatever is on its way. */
  cut(): void {
    this.#isCut = true;
    this.#queue.length = 0;
  }
}
