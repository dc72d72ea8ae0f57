// Of two tweens on one field the newer wins, from when it begins to move it. Relative ones add up.
import type { World } from "tickloom";
import { type Channel, KnownChannels, placeIn } from "./channels.ts";
import { cancel } from "./ending.ts";
import { Runs, TrackStage, Tracks } from "./state.ts";

/** Tweens claim in order of age, so the last claim is the newest. */
export function claim(
  world: World,
  channel: Channel,
  place: number,
  run: number,
  isRelative: boolean,
): void {
  const newestAbsolute = isRelative ? (channel.claims.get(place)?.newestAbsolute ?? -1) : run;
  channel.claims.set(place, { newest: run, newestAbsolute });
  world.cache(KnownChannels).claimed.add(channel);
}

/** Takes this tick's claimed fields from older tweens. One that is left with none is cancelled. Gives whether any lost one. */
export function settleClaims(world: World): boolean {
  const channels = world.cache(KnownChannels);
  const runs = world.list(Runs);
  const { handle, entity, tracks: counts } = runs.columns;
  const { definition, field, element, isRelative, stage } = world.list(Tracks).columns;
  let hasLosses = false;
  for (let run = 0, track = 0; run < runs.length; run++) {
    let lost = 0;
    for (const end = track + counts[run]; track < end; track++) {
      const channel = channels.get(definition[track], field[track]);
      const rival = channel?.claims.get(placeIn(world, channel, entity.get(run), element[track]));
      if (!rival || (isRelative[track] ? rival.newestAbsolute : rival.newest) <= run) continue;
      stage[track] = TrackStage.lost;
      lost++;
    }
    if (lost === 0) continue;
    hasLosses = true;
    if (lost === counts[run] && handle[run] !== 0) cancel(world, run);
  }
  for (const { claims } of channels.claimed) claims.clear();
  channels.claimed.clear();
  return hasLosses;
}
