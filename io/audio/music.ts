import type { Clip } from "./clips.ts";
import type { Speaker, Voice } from "./speaker.ts";

/** The loops that should be heard, with the volume of each. */
export type Layers = ReadonlyMap<Clip, number>;

/** Loops that share one playhead, so that a layer which joins late is in time with the others. */
export class Music {
  #layers: Layers = new Map();
  readonly #voices = new Map<Clip, Voice>();
  /** Seconds into the piece: as of the context's time `#runningSince`, or for good while held. */
  #playhead = 0;
  #runningSince: number | undefined;

  constructor(private readonly speaker: Speaker) {}

  /** Layers that stay play on. If none does, this is a new piece, which starts from its top. */
  arrange(layers: Layers): void {
    const before = this.#layers;
    this.#layers = layers;
    if (![...layers.keys()].some((clip) => before.has(clip))) {
      this.hold();
      this.#playhead = 0;
    }
    for (const [clip, voice] of this.#voices) {
      const volume = layers.get(clip);
      if (volume === undefined) {
        voice.stop();
        this.#voices.delete(clip);
      } else if (volume !== before.get(clip)) voice.setVolume(volume);
    }
  }

  /** Starts the layers that are not playing. The piece does not begin until all have loaded. */
  play(): void {
    const layers = this.#layers;
    if (this.#voices.size === layers.size) return;
    const isHeld = this.#runningSince === undefined;
    if (isHeld && [...layers.keys()].some((clip) => clip.loading)) return;
    const now = this.speaker.context.currentTime;
    this.#runningSince ??= now;
    const position = this.#playhead + now - this.#runningSince;
    for (const [clip, volume] of layers) {
      if (!clip.buffer || this.#voices.has(clip)) continue;
      const voice = this.speaker.voice({ buffer: clip.buffer, loop: true }, volume);
      voice.source.start(now, position % clip.buffer.duration);
      this.#voices.set(clip, voice);
    }
  }

  /** Falls silent and keeps the place. */
  hold(): void {
    if (this.#runningSince === undefined) return;
    this.#playhead += this.speaker.context.currentTime - this.#runningSince;
    this.#runningSince = undefined;
    for (const voice of this.#voices.values()) voice.stop();
    this.#voices.clear();
  }

  skip(seconds: number): void {
    this.hold();
    this.#playhead = Math.max(0, this.#playhead + seconds);
  }
}
