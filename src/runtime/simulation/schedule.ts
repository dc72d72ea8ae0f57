import { sweep } from "../../ecs/sweep.ts";
import type { HookContext } from "../definitions/behaviour.ts";
import { obey } from "../definitions/commands.ts";
import type { EventType } from "../definitions/events.ts";
import type { System } from "../definitions/system.ts";
import { EventQueue } from "../event-queue.ts";
import { senderOf, type TickInput } from "../input/tick-input.ts";
import type { World } from "../world.ts";
import { Lifecycle } from "./lifecycle.ts";
import { type StepListener, Stepper } from "./stepper.ts";

/** The order in which things happen to one world. */
export class Schedule {
  readonly stepper: Stepper;
  readonly #lifecycle: Lifecycle;

  constructor(
    hookContext: HookContext,
    readonly world: World,
    listeners: readonly StepListener[],
  ) {
    this.stepper = new Stepper(world, listeners);
    this.#lifecycle = new Lifecycle(hookContext, world, this.stepper);
  }

  /** What follows the loading of a scene. */
  open(): void {
    this.stepper.delivered = this.world.events.length;
    this.#run(this.world.scene.catalogue.systems.setup);
    this.#lifecycle.admit();
    this.finish();
  }

  tick(input: TickInput): void {
    const { early, update, late } = this.world.scene.catalogue.systems;
    const lifecycle = this.#lifecycle;
    this.#receive(input);
    lifecycle.admit();
    lifecycle.update("onEarlyUpdate");
    this.#run(early);
    lifecycle.update("onUpdate");
    this.#run(update);
    lifecycle.update("onLateUpdate");
    this.#run(late);
    this.finish();
  }

  /** The end of a tick. */
  finish(): void {
    this.#lifecycle.dismiss();
    if (this.world.ending) this.close();
    this.#run(this.world.scene.catalogue.systems.present);
    sweep(this.world.state);
  }

  /** What precedes a scene change or a stop. */
  close(): void {
    this.#lifecycle.deinitAll();
  }

  /** Forgets the events of the last tick, and what it asked IO to keep. */
  clearOutput(): void {
    const { events, storage } = this.world;
    if (events.isBeingRead) this.world.events = new EventQueue();
    else events.clear();
    if (storage.changes.length > 0) storage.changes.length = 0;
    this.stepper.delivered = 0;
  }

  readonly #emit = (event: EventType, values: object) => this.world.emit(event, values);

  #receive({ controls, commands }: TickInput): void {
    const { world, stepper } = this;
    stepper.begin("input");
    world.clock++;
    world.waiting = false;
    world.input.beginTick(controls);
    world.timers.fire(world.tick, world.scene.catalogue.events, this.#emit);
    stepper.end();
    if (!commands) return;
    for (const command of commands) {
      stepper.begin(command.name);
      obey(world, command, senderOf(command));
      stepper.end();
    }
  }

  #run(systems: readonly System[]): void {
    const { world, stepper } = this;
    for (let index = 0; index < systems.length; index++) {
      const system = systems[index];
      stepper.begin(system.name);
      if (system.when && !system.when(world)) continue;
      system.run(world);
      stepper.end();
    }
  }
}
