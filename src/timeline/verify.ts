import { NO_INPUT, type TickInput } from "../runtime/input/input.ts";
import { orDispose } from "../runtime/live/create-engine.ts";
import { Engine, type EngineOptions } from "../runtime/live/engine.ts";
import type { Scene } from "../scene/scene.ts";
import { messageOf } from "../text/message.ts";
import { compareIn } from "./compare.ts";
import { blankPresentation, mayReadPresentation, presentationSteps } from "./presentation.ts";
import { resume } from "./restore.ts";
import { Snapshot } from "./snapshot.ts";
import { type Departure, END_OF_TICK, type Trace, Tracer } from "./tracer.ts";

/** Ticks that are run unbroken before they are checked; each holds a snapshot until then. */
const TICKS_PER_STRETCH = 16;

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
  const loadTrace = tracer.takeTrace(engine.world);
  let latest = new Snapshot(engine.world);
  tracer.follow(loadTrace);
  const second = new Engine(scene, { ...quiet, io: { loadStorage: () => engine.initialStorage } });
  await orDispose(second, () => second.advance(0));
  let divergence = judge(tracer.takeDeparture(second.world), latest, second, "in a second load");
  second.world.dispose();

  const inputs = tapInputs(engine);
  let spent: Snapshot[] = [];
  while (!divergence && engine.tick < ticks) {
    const stretch: PlayedTick[] = [];
    while (
      stretch.length < TICKS_PER_STRETCH &&
      engine.tick < ticks &&
      (await engine.advance(1)) === 1
    ) {
      const before = latest;
      latest = new Snapshot(engine.world, spent.pop());
      stretch.push({
        before,
        input: inputs.last,
        trace: tracer.takeTrace(engine.world),
        after: latest,
      });
    }
    if (stretch.length === 0) break;
    divergence = checkStretch(stretch, quiet, tracer);
    spent = stretch.map(({ before }) => before);
  }
  return divergence;
}

/** A quick pass, and a close one only if that finds a difference. */
function checkStretch(
  stretch: PlayedTick[],
  options: EngineOptions,
  tracer: Tracer,
): Divergence | undefined {
  const pass = (isQuick: boolean) => {
    const fresh = resume(stretch[0].before, options);
    try {
      const isBlanked = isQuick && blankPresentation(fresh.world);
      return { isBlanked, ...rerunStretch(stretch, fresh, tracer, isQuick) };
    } finally {
      fresh.world.dispose();
    }
  };
  const quick = pass(true);
  if (!quick.found) return undefined;
  const close = pass(false);
  const { found } = quick;
  // By now a counter in a closure has run further, so the first values are the easier to follow.
  const agree = close.found?.tick === found.tick && close.found.system === found.system;
  if (close.found) return agree && !quick.isBlanked ? found : close.found;
  // Either the fault acts only once, or it came of the blanking.
  if (!quick.isBlanked || quick.wasRewound) return found;
  if (quick.mayRead) return undefined;
  const cause = `That world's presentation state began at its defaults, and rules must not depend on it.`;
  return { ...found, message: `${found.message} ${cause}` };
}

interface Finding {
  readonly found?: Divergence;
  readonly wasRewound?: boolean;
  /** Whether the step that it names may read presentation. */
  readonly mayRead?: boolean;
}

function rerunStretch(
  stretch: PlayedTick[],
  fresh: Engine,
  tracer: Tracer,
  skim: boolean,
): Finding {
  const rerun = ({ input, trace, after }: PlayedTick, how: string) => {
    tracer.follow(trace, { skim });
    try {
      fresh.simulation.tick(input);
    } catch (thrown) {
      tracer.takeDeparture(fresh.world);
      const { system = END_OF_TICK, entity = 0 } = thrown as Partial<Divergence>;
      const message = `Only ${how}, ${messageOf(thrown)}`;
      return { tick: after.tick, system, entity, field: "error", message };
    }
    return judge(tracer.takeDeparture(fresh.world), after, fresh, how);
  };
  for (const played of stretch) {
    const forTheEye = presentationSteps(fresh.world);
    const found = trespassIn(played, forTheEye) ?? rerun(played, "in a fresh world");
    if (found) return { found, mayRead: mayReadPresentation(fresh.world, found.system) };
  }
  let earliest: Divergence | undefined;
  for (const played of stretch.toReversed()) {
    fresh.simulation.restore(played.before);
    earliest = rerun(played, "after a rewind") ?? earliest;
  }
  return { found: earliest, wasRewound: true };
}

/** A step that says it serves only the eye, and yet changed what is hashed. */
function trespassIn(
  { trace, before, after }: PlayedTick,
  forTheEye: ReadonlySet<string>,
): Divergence | undefined {
  if (before.scene !== after.scene) return undefined;
  for (const { step, changed: field } of trace) {
    if (field === undefined || !forTheEye.has(step)) continue;
    const message = `In tick ${after.tick}, ${step} changed "${field}", which is hashed, though it has "presentation: true". Change only what has that option too, or take it off.`;
    return { tick: after.tick, system: step, entity: 0, field, message };
  }
  return undefined;
}

function judge(departure: Departure | undefined, after: Snapshot, rerun: Engine, how: string) {
  if (!departure) return undefined;
  const { system, fields } = departure;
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
