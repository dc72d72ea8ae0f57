import { messageOf, resolvePath, type Scene } from "tickloom";
import type { Source } from "../../systems/sound/tables.ts";
import { synthesize } from "./synthesize.ts";

/** One file or tone, shared by every scene that uses it. */
export interface Clip {
  /** Missing until it has loaded, and for good if it cannot. */
  buffer?: AudioBuffer;
  loading?: Promise<void>;
}

/** Fetches and decodes each file once, and synthesizes each tone once. */
export class Clips {
  readonly #byKey = new Map<string, Clip>();

  constructor(
    private readonly context: BaseAudioContext,
    private readonly assetUrl: (path: string) => string,
    private readonly onError: (error: Error) => void,
  ) {}

  get(source: Source, scene: Scene): Clip {
    const isFile = typeof source === "string";
    const key = isFile ? resolvePath(scene.path, source) : JSON.stringify(source);
    const known = this.#byKey.get(key);
    if (known) return known;
    const clip = isFile
      ? this.#load(key)
      : { buffer: this.#bufferOf(synthesize(source, this.context.sampleRate)) };
    this.#byKey.set(key, clip);
    return clip;
  }

  async loaded(): Promise<void> {
    await Promise.all([...this.#byKey.values()].map((clip) => clip.loading));
  }

  #load(path: string): Clip {
    const clip: Clip = {};
    clip.loading = this.#decode(path)
      .then(
        (buffer) => {
          clip.buffer = buffer;
        },
        (cause) => {
          const message = `Cannot play the sound "${path}": ${messageOf(cause)}`;
          if (this.context.state !== "closed") this.onError(new Error(message, { cause }));
        },
      )
      .finally(() => {
        clip.loading = undefined;
      });
    return clip;
  }

  async #decode(path: string): Promise<AudioBuffer> {
    const response = await fetch(this.assetUrl(path));
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    return this.context.decodeAudioData(await response.arrayBuffer());
  }

  #bufferOf(samples: Float32Array<ArrayBuffer>): AudioBuffer {
    const buffer = this.context.createBuffer(1, samples.length, this.context.sampleRate);
    buffer.copyToChannel(samples, 0);
    return buffer;
  }
}
