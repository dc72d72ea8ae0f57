import {
  combineIo,
  type EmittedEvent,
  type Engine,
  type EventType,
  type Fields,
  type Frame,
  type Io,
  type Json,
  readScene,
  resolvePath,
  type Scene,
  type Threads,
  type Timeline,
  type Values,
} from "tickloom";
import type { AudioIo } from "tickloom/io/audio";
import type { Lobby, LobbyOptions } from "tickloom/io/lobby";
import type { Renderer } from "tickloom/io/render";
import { project } from "#tickloom-project";
import type { BrowserHost } from "./host.ts";
import { Listeners } from "./listeners.ts";
import { needsPlayers } from "./needs-players.ts";
import { Outcome } from "./outcome.ts";
import { createOutside, type Outside, type OutsideOptions } from "./outside.ts";
import { type Ending, Line, type Prepare, Run, type RunOptions } from "./run.ts";
import type { Stage, Timings, View } from "./stage.ts";
import type { Surface } from "./surface.ts";

/** How a scene plays in a page: its view, its threads and any IO of your own. */
export interface GameOptions extends Partial<OutsideOptions>, RunOptions {
  readonly view?: View;
  readonly paused?: boolean;
  /** From `browserThreads` in `tickloom/io/threads`. */
  readonly threads?: Threads;
  /** More IO of your own, called after the page's. */
  readonly io?: Io;
  /** How a scene for several players goes online. False takes its "Play online" button away. */
  readonly online?: false | Partial<LobbyOptions>;
}

