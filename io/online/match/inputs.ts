import { LEAVE, mergeInputs, NO_INPUT, type TickInput } from "tickloom";
import type { Entry } from "../wire/input-codec.ts";
import type { Stretch } from "../wire/messages.ts";

/** How many confirmed steps' input is kept, for peers that lag. */
export const KEPT_STEPS = 2048;
/** Input from further ahead is left for later. A spectator that is further behind takes a snapshot. */
export const FURTHEST_AHEAD = KEPT_STEPS / 2;
const MOST_EARLY = 32;

type Span = Omit<Stretch, "player">;

/** One seat's input, step by step. */
export class InputStream {
  /** The last step that it has input for. */
  end: number;
  /** Whether somebody sits here. An empty seat's input is known for ever: there is none. */
  isOpen = false;
  /** The present player's input is that after this step. */
  since: number;
  readonly #inputs = new Map<number, TickInput>();
  #early: Span[] = [];

  constructor(
    /** Nothing is known of this step, or of any before it. */
    public start: number,
    private readonly onChange: (step: number) => void,
  ) {
    this.end = start;
    this.since = start;
  }

  at(step: number): TickInput | undefined {
    return this.#inputs.get(step);
  }

  append(input: TickInput): void {
    this.end++;
    if (input !== NO_INPUT) this.#put(this.end, input);
  }

  /** Takes what is new in a stretch. One that has overtaken an earlier one waits for it. */
  extend(stretch: Span): void {
    if (stretch.after > this.end) {
      if (stretch.last > stretch.after && this.#early.push(stretch) > MOST_EARLY)
        this.#early.shift();
      return;
    }
    this.#take(stretch);
    if (this.#early.length === 0) return;
    for (const early of this.#early.sort((a, b) => a.after - b.after)) this.#take(early);
    this.#early = this.#early.filter(({ after }) => after > this.end);
  }

  /** Forgets everything after `step`. */
  cut(step: number): void {
    for (const later of this.#inputs.keys()) {
      if (later <= step) continue;
      this.#inputs.delete(later);
      this.onChange(later);
    }
    this.end = Math.min(this.end, step);
    this.#early = [];
  }

  /** A player's first input will be that of the step after `step`. */
  open(step: number): void {
    this.end = Math.max(this.end, step);
    this.since = this.end;
    this.#early = [];
    this.isOpen = true;
  }

  close(): void {
    this.append(LEAVE);
    this.isOpen = false;
  }

  entries(after: number, last = this.end): Entry[] {
    const entries: Entry[] = [];
    for (let step = after + 1; step <= Math.min(last, after + 2 * KEPT_STEPS); step++) {
      const input = this.#inputs.get(step);
      if (input) entries.push([step, input]);
    }
    return entries;
  }

  forget(step: number): void {
    for (; this.start < step; this.start++) this.#inputs.delete(this.start + 1);
  }

  #take({ after, last, entries }: Span): void {
    if (after > this.end || last <= this.end) return;
    for (const [step, input] of entries)
      if (step > this.end && step <= last) this.#put(step, input);
    this.end = last;
  }

  #put(step: number, input: TickInput): void {
    this.#inputs.set(step, input);
    this.onChange(step);
  }
}

/**
 * Every seat's input. A *step* is one turn to give input. It is a tick, unless the world waits for
 * input and nobody has given any. Input holds only changes, so the guess for a missing one is none.
 */
export class Inputs {
  readonly streams: readonly InputStream[];
  /** The earliest step whose input has changed since `Rollback` last looked. */
  firstChange = Infinity;

  constructor(seats: number, step: number) {
    const onChange = (changed: number) => {
      this.firstChange = Math.min(this.firstChange, changed);
    };
    this.streams = Array.from({ length: seats }, () => new InputStream(step, onChange));
  }

  of(player: number): InputStream {
    return this.streams[player - 1];
  }

  /** The last step for which every player's input is here. */
  get known(): number {
    let known = Infinity;
    for (const { isOpen, end } of this.streams) if (isOpen && end < known) known = end;
    return known;
  }

  /** The last step for which anybody's is. */
  get furthest(): number {
    return this.streams.reduce((furthest, { end }) => Math.max(furthest, end), 0);
  }

  at(step: number): TickInput {
    for (const stream of this.streams) {
      if (stream.at(step)) return mergeInputs(this.streams.map((each) => each.at(step)));
    }
    return NO_INPUT;
  }

  stretch(player: number, after: number): Stretch {
    const stream = this.of(player);
    const from = Math.max(after, stream.start);
    return { player, after: from, last: Math.max(from, stream.end), entries: stream.entries(from) };
  }
}
