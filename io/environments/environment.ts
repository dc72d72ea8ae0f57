import { type Engine, MOST_PLAYERS, parseValue, type World, z } from "tickloom";
import type { Agent } from "./agent.ts";
import {
  type Actions,
  actionsSchema,
  type Observation,
  observationSchema,
  type Spaces,
  spacesOf,
} from "./spaces.ts";

/** How agents see and play a scene. Its functions only read the world. */
export interface EnvironmentOptions {
  /** The scene's path, from the file that holds this definition. */
  readonly scene: string;
  /** The scene that recordings are made in, if `scene` has nothing to look at. Its path is from `scene`. */
  readonly sceneToWatch?: string;
  /** How many agents play in one world. They are the players from 1 up. The default is 1. */
  readonly agents?: number;
  readonly observation: Observation;
  /** Writes what a player sees. `into` starts as zeros. */
  observe(world: World, into: Float32Array, player: number): void;
  readonly actions: Actions;
  /** Sets the choices that a player cannot make now to 0. `allowed` starts as ones. */
  mask?(world: World, allowed: Uint8Array, player: number): void;
  /** Turns an action into input: controls, the pointer or commands. */
  act(agent: Agent, action: Float32Array, world: World): void;
  /** A player's total so far. A step's reward is how much this rose. */
  score(world: World, player: number): number;
  /** Whether the episode is *terminated*. So is one whose world has stopped. */
  isOver?(world: World): boolean;
  /** An episode is *truncated* after this many steps. The default is 100,000. */
  readonly maxSteps?: number;
  /** The ticks that follow each action. The default is 1. */
  readonly ticksPerStep?: number;
  /** Gives each agent's input for an episode's first tick, such as a press that leaves the title. */
  begin?(agent: Agent, world: World, engine: Engine): void;
  /** Whether there is something to decide. Until there is, ticks run on with no new action. */
  isReady?(world: World): boolean;
}

/** What `defineEnvironment` gives. */
export interface Environment extends EnvironmentOptions {
  /** @internal */
  readonly kind: "environment";
  readonly maxSteps: number;
  readonly ticksPerStep: number;
  readonly spaces: Spaces;
}

/** Makes a scene something that agents can learn. For `openBatch`, it is its file's default export. */
export function defineEnvironment(options: EnvironmentOptions): Environment {
  const { kind: _, spaces: __, ...given } = options as Environment;
  parseValue("defineEnvironment", schema(), given);
  const { agents = 1, observation, actions, maxSteps = 100_000, ticksPerStep = 1 } = options;
  if (options.mask && !("choices" in actions)) {
    throw new Error('defineEnvironment: a "mask" needs actions with "choices".');
  }
  const spaces = spacesOf(agents, observation, actions);
  return { ...options, kind: "environment", maxSteps, ticksPerStep, spaces };
}

export function isEnvironment(value: unknown): value is Environment {
  return (value as Environment | undefined)?.kind === "environment";
}

export function demandEnvironment(caller: string, value: unknown): void {
  if (isEnvironment(value)) return;
  throw new TypeError(`${caller}: its first argument must come from defineEnvironment.`);
}

function schema() {
  const call = z.custom(
    (value) => typeof value === "function" && value.constructor.name !== "AsyncFunction",
    "expected a function that is not async.",
  );
  const positive = z.int().check(z.minimum(1));
  return z.strictObject({
    scene: z.string(),
    sceneToWatch: z.optional(z.string()),
    agents: z.optional(positive.check(z.maximum(MOST_PLAYERS))),
    observation: observationSchema,
    observe: call,
    actions: actionsSchema,
    mask: z.optional(call),
    act: call,
    score: call,
    isOver: z.optional(call),
    maxSteps: z.optional(positive),
    ticksPerStep: z.optional(positive),
    begin: z.optional(call),
    isReady: z.optional(call),
  });
}