/** A scene playing in a page. */
export class Game implements Stage {
  readonly canvas: HTMLCanvasElement;
  readonly root: HTMLElement;
  readonly keyboard: EventTarget | undefined;
  readonly renderer: Renderer;
  readonly audio: AudioIo;
  readonly timings: Timings;
  /** The way online. It is fetched once the game is in a scene for several players. */
  lobby: Lobby | undefined;
  readonly #lifetime = new AbortController();
  readonly signal = this.#lifetime.signal;
  readonly #outside: Outside;
  readonly #io: Io;
  readonly #viewFailed = (error: unknown) =>
    this.surface.notices.showError("The view failed", error);
  readonly #inputs = new Listeners<[Engine]>(this.#viewFailed);
  readonly #frames = new Listeners<[Frame]>(this.#viewFailed);
  readonly #resets = new Listeners<[]>(this.#viewFailed);
  readonly #events = new Listeners<[EmittedEvent]>(this.#viewFailed);
  #run: Run;
  /** False until the view is mounted, and while an engine is being replaced. */
  #isPlaying = false;
  #outcome = new Outcome();
  readonly #withdrawErrors: (() => void)[] = [];
  #latestOpening: object | undefined;
  readonly #ending: Ending = {
    onOutcome: (outcome) => this.#outcome.resolve(outcome),
    onError: (error) => {
      this.#showError("The game has stopped. Rewind or restart to go on.", error);
      this.#outcome.reject(error);
    },
  };

  /** @internal */
  constructor(
    private readonly surface: Surface,
    scene: Scene,
    private readonly options: GameOptions & OutsideOptions,
  ) {
    // An engine that is over asks for no frames, but must still be drawn and rewound.
    this.#outside = createOutside(surface, options, (now) => this.#idle(now));
    ({ canvas: this.canvas, root: this.root } = surface);
    this.keyboard = options.keyboard;
    ({ renderer: this.renderer, audio: this.audio, timings: this.timings } = this.#outside);
    this.#io = combineIo(this.#outside.io, options.io ?? {}, {
      onReset: () => this.#afterReset(),
      pollInput: (engine) => this.#inputs.call(engine),
      onTickEnd: (_, events) => {
        if (this.#isPlaying) for (const event of events.slice()) this.#events.call(event);
      },
      onFrameEnd: (_, frame) => this.#frames.call(frame),
    });
    try {
      this.#run = this.#startRun(scene);
    } catch (error) {
      this.#outside.dispose();
      throw error;
    }
    this.engine.paused = options.paused ?? false;
  }

  get engine(): Engine {
    return this.#run.engine;
  }

  get timeline(): Timeline {
    return this.#run.timeline;
  }

  get scene(): Scene {
    return this.#run.scene;
  }

  /**
   * Resolves with what the game gives to `stop`, or with null at unmount, and rejects if a tick
   * throws. Once an ended game is rewound or restarted, this is a new promise.
   */
  get outcome(): Promise<Json> {
    return this.#outcome.promise;
  }

  /** @internal */
  get host(): BrowserHost {
    return this.options.host;
  }

  /** @internal */
  async start(view: View | undefined): Promise<void> {
    // The first scene may have gone straight on to another.
    await this.engine.advance(0);
    await this.#fetchPlayers();
    const cleanup = await view?.(this);
    if (cleanup) this.signal.addEventListener("abort", cleanup);
    this.#isPlaying = true;
    this.#run.play();
  }

  onInput(listener: (engine: Engine) => void): () => void {
    return this.#inputs.add(listener);
  }

  onFrame(listener: (frame: Frame) => void): () => void {
    return this.#frames.add(listener);
  }

  onReset(listener: () => void): () => void {
    return this.#resets.add(listener);
  }

  watch<F extends Fields>(
    type: EventType<F>,
    listener: (event: Readonly<Values<F>>) => void,
  ): () => void {
    return this.#events.add((event) => event.type === type && listener(event.values as Values<F>));
  }

  assetUrl(path: string): string {
    return this.options.host.assetUrl(resolvePath(this.scene.path, path));
  }

  restart(): void {
    this.begin(this.scene);
  }

  /** @internal Like `open`, but at once. */
  begin(scene: Scene): boolean {
    this.#latestOpening = undefined;
    return this.#replaceRun(() => this.#startRun(scene));
  }

  async open(wanted: string | Scene | Promise<Scene>): Promise<boolean> {
    const opening = {};
    this.#latestOpening = opening;
    try {
      const scene = await (typeof wanted === "string"
        ? readScene(resolvePath(this.scene.path, wanted), this.options.host)
        : wanted);
      return this.#latestOpening === opening && this.#replaceRun(() => this.#startRun(scene));
    } catch (error) {
      if (this.#latestOpening === opening) this.#showError("The scene cannot be loaded", error);
      return false;
    }
  }

  /**
   * Plays on while `prepare` makes an engine, such as a recording's, and then shows that one.
   * Rejects if `prepare` does. Gives false if a restart or a later call has overtaken it.
   */
  async replace(prepare: Prepare): Promise<boolean> {
    const opening = {};
    this.#latestOpening = opening;
    const line = new Line(this.#io, false);
    const { timeline, scene = timeline.engine.world.scene } = await prepare(line.io);
    if (this.#latestOpening !== opening) return false;
    return this.#replaceRun(() => {
      line.isOpen = true;
      this.#io.onReset?.(timeline.engine);
      return new Run(scene, timeline, line, this.#ending);
    });
  }

  /** Shows an error over the canvas, as text. Gives a function that takes it down. */
  showError(heading: string, error: unknown): () => void {
    return this.surface.notices.showError(heading, error);
  }

  /** @internal For hot reload: takes down every error, or those that mention `subject`. */
  withdrawErrors(subject = ""): void {
    this.surface.notices.withdrawErrors(subject);
  }

  /** Stops the game, and takes away its elements, listeners, sound and graphics memory. */
  unmount(): void {
    if (this.signal.aborted) return;
    this.#lifetime.abort();
    this.#isPlaying = false;
    for (const listeners of [this.#inputs, this.#frames, this.#resets, this.#events])
      listeners.clear();
    this.#run.retire();
    this.#outcome.resolve(this.engine.outcome ?? null);
    this.#outside.dispose();
    this.surface.remove();
  }

  #startRun(scene: Scene): Run {
    return Run.start(scene, this.#io, this.options, this.#ending);
  }

  #replaceRun(next: () => Run): boolean {
    if (this.signal.aborted) return false;
    const old = this.#run;
    const wasPlaying = this.#isPlaying;
    this.#isPlaying = false;
    // The old engine goes first, so that the new one finds whatever it saves on the way out.
    old.retire();
    try {
      this.#run = next();
    } catch (error) {
      this.#isPlaying = wasPlaying;
      old.recall();
      this.#showError("The scene cannot be loaded", error);
      return false;
    }
    this.#isPlaying = wasPlaying;
    this.engine.paused = old.engine.paused;
    this.engine.timeScale = old.engine.timeScale;
    this.#afterReset();
    return true;
  }

  #afterReset(): void {
    if (!this.#isPlaying) return;
    for (const withdraw of this.#withdrawErrors.splice(0)) withdraw();
    if (this.#outcome.isSettled && !this.#run.isOver) this.#outcome = new Outcome();
    this.#run.play();
    this.#fetchPlayers().catch((error) => this.#showError("Players cannot join", error));
    this.#resets.call();
  }

  /** A game for one player downloads none of this. */
  async #fetchPlayers(): Promise<void> {
    if (!needsPlayers(this.engine.world.scene)) return;
    if (!project.players) {
      throw new Error(
        `This build has no code for "players" or fingers, since none of its scenes' files has them. Name a scene that does in tickloom({ scenes }).`,
      );
    }
    const { playersOf } = await project.players();
    if (!this.signal.aborted) playersOf(this);
  }

  #idle(now: number): void {
    if (!this.#isPlaying) return;
    try {
      this.engine.frame(now);
    } catch (error) {
      this.surface.notices.showError("The game cannot be drawn", error);
    }
  }

  /** It goes when play has moved on: at the next seek, restart or scene load. */
  #showError(heading: string, error: unknown): void {
    this.#withdrawErrors.push(this.surface.notices.showError(heading, error));
  }
}
