import { defineCache, defineSystem, type World } from "tickloom";
import { Animation, AnimationEnded, Clips, Frames, Sprite } from "tickloom/components/graphics";

/** Seconds. Six ticks of 1/60 add up to just under 0.1, and must still end a frame of 0.1. */
const ROUNDING = 1e-9;

interface Reel {
  /** Codes of Frames. */
  readonly frames: readonly number[];
  /** When each frame ends, in seconds from the start. */
  readonly ends: readonly number[];
  readonly seconds: number;
  readonly loop: boolean;
}

/** By a clip's code, less 1: the clip forward, and in reverse. */
const Reels = defineCache("Reels", (world): [Reel, Reel][] => {
  const clips = world.table(Clips);
  return clips.names.map((name) => {
    const { frames, seconds, loop } = clips.get(name);
    const codes = frames.map((frame) => world.table(Frames).codeOf(frame));
    const times = typeof seconds === "number" ? frames.map(() => seconds) : seconds;
    return [reelOf(codes, times, loop), reelOf(codes.toReversed(), times.toReversed(), loop)];
  });
});

function reelOf(frames: readonly number[], times: readonly number[], loop: boolean): Reel {
  let total = 0;
  const ends = frames.map((_, index) => {
    total += times[index];
    return total;
  });
  return { frames, ends, seconds: total, loop };
}

export const animate = defineSystem({
  name: "animate",
  when: hasAnimations,
  run: (world) => advance(world, world.deltaTime),
});

export const showFirstFrames = defineSystem({
  name: "showFirstFrames",
  when: hasAnimations,
  run: (world) => advance(world, 0),
});

function hasAnimations(world: World): boolean {
  return world.query(Animation, Sprite).length > 0;
}

function advance(world: World, seconds: number): void {
  const { clip, speed, time, timedClip, reverse, timedReverse } = world.columns(Animation);
  const { frame } = world.columns(Sprite);
  const reels = world.cache(Reels);
  for (const id of world.query(Animation, Sprite)) {
    if (reverse[id] !== timedReverse[id]) {
      timedReverse[id] = reverse[id];
      // A time of 0 asks for the whole clip, whichever way it was going.
      if (clip[id] !== 0 && clip[id] === timedClip[id] && time[id] > 0) {
        time[id] = Math.max(0, reels[clip[id] - 1][0].seconds - time[id]);
      }
    }
    const before = time[id];
    if (clip[id] === timedClip[id]) time[id] += seconds * Math.max(0, speed[id]);
    // A first clip keeps the time that it was given, so that a crowd can start out of step.
    else if (timedClip[id] !== 0 || clip[id] === 0) time[id] = 0;
    timedClip[id] = clip[id];
    if (clip[id] === 0) continue;

    const reel = reels[clip[id] - 1][reverse[id] ? 1 : 0];
    if (time[id] + ROUNDING >= reel.seconds) {
      time[id] = reel.loop ? wrapped(time[id], reel.seconds) : reel.seconds;
      if (!reel.loop && before < reel.seconds) {
        const ended = world.emitBorrowed(AnimationEnded);
        ended.entity = id;
        ended.clip = world.table(Clips).nameOf(clip[id]);
      }
    }
    frame[id] = frameAt(reel, time[id] + ROUNDING);
  }
}

/** The code of the frame that a clip shows, so many seconds after it began. */
export function frameOfClip(world: World, clip: number, seconds: number): number {
  const [reel] = world.cache(Reels)[clip - 1];
  return frameAt(reel, (reel.loop ? wrapped(seconds, reel.seconds) : seconds) + ROUNDING);
}

function wrapped(time: number, length: number): number {
  return Math.max(0, time - Math.floor((time + ROUNDING) / length) * length);
}

function frameAt({ frames, ends }: Reel, time: number): number {
  let low = 0;
  let high = ends.length - 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ends[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return frames[low];
}
