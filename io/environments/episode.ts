import type { Engine } from "tickloom";
import { type Agent, agentOf } from "./agent.ts";
import type { Environment } from "./environment.ts";

/** The most ticks that one step may run on for, beyond its own. */
const LONGEST_WAIT = 1_000_000;

/** Plays an engine by an environment's rhythm. `begin` and `act` each start a step, and `run` runs it. */
export class Episode {
  steps = 0;
  isOver = false;
  readonly #agents: readonly Agent[];
  #ticksLeft = 0;
  /** Whether `isOver` has yet to be asked about the latest tick. */
  #hasMoved = false;

  constructor(
    private readonly environment: Environment,
    readonly engine: Engine,
  ) {
    const { agents } = environment.spaces;
    this.#agents = Array.from({ length: agents }, (_, index) =>
      agentOf(environment, engine, index + 1),
    );
  }

  /** The engine is at its start, with no scene to wait for. */
  begin(): void {
    const { environment, engine } = this;
    this.steps = 0;
    this.isOver = engine.status === "stopped";
    this.#hasMoved = false;
    this.#ticksLeft = environment.begin ? 1 : 0;
    for (const agent of this.#agents) environment.begin?.(agent, engine.world, engine);
  }

  /** Every agent's action is in `actions`, from `start` on. `action` is room for one. */
  act(actions: ArrayLike<number>, start: number, action: Float32Array): void {
    const { environment } = this;
    const { world } = this.engine;
    let at = start;
    for (const agent of this.#agents) {
      for (let part = 0; part < action.length; part++) action[part] = actions[at++];
      environment.act(agent, action, world);
    }
    this.steps++;
    this.#ticksLeft = environment.ticksPerStep;
  }

  /** Gives false if the step has come to a scene that must be fetched. Then await `finish`. */
  run(): boolean {
    const { environment, engine } = this;
    for (;;) {
      const { status, world } = engine;
      if (status === "loading") return false;
      if (this.#hasMoved) this.isOver = status === "stopped" || !!environment.isOver?.(world);
      this.#hasMoved = false;
      if (this.isOver) return true;
      if (this.#ticksLeft <= 0 && (!environment.isReady || environment.isReady(world))) return true;
      if (this.#ticksLeft-- < -LONGEST_WAIT) {
        throw new Error(`"isReady" has been false for ${LONGEST_WAIT.toLocaleString("en")} ticks.`);
      }
      // No tick runs while the world waits for input.
      if (engine.step() === 0) return true;
      this.#hasMoved = true;
    }
  }

  /** Begins, and plays these steps. `actions` has every agent's for each, in order. */
  async playFromStart(actions: ArrayLike<number> = []): Promise<void> {
    const { agents, actionSize } = this.environment.spaces;
    await this.engine.advance(0);
    this.begin();
    await this.finish();
    if (actions.length === 0) return;
    const action = new Float32Array(actionSize);
    for (let start = 0; start < actions.length && !this.isOver; start += agents * actionSize) {
      this.act(actions, start, action);
      await this.finish();
    }
  }

  async finish(): Promise<void> {
    do await this.engine.advance(0);
    while (!this.run());
  }
}
