import {
  definePlugin,
  defineSystem,
  unknownName,
  type Values,
  valueProblem,
  type World,
} from "tickloom";
import { RunningTransition, Transition } from "tickloom/components/transitions";

/** What a call of `transitionTo` may change of the scene's `Transition`. */
export type TransitionOptions = Partial<Omit<Values<typeof Transition.fields>, "opens">>;

const OPTIONS = ["effect", "colour", "seconds", "angle"] as const;

/**
 * Covers the screen, loads the scene at `path` as `world.loadScene` would, and uncovers it. The game
 * plays on meanwhile. While the screen is being covered, further calls do nothing.
 */
export function transitionTo(world: World, path: string, options: TransitionOptions = {}): void {
  const { ticks, ...look } = lookOf(world, options);
  const running = world.storage.getOption(RunningTransition);
  if (running?.to !== undefined) return;
  // One that is still uncovering turns back from where it is.
  const covered = running ? Math.max(0, 1 - (world.tick - running.midpoint) / running.ticks) : 0;
  const midpoint = world.tick + Math.max(1, Math.round(ticks * (1 - covered)));
  world.storage.set(RunningTransition, { ...look, ticks, midpoint, to: path });
}

/** Whether a transition is covering or uncovering the screen, so that a game can ignore input meanwhile. */
export function isInTransition(world: World): boolean {
  const running = world.storage.getOption(RunningTransition);
  // A scene without the plugin never clears it.
  return running !== undefined && world.tick <= running.midpoint + running.ticks;
}

function lookOf(world: World, options: TransitionOptions) {
  const look = world.read(Transition);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const key = OPTIONS.find((known) => known === name);
    if (!key) throw new Error(`transitionTo: ${unknownName("option", name, OPTIONS)}`);
    const problem = valueProblem(Transition.fields[key], value);
    if (problem) throw new Error(`transitionTo: "${key}": ${problem}`);
    Object.assign(look, { [key]: value });
  }
  const { effect, colour, angle, seconds } = look;
  return { effect, colour, angle, ticks: Math.max(1, world.ticksIn(seconds)) };
}

const uncoverScene = defineSystem({
  name: "uncoverScene",
  run(world) {
    const running = world.storage.getOption(RunningTransition);
    // Any other was left behind by a plain `loadScene`, or by a scene without this plugin.
    const ledHere = running?.midpoint === world.tick && running.to === undefined;
    if (ledHere) return;
    if (world.read(Transition).opens) {
      world.storage.set(RunningTransition, { ...lookOf(world, {}), midpoint: world.tick });
    } else world.storage.unset(RunningTransition);
  },
});

const advanceTransition = defineSystem({
  name: "advanceTransition",
  run(world) {
    const running = world.storage.getOption(RunningTransition);
    if (!running || world.tick < running.midpoint) return;
    const { to, ...arrival } = running;
    if (to !== undefined) {
      world.loadScene(to);
      world.storage.set(RunningTransition, { ...arrival, midpoint: world.tick });
    } else if (world.tick > running.midpoint + running.ticks) {
      world.storage.unset(RunningTransition);
    }
  },
});

/** Fades and wipes between scenes. The scenes on both sides list it. */
export const transitions = definePlugin({
  name: "transitions",
  resources: [Transition],
  setup: [uncoverScene],
  late: [advanceTransition],
});
