import { type Component, defineCache, type World } from "tickloom";
import { Rotation, Scale } from "tickloom/components/motion";
import { Tweens } from "tickloom/components/tweens";
import { type Channel, KnownChannels, placeIn } from "./channels.ts";
import { noteStart } from "./finding.ts";
import { type Plan, type PlannedTrack, planOf } from "./plan.ts";
import { codeOf, Handles, Runs, Tracks } from "./state.ts";

/** Their defaults are how an entity without them is drawn, so a tween adds them as it needs them. */
const IMPLIED: readonly Component[] = [Rotation, Scale];

export interface StartOptions {
  readonly name?: string;
  readonly delay?: number;
  readonly speed?: number;
  readonly isListed?: boolean;
}

const ScenePlans = defineCache("tween plans", () => new Map<string, Plan>(), {
  survivesRewind: true,
});

export function planNamed(world: World, name: string): Plan {
  const plans = world.cache(ScenePlans);
  // The scene's check has reported whatever is wrong with it.
  const plan =
    plans.get(name) ?? planOf(world.table(Tweens).get(name), world.scene.catalogue, () => {});
  plans.set(name, plan);
  return plan;
}

/** Why the entity cannot play it, if it cannot. */
export function lackOf(world: World, id: number, { tracks }: Plan): string | undefined {
  for (const { definition, field } of tracks) {
    if (definition.kind === "resource" || IMPLIED.includes(definition)) continue;
    if (world.has(id, definition)) continue;
    const { name } = definition;
    return `cannot tween ${name}.${field}, since ${world.describe(id)} has no ${name}. Give it one.`;
  }
  return undefined;
}

/** `id` is 0 for a tween of resources alone. Gives the handle. */
export function start(world: World, id: number, plan: Plan, options: StartOptions = {}): number {
  const { data } = plan;
  const { name, delay = 0, speed = 1, isListed = false } = options;
  const lack = lackOf(world, id, plan);
  if (lack) throw new Error(`${name === undefined ? "tween" : `The tween "${name}"`}: ${lack}`);

  const handle = ++world.resource(Handles).last;
  const ticksIn = (seconds: number) => world.ticksIn(seconds / speed);
  const length = Math.max(1, ticksIn(plan.seconds));
  for (const track of plan.tracks) {
    // Even a step of no time needs a tick to happen in.
    const first = Math.min(ticksIn(track.start), length - 1);
    addTrack(world, id, track, first, Math.max(1, ticksIn(track.end) - first));
  }
  const run = world.list(Runs).push({
    handle,
    entity: id,
    hasEntity: Number(id !== 0),
    tracks: plan.tracks.length,
    time: 0 - world.ticksIn(delay) - ticksIn(data.delay ?? 0),
    length,
    plays: data.repeat === "forever" ? Infinity : 1 + (data.repeat ?? 0),
    yoyo: Number(data.yoyo === true),
    despawn: Number(data.despawn === true),
    ignoresPause: Number(data.ignoresPause === true),
    isListed: Number(isListed),
    name: codeOf(world, name),
    emit: codeOf(world, data.emit),
  });
  noteStart(world, run);
  return handle;
}

function addTrack(
  world: World,
  id: number,
  track: PlannedTrack,
  start: number,
  length: number,
): void {
  const { element, easing } = track;
  if (track.definition.kind === "component") world.add(id, track.definition);
  const [definition, field] = [codeOf(world, track.definition.name), codeOf(world, track.field)];
  let to = track.by ?? track.to ?? Number.NaN;
  // What fades in must not show in full until its first tick, or all through its delay.
  if (start === 0 && track.from !== undefined) {
    const channel = world.cache(KnownChannels).get(definition, field) as Channel;
    const place = placeIn(world, channel, id, element);
    to = track.to ?? channel.column[place];
    channel.column[place] = track.from;
  }
  const from = track.from ?? Number.NaN;
  const isRelative = Number(track.by !== undefined);
  world
    .list(Tracks)
    .push({ definition, field, element, start, length, easing, from, to, isRelative });
}
