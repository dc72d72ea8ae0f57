import type { EmittedEvent, Field } from "tickloom";
import type { Outcome } from "./rollback.ts";

/** A correction can put an event off by about this many steps, and it is still the same event. */
const LONGEST_SHIFT = 12;

interface Told {
  readonly step: number;
  readonly event: EmittedEvent;
}

/**
 * Lets IO hear each event once, though its step runs again. A correction often moves an event by a
 * tick or a little way, so one that differs only in its time and its fractions counts as the same.
 * So does one in the same tick that is about other ids, since a late spawn renumbers those after it.
 */
export class ToldEvents {
  /** Those that IO has heard, whose steps were then taken back and have not emitted them since. */
  #undone: Told[] = [];

  undo(outcomes: readonly Outcome[]): void {
    this.#undone = this.#undone.concat(toldIn(outcomes));
  }

  /** The events of these steps that are news to IO. */
  news(outcomes: readonly Outcome[]): readonly EmittedEvent[] {
    if (this.#undone.length === 0) return outcomes.flatMap(({ events }) => events);
    const oldest = (outcomes[0]?.step ?? 0) - LONGEST_SHIFT;
    this.#undone = this.#undone.filter(({ step }) => step >= oldest);
    const changed = this.#cancel(this.#cancel(toldIn(outcomes), exactKey), movedKey);
    return this.#cancel(changed, renumberedKey).map(({ event }) => event);
  }

  /** Pairs events off with undone ones of the same key, and gives those that are left over. */
  #cancel(emitted: readonly Told[], keyOf: (event: EmittedEvent) => string): readonly Told[] {
    if (emitted.length === 0 || this.#undone.length === 0) return emitted;
    const byKey = new Map<string, Told[]>();
    for (const told of this.#undone.toReversed()) {
      const key = keyOf(told.event);
      if (!byKey.get(key)?.push(told)) byKey.set(key, [told]);
    }
    const left = emitted.filter(({ event }) => !byKey.get(keyOf(event))?.pop());
    this.#undone = [...byKey.values()].flat().sort((a, b) => a.step - b.step);
    return left;
  }
}

function toldIn(outcomes: readonly Outcome[]): Told[] {
  return outcomes.flatMap(({ step, events }) => events.map((event) => ({ step, event })));
}

function exactKey({ type, tick, values }: EmittedEvent): string {
  return JSON.stringify([type.name, tick, values]);
}

function movedKey({ type, values }: EmittedEvent): string {
  return JSON.stringify([type.name, valuesExcept(type, values, isFraction)]);
}

function renumberedKey({ type, tick, values }: EmittedEvent): string {
  const isLoose = (field: Field) => isFraction(field) || field.shape.kind === "entity";
  return JSON.stringify([type.name, tick, valuesExcept(type, values, isLoose)]);
}

function valuesExcept(
  { fields }: EmittedEvent["type"],
  values: EmittedEvent["values"],
  isLoose: (field: Field) => boolean,
): unknown[] {
  return Object.keys(fields).flatMap((key) => (isLoose(fields[key]) ? [] : [values[key]]));
}

function isFraction({ shape, type }: Field): boolean {
  return shape.kind === "number" && type.startsWith("f");
}
