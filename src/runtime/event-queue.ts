import type { EmittedEvent, EventType } from "./definitions/events.ts";

/** An event whose `values` the queue lends to one emitter after another. */
export class BorrowedEvent implements EmittedEvent {
  tick = 0;
  readonly values: Record<string, unknown>;

  constructor(readonly type: EventType) {
    this.values = { ...type.defaults };
  }
}

/** The borrowed events of one type. The first `used` of them are out on loan. */
interface Pool {
  readonly events: BorrowedEvent[];
  used: number;
}

/** The events of one tick, in order. A tick whose events are all borrowed allocates nothing. */
export class EventQueue {
  length = 0;
  /** Set while listeners outside the world go through it. It must then be replaced, not cleared. */
  isBeingRead = false;
  /** Never shortened, since V8 would free its memory and allocate it again in the next tick. */
  readonly #events: (EmittedEvent | undefined)[] = [];
  readonly #poolsByType = new Map<EventType, Pool>();
  readonly #pools: Pool[] = [];

  push(event: EmittedEvent): void {
    this.#events[this.length++] = event;
  }

  /** An event at its defaults, to fill in and `push`. It is lent until the queue is cleared. */
  borrow(type: EventType, tick: number): BorrowedEvent {
    const pool = this.#poolsByType.get(type) ?? this.#addPool(type);
    if (pool.used === pool.events.length) pool.events.push(new BorrowedEvent(type));
    const event = pool.events[pool.used++];
    event.tick = tick;
    const defaults = type.defaults as Record<string, unknown>;
    for (const key in defaults) event.values[key] = defaults[key];
    return event;
  }

  /** An event to look at now. It may be overwritten in a later tick. */
  peek(index: number): EmittedEvent {
    return this.#events[index] as EmittedEvent;
  }

  /** An event that never changes. A borrowed one is copied once, for all who ask. */
  keep(index: number): EmittedEvent {
    const event = this.peek(index);
    if (!(event instanceof BorrowedEvent)) return event;
    const copy = { type: event.type, tick: event.tick, values: { ...event.values } };
    this.#events[index] = copy;
    return copy;
  }

  /** The events from `start` on, as `keep` gives them. */
  keepAll(start = 0): readonly EmittedEvent[] {
    if (start === this.length) return NO_EVENTS;
    const kept: EmittedEvent[] = [];
    for (let index = start; index < this.length; index++) kept.push(this.keep(index));
    return kept;
  }

  clear(): void {
    for (; this.length > 0; this.length--) this.#events[this.length - 1] = undefined;
    for (let index = 0; index < this.#pools.length; index++) this.#pools[index].used = 0;
  }

  #addPool(type: EventType): Pool {
    const pool = { events: [], used: 0 };
    this.#poolsByType.set(type, pool);
    this.#pools.push(pool);
    return pool;
  }
}

const NO_EVENTS: readonly EmittedEvent[] = Object.freeze([]);
