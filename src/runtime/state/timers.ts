import { referenceTo, targetOf } from "../../ecs/references.ts";
import type { EventType } from "../definitions/events.ts";
import { frozenJson, type JsonObject } from "../json.ts";

export type Timer = {
  readonly handle: number;
  /** The tick at whose start it fires. */
  readonly due: number;
  readonly event: string;
  /** Entities in here are references, so that one which dies in the meantime arrives as none. */
  readonly values: JsonObject;
};

export type SavedTimers = { readonly lastHandle: number; readonly pending: readonly Timer[] };

/** Events that wait for their tick. */
export class Timers {
  #lastHandle = 0;
  /** In the order in which they were set. */
  readonly #pending = new Map<number, Timer>();
  readonly #byDue = new Map<number, Set<Timer>>();

  constructor(private readonly serials: Uint32Array) {}

  set(due: number, event: EventType, values: object): number {
    const held = mapEntities(event, values, (id) => referenceTo(this.serials, id));
    const frozen = frozenJson(held, `A timer's ${event.name}`) as JsonObject;
    this.#add({ handle: ++this.#lastHandle, due, event: event.name, values: frozen });
    return this.#lastHandle;
  }

  cancel(handle: number): void {
    const timer = this.#pending.get(handle);
    if (!timer) return;
    this.#pending.delete(handle);
    const sameTick = this.#byDue.get(timer.due);
    sameTick?.delete(timer);
    if (sameTick?.size === 0) this.#byDue.delete(timer.due);
  }

  fire(
    tick: number,
    events: ReadonlyMap<string, EventType>,
    emit: (event: EventType, values: object) => void,
  ): void {
    const due = this.#byDue.get(tick);
    if (!due) return;
    this.#byDue.delete(tick);
    for (const timer of due) {
      const event = events.get(timer.event);
      if (this.#pending.delete(timer.handle) && event) {
        emit(event, mapEntities(event, timer.values, this.#resolve));
      }
    }
  }

  save(): SavedTimers {
    return { lastHandle: this.#lastHandle, pending: [...this.#pending.values()] };
  }

  load({ lastHandle, pending }: SavedTimers): void {
    this.#lastHandle = lastHandle;
    this.#pending.clear();
    this.#byDue.clear();
    for (const timer of pending) this.#add(timer);
  }

  readonly #resolve = (reference: number): number => targetOf(this.serials, reference);

  #add(timer: Timer): void {
    this.#pending.set(timer.handle, timer);
    const sameTick = this.#byDue.get(timer.due);
    if (sameTick) sameTick.add(timer);
    else this.#byDue.set(timer.due, new Set([timer]));
  }
}

function mapEntities(event: EventType, values: object, map: (entity: number) => number): object {
  const entries = Object.entries(values).map(([key, value]) => {
    if (event.fields[key]?.shape.kind !== "entity") return [key, value];
    return [key, Array.isArray(value) ? value.map(map) : map(value)];
  });
  return Object.fromEntries(entries);
}
