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
    const sound =
      typeof source === "string" || Array.isArray(source)
        ? [source].flat().map((file) => resolvePath(scene.path, file))
        : source;
    const key = JSON.stringify(sound);
    const known = this.#byKey.get(key);
    if (known) return known;
    const clip = Array.isArray(sound)
      ? this.#load(sound)
      : { buffer: this.#bufferOf(synthesize(sound, this.context.sampleRate)) };
    this.#byKey.set(key, clip);
    return clip;
  }

  clear(): void {
    this.#byKey.clear();
  }

  async loaded(): Promise<void> {
    await Promise.all([...this.#byKey.values()].map((clip) => clip.loading));
  }

  #load(paths: readonly string[]): Clip {
    const clip: Clip = {};
    clip.loading = this.#decodeFirst(paths)
      .then((buffer) => {
        clip.buffer = buffer;
      })
      .finally(() => {
        clip.loading = undefined;
      });
    return clip;
  }

  /** Fetches a format only if those before it fail. If all do, it reports why each did. */
  async #decodeFirst(paths: readonly string[]): Promise<AudioBuffer | undefined> {
    const faults: string[] = [];
    let cause: unknown;
    for (const path of paths) {
      try {
        return await this.#decode(path);
      } catch (thrown) {
        if (this.context.state === "closed") return undefined;
        faults.push(`Cannot play the sound "${path}": ${messageOf(thrown)}`);
        cause = thrown;
      }
    }
    this.onError(new Error(faults.join("\n"), { cause }));
    return undefined;
  }

  async #decode(path: string): Promise<AudioBuffer> {
    const response = await fetch(this.assetUrl(path));
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    return this.context.decodeAudioData(await response.arrayBuffer()).catch((cause) => {
      const advice = 'List another format in its "file", such as MP3.';
      throw new Error(`it is damaged, or this browser cannot decode it. ${advice}`, { cause });
    });
  }

  #bufferOf(samples: Float32Array<ArrayBuffer>): AudioBuffer {
    const buffer = this.context.createBuffer(1, samples.length, this.context.sampleRate);
    buffer.copyToChannel(samples, 0);
    return buffer;
  }
}
