import { lowestBit } from "../../ecs/bitset.ts";
import { Disabled, Joining } from "../../ecs/core-components.ts";
import type { Component } from "../../ecs/definitions.ts";
import { Dependents } from "../../ecs/dependents.ts";
import type { IdList } from "../../ecs/world.ts";
import {
  type Behaviour,
  type HookContext,
  type HookName,
  LifecycleStage,
  STAGE_FIELD,
} from "../definitions/behaviour.ts";
import { Destroying, Disabling, Enabling } from "../definitions/requests.ts";
import type { World } from "../world.ts";
import type { Stepper } from "./stepper.ts";

export type UpdateHook = "onEarlyUpdate" | "onUpdate" | "onLateUpdate";

/** Rounds of end-of-tick hooks in which nothing dies. Capacity bounds those in which something does. */
const MOST_IDLE_ROUNDS = 100_000;
const NOBODY: readonly number[] = [];

/** Carries out creates, enables, disables and destroys, and calls behaviours' hooks in order. */
export class Lifecycle {
  readonly #behaviours: readonly Behaviour[];
  readonly #dependents: Dependents;

  constructor(
    private readonly hookContext: HookContext,
    private readonly world: World,
    private readonly stepper: Stepper,
  ) {
    this.#behaviours = world.scene.catalogue.behaviours;
    this.#dependents = new Dependents(world.state);
    for (const behaviour of this.#behaviours) {
      world.state.onLeave(behaviour, (id) => this.#deinit(behaviour, id));
    }
  }

  /** Pending creates and enables: every `onInit`, then every `onEnabled`, then every `onStart`. */
  admit(): void {
    const { world } = this;
    this.#take(Joining);
    const enabling = this.#take(Enabling);
    if (this.#behaviours.some(this.#hasNewcomers)) this.#initialise();
    if (enabling.length > 0) {
      for (const id of enabling) world.remove(id, Disabled);
      this.#announce("onEnabled", enabling);
    }
    for (let index = 0; index < this.#behaviours.length; index++) {
      this.#start(this.#behaviours[index]);
    }
  }

  update(hook: UpdateHook): void {
    for (let index = 0; index < this.#behaviours.length; index++) {
      const behaviour = this.#behaviours[index];
      if (!behaviour.hooks[hook] || this.#nobodyHas(behaviour)) continue;
      this.#pass(behaviour, hook, LifecycleStage.started, LifecycleStage.started);
    }
  }

  /** Pending disables and destroys, and those that their hooks ask for in turn. */
  dismiss(): void {
    const { state } = this.world;
    let accountedFor = 0;
    for (let idleRounds = 0; this.#isAsked() || state.despawned > accountedFor; ) {
      const before = state.despawned;
      accountedFor = this.#dismissRound();
      if (state.despawned === before && ++idleRounds > MOST_IDLE_ROUNDS) {
        throw new Error(`Hooks have answered a disable with another ${MOST_IDLE_ROUNDS} times.`);
      }
    }
  }

  /** Before a scene change or a stop. */
  deinitAll(): void {
    this.#deinitEach();
  }

  readonly #isAlive = (id: number): boolean => this.world.alive(id);

  readonly #hasNewcomers = (behaviour: Behaviour): boolean =>
    this.#anyMemberAt(behaviour, LifecycleStage.new) &&
    this.#anyAt(behaviour, LifecycleStage.new, this.world.find(behaviour));

  #isAsked(): boolean {
    return !this.#nobodyHas(Disabling) || !this.#nobodyHas(Destroying);
  }

  /** Gives how many of the tick's despawns have had their dependents seen to. */
  #dismissRound(): number {
    const { world, stepper } = this;
    const disabling = this.#take(Disabling);
    for (const id of disabling) world.add(id, Disabled);
    if (disabling.length > 0) this.#announce("onDisabled", disabling);

    const destroying = this.#take(Destroying);
    if (destroying.length > 0) this.#deinitEach(destroying);
    stepper.begin("destroy");
    for (const id of destroying) world.despawn(id);
    const { despawned } = world.state;
    this.#dependents.despawnOrphans();
    stepper.end();
    return despawned;
  }

  #initialise(): void {
    // Listed up front: what an `onInit` spawns belongs to the next batch, for every behaviour.
    const batches = this.#behaviours.map((behaviour) => this.world.find(behaviour).slice());
    this.#behaviours.forEach((behaviour, index) => {
      this.#pass(
        behaviour,
        "onInit",
        LifecycleStage.new,
        LifecycleStage.initialised,
        batches[index],
      );
    });
  }

  #start(behaviour: Behaviour): void {
    if (!this.#anyMemberAt(behaviour, LifecycleStage.initialised)) return;
    if (!this.#anyAt(behaviour, LifecycleStage.initialised, this.world.query(behaviour))) return;
    this.#pass(behaviour, "onStart", LifecycleStage.initialised, LifecycleStage.started);
  }

  /** Calls a hook for those of `ids` (or of the enabled) at stage `from`, and moves them to `to`. */
  #pass(behaviour: Behaviour, hook: HookName, from: number, to: number, ids?: IdList): void {
    if (ids?.length === 0) return;
    const stages = this.#stagesOf(behaviour);
    this.stepper.begin(`${behaviour.name}.${hook}`);
    for (const id of ids ?? this.world.query(behaviour)) {
      if (stages[id] !== from || !this.#holds(id, behaviour)) continue;
      stages[id] = to;
      this.#call(behaviour, hook, id);
    }
    this.stepper.end();
  }

  #announce(hook: "onEnabled" | "onDisabled", ids: readonly number[]): void {
    for (const behaviour of this.#behaviours) {
      if (!behaviour.hooks[hook]) continue;
      this.stepper.begin(`${behaviour.name}.${hook}`);
      for (const id of ids) if (this.#isRunning(behaviour, id)) this.#call(behaviour, hook, id);
      this.stepper.end();
    }
  }

  /** Those of `ids` that have behaviours or, with no list, everything that has. */
  #deinitEach(ids?: readonly number[]): void {
    for (const behaviour of this.#behaviours) {
      this.stepper.begin(`${behaviour.name}.onDeinit`);
      for (const id of ids ?? this.world.find(behaviour)) this.#deinit(behaviour, id);
      this.stepper.end();
    }
  }

  /** A despawn calls this in the middle of another step, which then goes on under its own name. */
  #deinit(behaviour: Behaviour, id: number): void {
    if (!this.#isRunning(behaviour, id)) return;
    this.#stagesOf(behaviour)[id] = LifecycleStage.ended;
    const { stepper } = this;
    const { step, entity } = stepper;
    stepper.step = `${behaviour.name}.onDeinit`;
    this.#call(behaviour, "onDeinit", id);
    stepper.step = step;
    stepper.entity = entity;
  }

  #call(behaviour: Behaviour, hook: HookName, id: number): void {
    this.stepper.entity = id;
    behaviour.hooks[hook]?.(this.hookContext, id, this.world.get(id, behaviour));
  }

  /** The living entities that carry a request's tag, which they lose. */
  #take(request: Component): readonly number[] {
    if (this.#nobodyHas(request)) return NOBODY;
    const { members } = this.world.state.store(request);
    const ids = [...members.toIds()].filter(this.#isAlive);
    for (const id of ids) this.world.remove(id, request);
    members.clear();
    return ids;
  }

  #nobodyHas(component: Component): boolean {
    return this.world.state.store(component).members.isEmpty();
  }

  #holds(id: number, behaviour: Behaviour): boolean {
    return this.world.alive(id) && this.world.has(id, behaviour);
  }

  /** Between `onInit` and `onDeinit`. */
  #isRunning(behaviour: Behaviour, id: number): boolean {
    if (!this.#holds(id, behaviour)) return false;
    const stage = this.#stagesOf(behaviour)[id];
    return stage === LifecycleStage.initialised || stage === LifecycleStage.started;
  }

  /** Needs no query, and is false in most ticks. It counts the disabled and the despawned too. */
  #anyMemberAt(behaviour: Behaviour, stage: number): boolean {
    const { members } = this.world.state.store(behaviour);
    if (members.isEmpty()) return false;
    const stages = this.#stagesOf(behaviour);
    const { words, endWord } = members;
    for (let word = members.firstWord; word < endWord; word++) {
      for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
        if (stages[word * 32 + lowestBit(bits)] === stage) return true;
      }
    }
    return false;
  }

  #anyAt(behaviour: Behaviour, stage: number, ids: IdList): boolean {
    const stages = this.#stagesOf(behaviour);
    for (const id of ids) if (stages[id] === stage) return true;
    return false;
  }

  #stagesOf(behaviour: Behaviour): Uint8Array {
    return this.world.columns(behaviour)[STAGE_FIELD] as Uint8Array;
  }
}
