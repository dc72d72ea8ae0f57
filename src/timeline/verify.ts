import { NO_INPUT, type TickInput } from "../runtime/input/input.ts";
import { orDispose } from "../runtime/live/create-engine.ts";
import { Engine, type EngineOptions } from "../runtime/live/engine.ts";
import type { StepListener } from "../runtime/simulation/stepper.ts";
import type { World } from "../runtime/world.ts";
import type { Scene } from "../scene/scene.ts";
import { messageOf } from "../text/message.ts";
import { compareIn } from "./compare.ts";
import { hashParts } from "./hash.ts";
import { resume } from "./restore.ts";
import { Snapshot } from "./snapshot.ts";

/** Ticks that are run unbroken before they are checked; each holds a snapshot until then. */
const TICKS_PER_STRETCH = 16;
const END_OF_TICK = "the end of the tick";

/** How many ticks `verifyRun` checks, and the options of the engine that plays them. */
export interface VerifyOptions extends EngineOptions {
  readonly ticks: number;
}

/** The first point at which a re-run parted from the unbroken run. */
export interface Divergence {
  /** 0 for the scene's load. */
  readonly tick: number;
  readonly system: string;
  /** 0 if the difference is not an entity's. */
  readonly entity: number;
  /** Such as `Position.x`, `has Position`, `random` or `events`. */
  readonly field: string;
  /** All of this as a sentence, with both values. */
  readonly message: string;
}

/** What `verifyRun` found. With no divergence, the run kept the state rule. */
export interface Verdict {
  /** The unbroken run, after its last tick. */
  readonly engine: Engine;
  readonly divergence: Divergence | undefined;
}

/** The hashed state after each step of one tick. */
type Trace = { readonly step: string; readonly parts: ReadonlyMap<string, string> }[];

interface PlayedTick {
  readonly before: Snapshot;
  readonly input: TickInput;
  readonly trace: Trace;
  readonly after: Snapshot;
}

/**
 * Checks a scene against the state rule. It plays the scene unbroken, and runs every tick twice
 * more: onward from a snapshot in a fresh world, and after a rewind. The load is run twice too.
 */
export async function verifyRun(
  scene: Scene,
  { ticks, ...options }: VerifyOptions,
): Promise<Verdict> {
  const tracer = new Tracer();
  const engine = new Engine(scene, { ...options, onStep: tracer.onStep });
  const divergence = await orDispose(engine, () =>
    firstDivergence(engine, scene, tracer, { ticks, ...options }),
  );
  engine.live.recorder = undefined;
  engine.simulation.listeners.length = 0;
  return { engine, divergence };
}

async function firstDivergence(
  engine: Engine,
  scene: Scene,
  tracer: Tracer,
  { ticks, seed, backend }: VerifyOptions,
): Promise<Divergence | undefined> {
  await engine.advance(0);
  const quiet = { seed, backend, onStep: tracer.onStep };
  const loadTrace = tracer.finish(engine.world);
  let latest = new Snapshot(engine.world);
  const second = new Engine(scene, { ...quiet, io: { loadStorage: () => engine.initialStorage } });
  await orDispose(second, () => second.advance(0));
  let divergence = judge(
    loadTrace,
    tracer.finish(second.world),
    latest,
    second,
    "in a second load",
  );
  second.world.dispose();

  const inputs = tapInputs(engine);
  while (!divergence && engine.tick < ticks) {
    const stretch: PlayedTick[] = [];
    while (
      stretch.length < TICKS_PER_STRETCH &&
      engine.tick < ticks &&
      (await engine.advance(1)) === 1
    ) {
      const before = latest;
      latest = new Snapshot(engine.world);
      stretch.push({
        before,
        input: inputs.last,
        trace: tracer.finish(engine.world),
        after: latest,
      });
    }
    if (stretch.length === 0) break;
    const fresh = resume(stretch[0].before, quiet);
    divergence = checkStretch(stretch, fresh, tracer);
    fresh.world.dispose();
  }
  return divergence;
}

