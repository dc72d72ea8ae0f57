import type { Engine, Timeline } from "tickloom";
import { isSameValue, type Probe } from "./probe.ts";

export interface Change {
  readonly tick: number;
  /** Each step of that tick that changed the value, in order. */
  readonly writes: readonly Write[];
}

export interface Write {
  /** A system, hook, watcher or command. */
  readonly step: string;
  readonly before: unknown;
  readonly after: unknown;
}

/** What changes a world outside every step. */
export const SCENE_LOAD = "a scene load";
export const TICK_END = "the end of the tick";

/**
 * Looks for the latest tick up to `last` that left the value changed, by running history again in
 * ever longer stretches. It yields the number of ticks run after each, so a page can draw between.
 */
export function* findChange(
  timeline: Timeline,
  probe: Probe,
  last: number,
): Generator<number, Change | undefined> {
  let ran = 0;
  for (let end = last, span = 1; end > timeline.start; span = 3 * (last - end)) {
    const fork = timeline.fork(end - span);
    const start = fork.tick;
    const step = stepper(fork, probe);
    let found: Change | undefined;
    for (let tick = start; tick < end; tick++) {
      found = step() ?? found;
      yield ++ran;
    }
    fork.world.dispose();
    if (found) return found;
    end = start;
  }
  return undefined;
}

/** Gives a function that runs one tick, and says how that changed the value, if it did. */
function stepper(engine: Engine, probe: Probe): () => Change | undefined {
  let value = probe.read(engine.world);
  let seen = engine.world;
  let writes: Write[] = [];
  function note(name: string, world = engine.world): void {
    const now = probe.read(world);
    const step = world === seen ? name : SCENE_LOAD;
    if (!isSameValue(now, value)) writes.push({ step, before: value, after: now });
    [value, seen] = [now, world];
  }
  engine.watchSteps(note);
  return () => {
    const before = value;
    writes = [];
    engine.step();
    note(TICK_END);
    return isSameValue(before, value) ? undefined : { tick: engine.tick, writes };
  };
}
