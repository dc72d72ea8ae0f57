import type { Scene } from "../../scene/scene.ts";
import type { HookContext } from "../definitions/behaviour.ts";
import type { TickInput } from "../input/input.ts";
import type { Json } from "../json.ts";
import { loadWorld } from "../load-world.ts";
import { CORE_PARTS } from "../state/core-parts.ts";
import { World, type WorldOptions } from "../world.ts";
import { Schedule } from "./schedule.ts";
import type { StepListener } from "./stepper.ts";

/** Scenes that may follow each other with no tick between them. */
const MOST_LOADS_IN_A_ROW = 64;

/** A whole state that a simulation can go back to, such as a snapshot. */
export interface Restorable {
  readonly scene: Scene;
  restoreInto(world: World): void;
}

/**
 * A world, and the ticks and scene loads that change it. It knows no engine, IO or clock: a driver,
 * such as live play or the timeline, decides when a tick runs and with what input.
 */
export class Simulation {
  readonly listeners: StepListener[] = [];
  #schedule: Schedule;
  #loadsInARow = 0;

  constructor(
    private readonly hookContext: HookContext,
    world: World,
    public options: WorldOptions,
  ) {
    this.#schedule = new Schedule(hookContext, world, this.listeners);
  }

  get world(): World {
    return this.#schedule.world;
  }

  /** Runs the first scene's setup and hooks. */
  open(storage: ReadonlyMap<string, Json>): void {
    this.world.storage.values = new Map(storage);
    this.#loadsInARow = 0;
    this.#unlocked(() => this.#schedule.open());
    this.loadReadyScenes();
  }

  /** Starts over on a scene, whatever the present world. No `onDeinit` runs. */
  reopen(scene: Scene, storage: ReadonlyMap<string, Json>): void {
    this.adopt(loadWorld(scene, this.options));
    this.open(storage);
  }

  /** Afterwards `world.nextScene` is set if the tick still waits for a scene to be fetched. */
  tick(input: TickInput): void {
    this.tickShortOfLoad(input);
    this.loadReadyScenes();
  }

  /** Keeps the present world, even if the tick asks for another scene. */
  tickShortOfLoad(input: TickInput): void {
    const schedule = this.#schedule;
    schedule.clearOutput();
    this.#loadsInARow = 0;
    // Written out rather than through `#unlocked`, whose closure would be garbage in every tick.
    schedule.world.writable = true;
    try {
      schedule.tick(input);
    } catch (thrown) {
      throw schedule.stepper.explain(thrown);
    } finally {
      schedule.world.writable = false;
    }
  }

  /** Acts on `loadScene`, as long as the scenes asked for have been read already. */
  loadReadyScenes(): void {
    if (this.world.ending) this.world.nextScene = undefined;
    const { nextScene, scene } = this.world;
    const next = nextScene === undefined ? undefined : scene.library.peek(nextScene, scene);
    if (!next) return;
    if (++this.#loadsInARow > MOST_LOADS_IN_A_ROW) {
      throw new Error(`Scenes keep loading each other with no tick between: "${next.path}".`);
    }
    this.#switchTo(next);
    this.loadReadyScenes();
  }

  /** A change from outside a tick, followed by the usual end of one. */
  edit(change: (world: World) => void): void {
    const schedule = this.#schedule;
    schedule.clearOutput();
    this.#unlocked(() => {
      schedule.stepper.begin("edit");
      // A tool may write to columns that it took beforehand.
      for (const store of schedule.world.state.stores) store.writes++;
      change(schedule.world);
      schedule.stepper.end();
      schedule.finish();
    });
    this.loadReadyScenes();
  }

  /** After a failure: gives each behaviour its `onDeinit`, even if others' throw too. */
  abandon(): void {
    let failedAt = "";
    for (;;) {
      const { stepper } = this.#schedule;
      stepper.delivered = this.world.events.length;
      try {
        this.#unlocked(() => this.#schedule.close());
        return;
      } catch {
        // The first error is the one to report. A hook that threw is not called again.
        const place = `${stepper.step} ${stepper.entity}`;
        if (place === failedAt) return;
        failedAt = place;
      }
    }
  }

  /** Calls no hook. The present world is reused if it is of the same scene. */
  restore(state: Restorable): void {
    if (this.world.scene !== state.scene) this.adopt(new World(state.scene, this.options));
    this.#schedule.clearOutput();
    this.world.nextScene = undefined;
    state.restoreInto(this.world);
  }

  adopt(world: World): void {
    this.world.dispose();
    this.#schedule = new Schedule(this.hookContext, world, this.listeners);
  }

  #switchTo(scene: Scene): void {
    const old = this.world;
    this.#unlocked(() => this.#schedule.close());
    old.nextScene = undefined;
    // An `onDeinit` may have stopped the run, which beats a load.
    if (old.ending) return;
    const world = loadWorld(scene, this.options);
    for (const part of CORE_PARTS) part.carryOver?.(old, world);
    for (const event of old.events.keepAll()) world.events.push(event);
    this.adopt(world);
    this.#unlocked(() => this.#schedule.open());
  }

  #unlocked(work: () => void): void {
    const { world, stepper } = this.#schedule;
    world.writable = true;
    try {
      work();
    } catch (thrown) {
      throw stepper.explain(thrown);
    } finally {
      world.writable = false;
    }
  }
}
