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
  // Borrowed, so that the renderer reads the sprites only in the ticks in which a frame changes.
  const { frame } = world.borrowColumns(Sprite);
  const reels = world.cache(Reels);
  const ids = world.query(Animation, Sprite);
  let changes = 0;
  // A map's tiles play in step, so the last look-up usually serves again.
  let lastReel = -1;
  let lastTime = 0;
  let shown = 0;
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    const code = clip[id];
    let before = time[id];
    if (reverse[id] !== timedReverse[id]) {
      timedReverse[id] = reverse[id];
      // A time of 0 asks for the whole clip, whichever way it was going.
      if (code !== 0 && code === timedClip[id] && before > 0) {
        before = Math.max(0, reels[code - 1][0].seconds - before);
      }
    }
    let now = before;
    if (code === timedClip[id]) now += seconds * Math.max(0, speed[id]);
    else {
      // A first clip keeps the time that it was given, so that a crowd can start out of step.
      if (timedClip[id] !== 0 || code === 0) now = 0;
      timedClip[id] = code;
    }
    time[id] = now;
    if (code === 0) continue;

    const way = reverse[id] ? 1 : 0;
    if (2 * code + way !== lastReel || now !== lastTime) {
      const reel = reels[code - 1][way];
      const isOver = now + ROUNDING >= reel.seconds;
      if (isOver) time[id] = reel.loop ? wrapped(now, reel.seconds) : reel.seconds;
      if (isOver && !reel.loop && before < reel.seconds) emitEnd(world, id, code);
      shown = frameAt(reel, time[id] + ROUNDING);
      lastReel = isOver ? -1 : 2 * code + way;
      lastTime = now;
    }
    changes |= frame[id] ^ shown;
    frame[id] = shown;
  }
  if (changes !== 0) world.noteWrites(Sprite);
}

function emitEnd(world: World, id: number, clip: number): void {
  const ended = world.emitBorrowed(AnimationEnded);
  ended.entity = id;
  ended.clip = world.table(Clips).nameOf(clip);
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
