import { NO_INPUT, type TickInput } from "../runtime/input/input.ts";

/** Roughly what the engine's objects for one entry take, beside its text. */
const BYTES_PER_ENTRY = 48;

/** The input of every tick that had any, kept as JSON text, which is small and cannot change. */
export class InputLog {
  byteLength = 0;
  readonly #ticks: number[] = [];
  readonly #inputs = new Map<number, string>();

  at(tick: number): TickInput {
    const text = this.#inputs.get(tick);
    return text === undefined ? NO_INPUT : JSON.parse(text);
  }

  /** `tick` is later than any so far. */
  append(tick: number, input: TickInput): void {
    if (!input.controls && !input.commands) return;
    const text = JSON.stringify(input);
    this.#ticks.push(tick);
    this.#inputs.set(tick, text);
    this.byteLength += BYTES_PER_ENTRY + text.length;
  }

  dropAfter(tick: number): void {
    const ticks = this.#ticks;
    while (ticks.length > 0 && ticks[ticks.length - 1] > tick) {
      const dropped = ticks.pop() as number;
      this.byteLength -= BYTES_PER_ENTRY + (this.#inputs.get(dropped) as string).length;
      this.#inputs.delete(dropped);
    }
  }

  entries(): [tick: number, input: TickInput][] {
    return this.#ticks.map((tick) => [tick, this.at(tick)]);
  }
}
