import type { EmittedEvent, Engine, Io } from "tickloom";
import { hasSound, Player } from "./player.ts";
import { Speaker } from "./speaker.ts";

/** Where `createAudio` finds its files, how loud it starts, and whom it tells of errors. */
export interface AudioOptions {
  /** The address of a file, given its path as the scene's host knows it. By default, that path. */
  readonly assetUrl?: (path: string) => string;
  readonly muted?: boolean;
  readonly volume?: number;
  /** Told once of each file that cannot be fetched or decoded. By default, the console is. */
  readonly onError?: (error: Error) => void;
}

/** An IO that plays a scene's `"sounds"` and `"music"` through Web Audio. */
export function createAudio(options: AudioOptions = {}): AudioIo {
  return new AudioIo(options);
}

/** Plays a scene's sounds and music, as `createAudio` makes it. It has the volume and the mute. */
export class AudioIo implements Io {
  readonly #options: AudioOptions;
  /** Made for the first scene that has sound, so that a silent game holds no audio device. */
  #player: Player | undefined;
  #muted: boolean;
  #volume = 1;
  #disposed = false;
  /** The tick that plain play has reached. A reset to any other is a seek. */
  #tick = 0;
  #soughtInThisFrame = false;

  constructor(options: AudioOptions) {
    this.#options = options;
    this.#muted = options.muted ?? false;
    this.volume = options.volume ?? 1;
  }

  /** Music runs on unheard while muted. */
  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    this.#player?.speaker.setLevel(this.#level);
  }

  /** From 0 to 1, over effects and music alike. */
  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    if (!(volume >= 0 && volume <= 1)) throw new Error(`A volume is from 0 to 1, not ${volume}.`);
    this.#volume = volume;
    this.#player?.speaker.setLevel(this.#level);
  }

  /** Resolves when each file of the scenes so far has loaded or failed. */
  async loaded(): Promise<void> {
    await this.#player?.clips.loaded();
  }

  /** @internal For hot reload: fetches the scene's sounds again. */
  reloadSounds({ world }: Engine): void {
    this.#player?.reload(world);
  }

  /** Falls silent for good, and lets go of the audio device and the page's events. */
  dispose(): void {
    this.#player?.speaker.dispose();
    this.#player = undefined;
    this.#disposed = true;
  }

  onReset({ world, tick, deltaTime }: Engine): void {
    const jump = tick - this.#tick;
    this.#tick = tick;
    if (!this.#player && !this.#disposed && hasSound(world)) {
      const { assetUrl = (path) => path, onError = console.error } = this.#options;
      this.#player = new Player(new Speaker(this.#level), assetUrl, onError);
    }
    this.#player?.enter(world);
    if (jump === 0) return;
    this.#soughtInThisFrame = true;
    this.#player?.forgetSceneLeft();
    this.#player?.effects.silence();
    this.#player?.music.skip(jump * deltaTime);
  }

  pollInput(): void {
    this.#player?.speaker.pollGamepads();
  }

  onTickStart({ tick }: Engine): void {
    this.#tick = tick + 1;
  }

  onTickEnd(_engine: Engine, events: readonly EmittedEvent[]): void {
    if (this.#level > 0) this.#player?.playEvents(events);
    this.#player?.forgetSceneLeft();
  }

  onFrameEnd({ world, paused, timeScale, status }: Engine): void {
    const isOver = status === "stopped" || status === "failed";
    const isPlaying = !paused && timeScale > 0 && !isOver && !this.#soughtInThisFrame;
    this.#soughtInThisFrame = false;
    this.#player?.arrangeMusic(world);
    if (isPlaying) this.#player?.music.play();
    else this.#player?.music.hold();
  }

  /** The last effects ring out. */
  onEngineStop(): void {
    this.#player?.music.hold();
  }

  get #level(): number {
    return this.#muted ? 0 : this.#volume;
  }
}