function checkStretch(
  stretch: PlayedTick[],
  fresh: Engine,
  tracer: Tracer,
): Divergence | undefined {
  const rerun = ({ input, trace, after }: PlayedTick, how: string) => {
    try {
      fresh.simulation.tick(input);
    } catch (thrown) {
      tracer.finish(fresh.world);
      const { system = END_OF_TICK, entity = 0 } = thrown as Partial<Divergence>;
      const message = `Only ${how}, ${messageOf(thrown)}`;
      return { tick: after.tick, system, entity, field: "error", message };
    }
    return judge(trace, tracer.finish(fresh.world), after, fresh, how);
  };
  for (const played of stretch) {
    const divergence = trespassIn(played) ?? rerun(played, "in a fresh world");
    if (divergence) return divergence;
  }
  let earliest: Divergence | undefined;
  for (const played of stretch.toReversed()) {
    fresh.simulation.restore(played.before);
    earliest = rerun(played, "after a rewind") ?? earliest;
  }
  return earliest;
}

/** A step that says it serves only the eye, and yet changed what is hashed. */
function trespassIn({ trace, before, after }: PlayedTick): Divergence | undefined {
  const { systems, watchers } = before.scene.catalogue;
  const steps = [...Object.values(systems), ...watchers.values()].flat();
  const isForTheEye = (name: string) => {
    const named = steps.filter((step) => step.name === name);
    return named.length > 0 && named.every(({ presentation }) => presentation);
  };
  for (let index = 1; index < trace.length && before.scene === after.scene; index++) {
    const { step, parts } = trace[index];
    const changed = differingParts({ step, parts: trace[index - 1].parts }, { step, parts });
    const field = changed.find((name) => name !== "events");
    if (field === undefined || !isForTheEye(step)) continue;
    const message = `In tick ${after.tick}, ${step} changed "${field}", which is hashed, though it has "presentation: true". Change only what has that option too, or take it off.`;
    return { tick: after.tick, system: step, entity: 0, field, message };
  }
  return undefined;
}

function judge(expected: Trace, found: Trace, after: Snapshot, rerun: Engine, how: string) {
  const index = expected.findIndex((entry, at) => differingParts(entry, found.at(at)).length > 0);
  if (index === -1) return undefined;
  const fields = differingParts(expected[index], found.at(index));
  const { step } = expected[index];
  const other = found.at(index)?.step ?? step;
  // Where the runs took different steps, the culprit is the one that the other run never reached.
  const system = found.slice(index).some((entry) => entry.step === step) ? other : step;

  // Values are known only as the tick left them, and a later step may have evened them out.
  const original = resume(after).world;
  const disagreement = fields.map((field) => compareIn(field, original, rerun.world)).find(Boolean);
  const { field, entity } = disagreement ?? { field: fields[0], entity: 0 };
  const whose = entity === 0 ? "" : ` of ${original.describe(entity)}`;
  original.dispose();
  const values = disagreement
    ? `: ${disagreement.expected} at first, then ${disagreement.found}`
    : "";
  const message = `Tick ${after.tick} went differently ${how}, from ${system} on. The difference is in "${field}"${whose}${values}.`;
  return { tick: after.tick, system, entity, field, message };
}

function differingParts(expected: Trace[number], found: Trace[number] | undefined): string[] {
  if (!found) return ["steps"];
  const names = new Set([...expected.parts.keys(), ...found.parts.keys()]);
  const differing = [...names].filter((name) => expected.parts.get(name) !== found.parts.get(name));
  return expected.step === found.step ? differing : [...differing, "steps"];
}

class Tracer {
  #trace: Trace = [];

  readonly onStep: StepListener = (step, world) => {
    const emitted = world.events.map(({ type, values }) => [type.name, values]);
    this.#trace.push({ step, parts: hashParts(world).set("events", JSON.stringify(emitted)) });
  };

  /** The steps since the last call. */
  finish(world: World): Trace {
    this.onStep(END_OF_TICK, world);
    return this.#trace.splice(0);
  }
}

/** Follows an engine as a timeline would, but keeps only the latest tick's input. */
function tapInputs(engine: Engine): { last: TickInput } {
  const inputs = { last: NO_INPUT };
  engine.live.recorder = {
    beforeLiveTick(input) {
      inputs.last = input;
    },
  };
  return inputs;
}
