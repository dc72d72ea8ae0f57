import type { World } from "tickloom";
import { Tween, TweenEnded, Tweens } from "tickloom/components/tweens";
import { forgetIndices } from "./finding.ts";
import { keepOnly, Runs, TrackStage, Tracks, wordOf } from "./state.ts";

/** Leaves its fields where they are. Its items stay until `clearAway`. */
export function cancel(world: World, run: number): void {
  const { handle, entity, isListed } = world.list(Runs).columns;
  const id = entity.get(run);
  // A list's columns take any write, so this is what refuses a change between ticks.
  world.list(Runs).resize(world.list(Runs).length);
  handle[run] = 0;
  if (!isListed[run] || !world.has(id, Tween)) return;
  const name = nameOf(world, run);
  const { play, started } = world.get(id, Tween);
  const others = (names: readonly (string | null)[]) => names.filter((other) => other !== name);
  world.set(id, Tween, { play: others(play), started: others(started) });
}

export function finish(world: World, run: number): void {
  const runs = world.list(Runs).columns;
  const entity = runs.entity.get(run);
  world.emit(TweenEnded, { entity, name: nameOf(world, run), handle: runs.handle[run] });
  const event = world.scene.catalogue.events.get(wordOf(world, runs.emit[run]));
  if (event) world.emit(event, event.fields.entity?.shape.kind === "entity" ? { entity } : {});
  cancel(world, run);
  // Not at once, so that watchers of those events still find it.
  if (runs.despawn[run]) world.destroy(entity);
}

/** Null for a tween that the scene does not name. */
export function nameOf(world: World, run: number): string | null {
  const name = wordOf(world, world.list(Runs).columns.name[run]);
  return world.table(Tweens).has(name) ? name : null;
}

/** Drops the tweens that are over, and the tracks that have lost their fields. */
export function clearAway(world: World): void {
  const [runs, tracks] = [world.list(Runs), world.list(Tracks)];
  const { handle, tracks: counts } = runs.columns;
  const { stage } = tracks.columns;
  const [keptRuns, keptTracks]: number[][] = [[], []];
  for (let run = 0, track = 0; run < runs.length; run++) {
    const [end, keptBefore] = [track + counts[run], keptTracks.length];
    for (; track < end; track++) {
      if (handle[run] !== 0 && stage[track] !== TrackStage.lost) keptTracks.push(track);
    }
    counts[run] = keptTracks.length - keptBefore;
    if (handle[run] !== 0) keptRuns.push(run);
  }
  keepOnly(runs, keptRuns);
  keepOnly(tracks, keptTracks);
  forgetIndices(world);
}
