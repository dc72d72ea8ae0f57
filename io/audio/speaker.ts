import { mayUseGamepads } from "../input/gamepads.ts";

/** What browsers accept as the player's consent to sound: a touch counts only once it lifts. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend"];
/** Seconds. A sound that is cut or changes level faster than this clicks. */
const FADE = 0.01;

/** A clip that is playing. */
export interface Voice {
  readonly source: AudioBufferSourceNode;
  setVolume(volume: number): void;
  stop(): void;
}

/** The page's sound output, kept awake while the player is there. */
export class Speaker {
  readonly context = new AudioContext();
  readonly #master: GainNode;
  readonly #listening = new AbortController();
  readonly #hasPads = mayUseGamepads();
  #waking = false;
  #buttonsDown = 0;

  constructor(level: number) {
    this.#master = new GainNode(this.context, { gain: level });
    this.#master.connect(this.context.destination);
    // Capturing, so that a page which stops an event's propagation does not keep sound asleep.
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    for (const gesture of GESTURES) window.addEventListener(gesture, () => this.#wake(), options);
    document.addEventListener("visibilitychange", () => this.#followVisibility(), options);
    this.context.onstatechange = () => {
      this.#waking = false;
    };
  }

  /** A sound started while this is false would wait, and burst out when sound comes back. */
  get isAwake(): boolean {
    return this.context.state === "running" || this.#waking;
  }

  /** Call in each frame: a gamepad's press is a gesture too, but sends no event. */
  pollGamepads(): void {
    const before = this.#buttonsDown;
    this.#buttonsDown = 0;
    if (this.isAwake || !this.#hasPads || document.hidden) return;
    const buttons = navigator.getGamepads().flatMap((pad) => pad?.buttons ?? []);
    this.#buttonsDown = buttons.filter(({ value }) => value > 0.5).length;
    if (this.#buttonsDown > before) this.#wake();
  }

  setLevel(level: number): void {
    this.#glide(this.#master, level);
  }

  /** A voice whose source has yet to be started. */
  voice(options: AudioBufferSourceOptions, volume: number): Voice {
    const source = new AudioBufferSourceNode(this.context, options);
    const gain = new GainNode(this.context, { gain: volume });
    source.connect(gain).connect(this.#master);
    source.addEventListener("ended", () => gain.disconnect());
    return {
      source,
      setVolume: (level) => this.#glide(gain, level),
      stop: () => {
        this.#glide(gain, 0);
        source.stop(this.context.currentTime + FADE);
      },
    };
  }

  dispose(): void {
    this.#listening.abort();
    void this.context.close();
  }

  #glide({ gain }: GainNode, level: number): void {
    const now = this.context.currentTime;
    const from = gain.value;
    gain.cancelScheduledValues(now).setValueAtTime(from, now);
    gain.linearRampToValueAtTime(level, now + FADE);
  }

  #wake(): void {
    if (this.context.state === "running") return;
    // Resuming takes a moment, and the key that woke the sound often makes one itself.
    this.#waking = navigator.userActivation.isActive;
    // A refusal leaves it to the next gesture.
    this.context.resume().catch(() => {
      this.#waking = false;
    });
  }

  /** A hidden page runs no ticks, so its music waits too. */
  #followVisibility(): void {
    if (document.hidden) void this.context.suspend();
    else this.context.resume().catch(() => undefined);
  }
}
