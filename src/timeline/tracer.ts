import type { Stored } from "../ecs/definitions.ts";
import type { Store } from "../ecs/store.ts";
import type { StepListener } from "../runtime/simulation/stepper.ts";
import { CORE_PARTS } from "../runtime/state/core-parts.ts";
import { differenceIn } from "../runtime/state/state-data.ts";
import type { World } from "../runtime/world.ts";
import { hashTables, labelOf } from "./hash.ts";
import { StoreCopier, type StoreCopy } from "./store-copy.ts";

export const END_OF_TICK = "the end of the tick";

/** The state as one step left it. It shares all that the step did not change with the one before. */
interface Moment {
  readonly step: string;
  /** The state outside the columns, under the names that `hashParts` gives it. */
  readonly parts: Parts;
  readonly stores: ReadonlyMap<Stored, StoreCopy>;
  /** Those that the step emitted, as text. */
  readonly events: string;
  /** One thing that the step changed, if it changed any. Events do not count. */
  readonly changed: string | undefined;
}

type Parts = ReadonlyMap<string, unknown>;

/** Every step of one tick, or of a load. */
export type Trace = readonly Moment[];

/** Where a run first left the trace that it was to follow. */
export interface Departure {
  readonly system: string;
  /** What differed then, such as `random`, `has Position` or `Position.x`. */
  readonly fields: readonly string[];
}

/**
 * Records the state after each step of a run, or checks another run against such a record. Both
 * happen as the steps run, since a fault may show only once, or be overwritten by the next system.
 */
export class Tracer {
  /** What the running tick is checked against. Without it, the tick is recorded. */
  #expected: Trace | undefined;
  #skims = false;
  #recorded: Moment[] = [];
  #latest: Moment | undefined;
  #steps: string[] = [];
  #firstDifference: { readonly index: number; readonly fields: string[] } | undefined;
  #eventsSeen = 0;
  readonly #copiers = new WeakMap<World, Map<Store, StoreCopier>>();

  readonly onStep: StepListener = (step, world) => {
    const index = this.#steps.push(step) - 1;
    const copiers = this.#copiersOf(world);
    // A restore changes columns without counting a write.
    if (index === 0) for (const copier of copiers.values()) copier.forget();
    if (!this.#expected) this.#record(step, world);
    else if (!this.#firstDifference && index < this.#expected.length) {
      const fields = this.#compare(this.#expected[index], step, world);
      if (fields.length > 0) this.#firstDifference = { index, fields };
    }
  };

  /** Ends a tick that was recorded. */
  takeTrace(world: World): Trace {
    this.#endTick(world);
    this.#steps = [];
    return this.#recorded.splice(0);
  }

  /**
   * Checks the steps from now until `takeDeparture` against a trace. With `skim`, crowds are
   * compared only at the end of the tick.
   */
  follow(trace: Trace, { skim = false } = {}): void {
    this.#expected = trace;
    this.#skims = skim;
  }

  /** Ends a tick that was checked. */
  takeDeparture(world: World): Departure | undefined {
    this.#endTick(world);
    const [expected, steps, difference] = [this.#expected, this.#steps, this.#firstDifference];
    this.#expected = this.#firstDifference = undefined;
    this.#steps = [];
    if (!expected || !difference) return undefined;
    const { index, fields } = difference;
    const { step } = expected[index];
    // Where the runs took different steps, the culprit is the one that the other run never reached.
    return { system: steps.includes(step, index) ? steps[index] : step, fields };
  }

  /** The last look takes in all of the tick's events, since a watcher may have changed one. */
  #endTick(world: World): void {
    this.#eventsSeen = 0;
    this.#skims = false;
    this.onStep(END_OF_TICK, world);
    this.#eventsSeen = 0;
  }

  #record(step: string, world: World): void {
    const earlier = this.#latest;
    const found = partsOf(world);
    let [changed] = differingParts(earlier?.parts ?? new Map(), found) as (string | undefined)[];
    const parts = earlier && changed === undefined ? earlier.parts : found;
    const stores = new Map<Stored, StoreCopy>();
    for (const store of world.state.stores) {
      const { definition, members } = store;
      const before = earlier?.stores.get(definition);
      if (definition.presentation || (!before && members.isEmpty())) continue;
      const copier = this.#copierOf(world, store);
      const copy = members.isEmpty() ? undefined : copier.copy(before);
      if (copy) stores.set(definition, copy);
      if (copy !== before) changed ??= copier.nameChange(before, copy);
    }
    this.#latest = { step, parts, stores, events: this.#newEvents(world), changed };
    this.#recorded.push(this.#latest);
  }

  #compare(expected: Moment, step: string, world: World): string[] {
    const fields = differingParts(expected.parts, partsOf(world));
    fields.push(...this.#compareStores(expected, world));
    if (expected.events !== this.#newEvents(world)) fields.push("events");
    if (expected.step !== step) fields.push("steps");
    return fields;
  }

  /** In order of the stores' names. */
  #compareStores(expected: Moment, world: World): string[] {
    const differing: [name: string, fields: readonly string[]][] = [];
    let met = 0;
    for (const store of world.state.stores) {
      const { definition, members } = store;
      const copy = expected.stores.get(definition);
      if (copy) met++;
      else if (definition.presentation || members.isEmpty()) continue;
      if (this.#skims && copy?.isCrowd) continue;
      const fields = this.#copierOf(world, store).compare(copy);
      if (fields.length > 0) differing.push([definition.name, fields]);
    }
    if (met < expected.stores.size) {
      const made = new Set(world.state.stores.map(({ definition }) => definition));
      for (const definition of expected.stores.keys()) {
        if (!made.has(definition)) differing.push([definition.name, [`has ${definition.name}`]]);
      }
    }
    return differing.sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, fields]) => fields);
  }

  #newEvents({ events }: World): string {
    let text = "";
    for (; this.#eventsSeen < events.length; this.#eventsSeen++) {
      const { type, values } = events.peek(this.#eventsSeen);
      text += JSON.stringify([type.name, values]);
    }
    return text;
  }

  #copierOf(world: World, store: Store): StoreCopier {
    const copiers = this.#copiersOf(world);
    let copier = copiers.get(store);
    if (!copier) {
      copier = new StoreCopier(store, world.state);
      copiers.set(store, copier);
    }
    return copier;
  }

  #copiersOf(world: World): Map<Store, StoreCopier> {
    let copiers = this.#copiers.get(world);
    if (!copiers) {
      copiers = new Map();
      this.#copiers.set(world, copiers);
      // A resource is made at first use, and one at its defaults must equal one not yet made.
      for (const definition of world.state.layout.definitions) {
        if (definition.kind === "resource") world.state.store(definition);
      }
    }
    return copiers;
  }
}

function differingParts(first: Parts, second: Parts): string[] {
  const names: string[] = [];
  for (const [name, data] of first) if (differenceIn(data, second.get(name))) names.push(name);
  for (const [name, data] of second) if (data !== undefined && !first.has(name)) names.push(name);
  return names;
}

function partsOf(world: World): Parts {
  const parts = new Map<string, unknown>([["tables", hashTables(world.scene)]]);
  for (const part of CORE_PARTS) parts.set(part.name, JSON.stringify(part.save(world)));
  for (const part of world.scene.catalogue.stateParts) parts.set(labelOf(part), part.hashed(world));
  return parts;
}
