import { Engine, Name, readScene, type Scene } from "tickloom";
import {
  Action,
  Decision,
  Match,
  Movement,
  PitchPosition,
  Statistics,
} from "tickloom/components/football";
import { nodeHost } from "tickloom/io/node";

export interface Point {
  x: number;
  y: number;
}

/** A player's side and place, with any other components of his. */
function onSide(side: string) {
  return (x: number, y: number, { Player = {}, ...others }: Record<string, object> = {}) => ({
    Player: { match: "match", side, ...Player },
    PitchPosition: { x, y },
    Movement: { x: side === "west" ? 1 : -1 },
    ...others,
  });
}
export const west = onSide("west");
export const east = onSide("east");
export const GOALKEEPER = { Player: { isGoalkeeper: true, depth: 0 } };
export const stoppedFor = (ticks: number) => ({ Action: { act: "stopped", ticks } });

/** A loose ball, and its direction and speed. */
export function ballAt(x: number, y: number, Movement: object = {}) {
  return { PitchPosition: { x, y }, Movement };
}

/**
 * Every other key names a player. The one called `carrier` has the ball, 8 ahead of him, and has had
 * time to control it.
 */
export interface Setup {
  ball?: object;
  state?: object;
  rules?: object;
  tactics?: object;
  pitch?: object;
  human?: object;
  [player: string]: object | undefined;
}

export const INPUT = {
  moveX: { negative: ["KeyA"], positive: ["KeyD"] },
  moveY: { negative: ["KeyS"], positive: ["KeyW"] },
  pass: ["KeyJ"],
  shoot: ["KeyK"],
};

function sceneOf({ ball, state, rules = {}, tactics = {}, pitch = {}, human, ...players }: Setup) {
  const carrier = players.carrier as ReturnType<typeof west> | undefined;
  const { x = 0, y = 0 } = carrier?.PitchPosition ?? {};
  const match = {
    Match: { ball: "ball", ticksSinceTouch: 20, ...(carrier && { carrier: "carrier" }), ...state },
    MatchRules: rules,
    Tactics: tactics,
    Pitch: pitch,
    ...(human && { Human: human }),
  };
  const parts = { match, ball: ball ?? ballAt(x + 8 * (carrier?.Movement.x ?? 0), y), ...players };
  const entities = Object.entries(parts).map(([name, components]) => ({ name, components }));
  const data = { plugins: ["football"], tickRate: 50, capacity: 32, input: INPUT, entities };
  return readScene(data as never, nodeHost);
}

/** One match, with its players known by their names. */
export class TestMatch {
  readonly engine: Engine;
  /** Each event so far, with its player or side: "Pass carrier". */
  readonly events: string[] = [];

  constructor(scene: Scene, seed = 1) {
    this.engine = new Engine(scene, { seed });
    for (const event of scene.catalogue.events.values()) {
      this.engine.watch(event, ({ player }) => {
        this.events.push(player ? `${event.name} ${this.nameOf(Number(player))}` : event.name);
      });
    }
  }

  step(ticks = 1) {
    this.engine.step(ticks);
    return this;
  }

  until(isDone: (match: this) => unknown, limit = 1000) {
    for (let tick = 0; tick < limit; tick++) if (isDone(this.step())) return this;
    throw new Error(`It did not happen in ${limit} ticks. Events: ${this.events.join(", ")}`);
  }

  hold(...keys: string[]) {
    for (const key of keys) this.engine.controls.press(key);
    return this;
  }

  /** Presses a key for one tick. */
  tap(key: string) {
    this.hold(key).step().engine.controls.release(key);
    return this;
  }

  get world() {
    return this.engine.world;
  }
  get state() {
    return this.world.read(this.world.named("match"), Match);
  }
  get statistics() {
    return this.world.read(this.world.named("match"), Statistics);
  }
  get ballHolder() {
    return this.nameOf(this.state.carrier);
  }
  nameOf(id: number) {
    return id ? this.world.get(id, Name).value : undefined;
  }
  positionOf(name: string) {
    return this.world.read(this.world.named(name), PitchPosition);
  }
  movementOf(name: string) {
    return this.world.read(this.world.named(name), Movement);
  }
  actionOf(name: string) {
    return this.world.read(this.world.named(name), Action).act;
  }
  decisionOf(name: string) {
    const decision = this.world.read(this.world.named(name), Decision);
    return { ...decision, target: this.nameOf(decision.target) };
  }
  intentOf(name: string) {
    return this.decisionOf(name).intent;
  }
}

export async function play(setup: Setup) {
  return new TestMatch(await sceneOf(setup));
}

/** The match after its first tick. */
export async function firstTick(setup: Setup) {
  return (await play(setup)).step();
}

/** The share of 300 seeds for which something holds after the first tick. */
export async function shareOf(setup: Setup, holds: (match: TestMatch) => boolean) {
  const scene = await sceneOf(setup);
  const seeds = Array.from({ length: 300 }, (_, index) => index + 1);
  return seeds.filter((seed) => holds(new TestMatch(scene, seed).step())).length / seeds.length;
}

export function distance(one: Point, other: Point) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** Tactics that leave a carrier one kind of option. */
export const ONLY_PASSES = { driveRating: 0, runRating: 0, shotRating: 0, passLeadTicks: 0 };
export const ONLY_SHOOTS = { driveRating: 0, runRating: 0 };
