import type { World } from "../runtime/world.ts";
import { Snapshot } from "./snapshot.ts";

/** More than this would save little time in a seek, and make thinning slow. */
const MOST_KEYFRAMES = 128;

/** Snapshots in order of tick: dense near the present tick and ever sparser away from it. */
export class Keyframes {
  readonly #frames: Snapshot[];
  /** The latest to be dropped, whose buffer the next keyframe takes over. */
  #spare: Snapshot | undefined;
  #byteLength: number;

  /** The first keyframe is never dropped, so every tick stays reachable. */
  constructor(world: World) {
    this.#frames = [new Snapshot(world)];
    this.#byteLength = this.#frames[0].byteLength;
  }

  get first(): Snapshot {
    return this.#frames[0];
  }

  get byteLength(): number {
    return this.#byteLength + (this.#spare?.byteLength ?? 0);
  }

  latestAtOrBefore(tick: number): Snapshot {
    return this.#frames.findLast((frame) => frame.tick <= tick) ?? this.first;
  }

  /** Adds the world's present state, and drops the keyframes least missed until `budget` is met. */
  keep(world: World, budget: number): void {
    const { tick } = world;
    const neighbour = this.latestAtOrBefore(tick);
    if (neighbour.tick === tick) return;
    // Room is made first, so that the new keyframe can reuse a buffer.
    this.#thin(budget - neighbour.byteLength, MOST_KEYFRAMES - 1, tick);
    if (this.#byteLength + neighbour.byteLength <= budget) {
      const frame = new Snapshot(world, this.#spare);
      this.#spare = undefined;
      this.#frames.splice(this.#frames.indexOf(this.latestAtOrBefore(tick)) + 1, 0, frame);
      this.#byteLength += frame.byteLength;
    }
    this.fit(budget, tick);
  }

  fit(budget: number, present: number): void {
    this.#thin(budget, MOST_KEYFRAMES, present);
    if (this.byteLength > budget) this.#spare = undefined;
  }

  dropAfter(tick: number): void {
    while (this.#frames.length > 1 && this.#frames[this.#frames.length - 1].tick > tick) {
      this.#drop(this.#frames.length - 1);
    }
  }

  #thin(budget: number, most: number, present: number): void {
    const frames = this.#frames;
    while (frames.length > 1 && (this.#byteLength > budget || frames.length > most)) {
      this.#drop(this.#leastMissed(present));
    }
  }

  /** The keyframe whose loss leaves the smallest gap for its distance from the present. */
  #leastMissed(present: number): number {
    const frames = this.#frames;
    let choice = 1;
    let least = Infinity;
    for (let index = 1; index < frames.length; index++) {
      const { tick } = frames[index];
      const next = frames[index + 1]?.tick ?? Math.max(present, tick);
      const gap = next - frames[index - 1].tick;
      // Playing forward passes through the future anyway, so its keyframes are worth less.
      const distance = tick > present ? 4 * (tick - present) + gap : present - tick + 1;
      if (gap / distance < least) {
        least = gap / distance;
        choice = index;
      }
    }
    return choice;
  }

  #drop(index: number): void {
    [this.#spare] = this.#frames.splice(index, 1);
    this.#byteLength -= this.#spare.byteLength;
  }
}
