import type { Clip } from "./clips.ts";
import type { Speaker, Voice } from "./speaker.ts";

/** Past this many effects at once, a new one cuts off the oldest. */
const MOST_VOICES = 32;
/** Seconds. Copies of a clip that start closer than this are only heard as one louder copy. */
const SHORTEST_GAP = 0.025;
const WIDEST_TRANSPOSE = 48;

/** Plays the sounds of events, within bounds that no number of events can break. */
export class Effects {
  /** Oldest first. */
  readonly #voices = new Set<Voice>();
  readonly #lastStarts = new Map<Clip, number>();

  constructor(private readonly speaker: Speaker) {}

  play(clip: Clip, volume: number, semitones: number): void {
    const { buffer } = clip;
    const now = this.speaker.context.currentTime;
    if (!buffer || now - (this.#lastStarts.get(clip) ?? -Infinity) < SHORTEST_GAP) return;
    this.#lastStarts.set(clip, now);
    if (this.#voices.size === MOST_VOICES) {
      const [oldest] = this.#voices;
      oldest.stop();
      this.#voices.delete(oldest);
    }
    const detune = 100 * Math.max(-WIDEST_TRANSPOSE, Math.min(WIDEST_TRANSPOSE, semitones || 0));
    const voice = this.speaker.voice({ buffer, detune }, volume);
    voice.source.addEventListener("ended", () => this.#voices.delete(voice));
    voice.source.start();
    this.#voices.add(voice);
  }

  silence(): void {
    for (const voice of this.#voices) voice.stop();
    this.#voices.clear();
  }
}
