import { type Columns, defineSystem, type World } from "tickloom";
import { Tween, Tweening } from "tickloom/components/tweens";
import { type Channel, type Channels, KnownChannels, placeIn } from "./channels.ts";
import { claim, settleClaims } from "./claims.ts";
import { curveOf, PIECES } from "./curves.ts";
import { clearAway, finish } from "./ending.ts";
import { Runs, TrackStage, Tracks } from "./state.ts";

type RunColumns = Columns<typeof Runs.fields>;
type TrackColumns = Columns<typeof Tracks.fields>;

// Functions here take indices and read the columns themselves: a fraction passed in a call would be boxed.

export const advanceTweens = defineSystem({
  name: "advanceTweens",
  readsPresentation: true,
  when: (world) => world.list(Runs).length > 0,
  run(world) {
    const { length: count, columns: runs } = world.list(Runs);
    const tracks = world.list(Tracks).columns;
    const channels = world.cache(KnownChannels);
    const isPaused = world.resource(Tweening).paused;
    let hasWaste = false;
    for (let run = 0, first = 0; run < count; first += runs.tracks[run++]) {
      const id = runs.entity.get(run);
      const isOrphan =
        runs.hasEntity[run] && (id === 0 || (runs.isListed[run] && !world.has(id, Tween)));
      if (isOrphan) runs.handle[run] = 0;
      const isHeld = (isPaused && !runs.ignoresPause[run]) || (id !== 0 && !world.active(id));
      if (runs.handle[run] !== 0 && !isHeld) advance(world, channels, runs, tracks, run, first);
      if (runs.handle[run] === 0) hasWaste = true;
    }
    if (channels.claimed.size > 0 && settleClaims(world)) hasWaste = true;
    if (hasWaste) clearAway(world);
  },
});

/** Moves one tween on by a tick. `first` is its first track. */
function advance(
  world: World,
  channels: Channels,
  runs: RunColumns,
  tracks: TrackColumns,
  run: number,
  first: number,
): void {
  const id = runs.entity.get(run);
  const time = ++runs.time[run];
  const length = runs.length[run];
  const count = runs.tracks[run];
  const isReturning = time > length;
  const isRestart = time === 1 && runs.played[run] > 0 && !runs.yoyo[run];
  if (isRestart) rewind(world, channels, tracks, id, first, count);
  const moment = isReturning ? 2 * length - time : time;

  for (let index = 0; index < count; index++) {
    // On the way back, the earlier of two steps has the last word.
    const track = isReturning ? first + count - 1 - index : first + index;
    const into = moment - tracks.start[track];
    const isDue = isReturning
      ? into >= 0 && into < tracks.length[track]
      : into > 0 && into <= tracks.length[track];
    const isWaiting = tracks.stage[track] === TrackStage.waiting;
    // A first step with a `from` holds its field there during the delay.
    const isHolding = isWaiting && tracks.start[track] === 0 && !Number.isNaN(tracks.from[track]);
    if (!isDue && !isHolding) continue;
    const channel = channels.get(tracks.definition[track], tracks.field[track]);
    const place = channel ? placeIn(world, channel, id, tracks.element[track]) : -1;
    if (!channel || place === -1) continue;
    if (isWaiting) begin(world, tracks, run, track, channel, place);
    write(tracks, track, channel, place, Math.max(0, into));
  }

  if (time < (runs.yoyo[run] ? 2 * length : length)) return;
  runs.time[run] = 0;
  if (++runs.played[run] >= runs.plays[run]) finish(world, run);
}

function begin(
  world: World,
  tracks: TrackColumns,
  run: number,
  track: number,
  channel: Channel,
  place: number,
): void {
  const present = channel.column[place];
  if (Number.isNaN(tracks.from[track])) tracks.from[track] = present;
  if (Number.isNaN(tracks.to[track])) tracks.to[track] = present;
  tracks.written[track] = present;
  tracks.stage[track] = TrackStage.begun;
  claim(world, channel, place, run, tracks.isRelative[track] === 1);
}

/** Before a repeat, each field goes back to its start. One that moves `by` goes on from where it is. */
function rewind(
  world: World,
  channels: Channels,
  tracks: TrackColumns,
  id: number,
  first: number,
  count: number,
): void {
  for (let track = first + count - 1; track >= first; track--) {
    const channel = channels.get(tracks.definition[track], tracks.field[track]);
    const place = channel ? placeIn(world, channel, id, tracks.element[track]) : -1;
    if (!channel || place === -1 || tracks.stage[track] !== TrackStage.begun) continue;
    if (tracks.isRelative[track]) tracks.from[track] = tracks.written[track];
    else write(tracks, track, channel, place, 0);
  }
}

/** Gives a field its value `ticks` into a track. */
function write(
  tracks: TrackColumns,
  track: number,
  channel: Channel,
  place: number,
  ticks: number,
): void {
  const { floats, column } = channel;
  const curve = curveOf(tracks.easing[track]);
  const along = (ticks / tracks.length[track]) * PIECES;
  const piece = Math.floor(along);
  const share = curve[piece] + (curve[piece + 1] - curve[piece]) * (along - piece);
  const to = tracks.to[track];
  if (channel.kind === "colour") {
    // As `mixColours` does it, whose arguments would be boxed.
    const within = Math.min(1, Math.max(0, share));
    let mixed = 0;
    for (let shift = 0; shift < 32; shift += 8) {
      const start = (tracks.from[track] >>> shift) & 0xff;
      mixed |= Math.round(start + (((to >>> shift) & 0xff) - start) * within) << shift;
    }
    column[place] = mixed;
    return;
  }

  const isRelative = tracks.isRelative[track] === 1;
  if (isRelative)
    tracks.from[track] += (floats ? floats[place] : column[place]) - tracks.written[track];
  const from = tracks.from[track];
  let value = from + (isRelative ? to : to - from) * share;
  // The end is exact. Nothing lies part of the way from "no limit", so such a field jumps.
  if (!isRelative && (share === 1 || !Number.isFinite(value))) value = share === 0 ? from : to;
  if (channel.kind === "whole") value = Math.round(value);
  if (Number.isFinite(value)) value = Math.min(channel.max, Math.max(channel.min, value));
  if (floats) floats[place] = value;
  else column[place] = value;
  if (isRelative) tracks.written[track] = floats ? floats[place] : value;
}
