import type { EmittedEvent, EventType, Watcher } from "../definitions/events.ts";
import type { World } from "../world.ts";
import { TickError } from "./tick-error.ts";

/** How many times in a row watchers may answer each other's events. */
const LONGEST_CHAIN = 1000;
/** How many events watchers may emit after one system, beyond a few for each that it emitted. */
const MOST_ANSWERS = 1_000_000;
const ANSWERS_PER_EVENT = 16;

/** Called after each step of a tick (a system, a pass of hooks, a watcher) with its name. */
export type StepListener = (step: string, world: World) => void;

/** Knows which step of a tick is running, and delivers events between steps. */
export class Stepper {
  step = "";
  /** The entity that the step is at, or 0. */
  entity = 0;
  /** How many of the world's events have reached their watchers. */
  delivered = 0;
  readonly #watchers: ReadonlyMap<EventType, readonly Watcher[]>;

  constructor(
    private readonly world: World,
    private readonly listeners: readonly StepListener[],
  ) {
    this.#watchers = world.scene.catalogue.watchersIn(world);
  }

  begin(step: string): void {
    this.step = step;
    this.entity = 0;
    this.world.state.turn++;
  }

  end(): void {
    this.#announce();
    if (this.delivered < this.world.events.length) this.#deliver();
  }

  explain(thrown: unknown): TickError {
    const { step, entity, world } = this;
    return new TickError(thrown, step, world.tick, entity, world.describe(entity));
  }

  #announce(): void {
    const { listeners, step, world } = this;
    for (let index = 0; index < listeners.length; index++) listeners[index](step, world);
  }

  #deliver(): void {
    const { events } = this.world;
    const watchers = this.#watchers;
    const first = this.delivered;
    const most = events.length + MOST_ANSWERS + ANSWERS_PER_EVENT * (events.length - first);
    let generationEnd = events.length;
    let generations = 0;
    while (this.delivered < events.length) {
      if (this.delivered === generationEnd) {
        generationEnd = events.length;
        generations++;
      }
      if (generations > LONGEST_CHAIN || events.length > most) throw runaway(events.keepAll(first));
      const index = this.delivered++;
      const interested = watchers.get(events.peek(index).type) ?? NOBODY;
      for (let at = 0; at < interested.length; at++) {
        const watcher = interested[at];
        this.#notify(watcher, watcher.borrowed ? events.peek(index) : events.keep(index));
      }
    }
  }

  #notify(watcher: Watcher, { values }: EmittedEvent): void {
    const { world } = this;
    const { listener } = watcher;
    this.begin(watcher.name);
    if (!listener) watcher.run(world, values, 0);
    else {
      const ids = world.query(listener);
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index];
        this.entity = id;
        if (world.alive(id) && world.has(id, listener)) watcher.run(world, values, id);
      }
    }
    this.#announce();
  }
}

const NOBODY: readonly Watcher[] = [];

function runaway(chain: readonly EmittedEvent[]): Error {
  const names = new Set(chain.slice(chain.length / 2).map(({ type }) => type.name));
  return new Error(
    `Watchers keep answering each other's events without end: ${[...names].sort().join(", ")}.`,
  );
}
