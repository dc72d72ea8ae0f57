import {
  type ComponentValues,
  type Easing,
  type EventType,
  type Fields,
  parseValue,
  type Resource,
  type Values,
  type World,
} from "tickloom";
import { Tween, Tweens } from "tickloom/components/tweens";
import { cancel } from "./ending.ts";
import { runsOf, runWith } from "./finding.ts";
import { planOf } from "./plan.ts";
import { planNamed, start } from "./start.ts";

/** Fields with values, as for a spawn: `Position({ x: 3 })`, or a list of such. */
export type TweenTargets = ComponentValues | readonly ComponentValues[];

/** One stretch of a tween. With nothing to move, it waits. */
export interface TweenStep<Targets = TweenTargets> {
  /** Where the fields end. By default, where they are. */
  readonly to?: Targets;
  /** Where they start. By default, where they are. */
  readonly from?: Targets;
  /** How far they go, on top of whatever else moves them. */
  readonly by?: Targets;
  /** By default 0.3. */
  readonly seconds?: number;
  /** By default `"linear"`. */
  readonly ease?: Easing;
  /** Seconds before it starts. */
  readonly delay?: number;
}

/** A tween in code. It has the keys of one under a scene's `"tweens"`. */
export interface TweenOptions<Targets = TweenTargets> extends TweenStep<Targets> {
  /** One after another. One that is `together` starts with the step before it. */
  readonly steps?: readonly (TweenStep<Targets> & { readonly together?: boolean })[];
  /** How many more times it plays. */
  readonly repeat?: number | "forever";
  /** Each play goes there and back. */
  readonly yoyo?: boolean;
  /** An event to emit at the end. If it has a field `entity`, that is the tweened one. */
  readonly emit?: EventType;
  /** Despawns the entity at the end. */
  readonly despawn?: boolean;
  /** Goes on while `Tweening.paused` is set. */
  readonly ignoresPause?: boolean;
}

/** Starts a tween, or one that the scene names, and gives its handle: 0 if the entity is gone. */
export function tween(world: World, id: number, options: TweenOptions | string): number;
/** Starts a tween of a resource's fields: `tween(world, Camera, { to: { zoom: 2 } })`. */
export function tween<F extends Fields>(
  world: World,
  resource: Resource<F>,
  options: TweenOptions<Partial<Values<F>>>,
): number;
export function tween(
  world: World,
  target: number | Resource,
  options: TweenOptions<object> | string,
): number {
  if (!world.scene.catalogue.components.has(Tween.name)) {
    throw new Error(
      'tween: the scene lacks the plugin "tweens". Add it to "plugins", or to your plugin\'s "requires".',
    );
  }
  const name = typeof options === "string" ? options : undefined;
  const plan =
    typeof options === "string" ? planNamed(world, options) : planFor(world, target, options);
  if (typeof target !== "number") return start(world, 0, plan, { name });
  return world.alive(target) ? start(world, target, plan, { name }) : 0;
}

/** Stops a tween where it is, with no event. Does nothing if it is over. */
export function cancelTween(world: World, handle: number): void {
  const run = runWith(world, handle);
  if (run !== undefined) cancel(world, run);
}

/** Stops all of an entity's tweens where they are, with no event. */
export function cancelTweens(world: World, id: number): void {
  for (const run of runsOf(world, id)) cancel(world, run);
  if (world.has(id, Tween)) world.set(id, Tween, { play: [], started: [] });
}

/** Whether the entity has a tween that is running, or waiting out its delay. */
export function isTweening(world: World, id: number): boolean {
  return runsOf(world, id).length > 0;
}

function planFor(world: World, target: number | Resource, options: TweenOptions<object>) {
  const named = (targets?: object) =>
    targets && (typeof target === "number" ? byName(targets) : { [target.name]: targets });
  const written = (step: TweenStep<object>) => ({
    ...step,
    from: named(step.from),
    to: named(step.to),
    by: named(step.by),
  });
  const { steps, emit } = options;
  const data = {
    ...written(options),
    steps: Array.isArray(steps) ? steps.map(written) : steps,
    emit: emit?.name ?? emit,
  };
  return planOf(parseValue("tween", Tweens.row, data), world.scene.catalogue, (path, message) => {
    throw new Error(`tween: ${path.join(".")}: ${message}`);
  });
}

/** As a scene writes them. What is written that way already is left as it is. */
function byName(targets: object): object {
  const parts = [targets].flat() as ComponentValues[];
  if (parts.some((part) => part?.kind !== "values")) return targets;
  const named: Record<string, object> = {};
  for (const { of, values } of parts) named[of.name] = { ...named[of.name], ...values };
  return named;
}
